// SPDX-License-Identifier: Apache-2.0
// The head of detector.h behind `detect_objects`: any `DetectorModel`.
#pragma once

#include "kernels/heads/detection/box_decoder.h"
#include "kernels/heads/detection/candidates.h"
#include "kernels/heads/detection/detector.h"

namespace pluck::detail {

struct ObjectOutputs {
  Tensor& detections;
  Tensor* sources;
  Tensor* keypoints;
  Tensor* dropped;
};

class LevelsHead {
 public:
  LevelsHead(const ModelOutputs& tensors, const DetectorModel& model, const ImageGeometry& geometry,
             const DetectObjectsOptions& options)
      : layout(tensors, model, geometry), options_(options) {}

  bool plan(Call& call, bool is_query);
  // That of the output `number`, for `count` results.
  Shape shape_of(int number, std::ptrdiff_t count) const;

  bool reserve(Call& call, const ObjectOutputs& out, ScratchArena& granted) {
    if (!check_memory(call, out, granted)) return false;
    locate(call, granted);
    return true;
  }
  // In line, to spare the search's stack a frame.
  PLUCK_ALWAYS_INLINE std::ptrdiff_t find(Isa isa, bool counts_all, BestK& best) const {
    const CandidateRule rule = {search_threshold(), isa, layout.model.multi_label, counts_all};
    std::ptrdiff_t found = 0;
    for (const Level& level : layout.levels()) {
      for (std::int32_t number = 0; select_block(level, number); ++number)
        found += find_candidates(*block_, rule, best);
    }
    return found;
  }
  // By the heap that the ranking links anyway. Decoding a candidate costs far more than sorting it.
  static void sort(const Ranking& ranking) {
    heap_sort(KeyedPositions{ranking.keys, ranking.positions}, ranking.best.size());
  }
  bool suppresses() const { return layout.model.suppression != Suppression::off; }
  float iou_threshold() const { return layout.model.iou_threshold; }
  Box decode(std::ptrdiff_t anchor) const { return layout.decoder.box(layout.anchor(anchor)); }
  std::uint32_t group_of(std::ptrdiff_t anchor, std::uint32_t label) const {
    return options_.class_agnostic ? 0 : static_cast<std::uint32_t>(class_of(anchor, label));
  }
  bool commit(Call& call, const ObjectOutputs& out, std::ptrdiff_t count,
              std::ptrdiff_t found) const;

  // The class and the score that are reported for a candidate.
  std::int32_t class_of(std::ptrdiff_t anchor, std::uint32_t label) const;
  float score_of(const Anchor& anchor, std::uint32_t label) const;

  ModelLayout layout;
  DetectorLimits limits;

 private:
  bool check_memory(Call& call, const ObjectOutputs& out, ScratchArena& granted) const;
  // Puts the block and the table of levels in the scratch.
  void locate(Call& call, ScratchArena& granted);
  // What a candidate's score, or its product with the objectness, must exceed.
  float search_threshold() const;
  bool select_block(const Level& level, std::int32_t number) const;

  const DetectObjectsOptions& options_;
  // In scratch, to keep it off the stack under the search.
  ScoreBlock* block_ = nullptr;
};

void write_results(const LevelsHead& head, const Selection& selection, const ObjectOutputs& out);

}  // namespace pluck::detail
