// SPDX-License-Identifier: Apache-2.0
// What `detect` and `detect_ssd` share as heads of detector.h: one table of class scores, the
// `DetectOptions`, and the outputs of detections.h. Each adds `decode(anchor)`, which gives a
// `Box`.
#pragma once

#include <pluck/heads/detect.h>

#include "kernels/heads/detection/candidates.h"
#include "kernels/heads/detection/detector.h"

namespace pluck::detail {

class TableHead {
 public:
  explicit TableHead(const DetectOptions& options) : options_(options) {}

  bool reserve(Call& call, const Detections& out, ScratchArena& granted) const {
    return call.output_dtype(out.coordinates, exactly(Dtype::f32), out.coordinates_name) &&
           out.reserve(call, limits, granted);
  }
  std::ptrdiff_t find(Isa isa, bool counts_all, BestK& best) const {
    return find_candidates(scores,
                           {options_.score_threshold, isa, options_.multi_label, counts_all}, best);
  }
  static void sort(const Ranking& ranking) { ranking.best.sort(); }
  static constexpr bool suppresses() { return true; }
  float iou_threshold() const { return options_.iou_threshold; }
  std::uint32_t group_of(std::ptrdiff_t /*anchor*/, std::uint32_t label) const {
    return label & group_mask_;
  }
  bool commit(Call& call, const Detections& out, std::ptrdiff_t count, std::ptrdiff_t found) const {
    return out.commit(call, limits, count, found);
  }

  // Takes the written boxes to the image, and clips them, if the options have its size.
  void map_boxes(const Tensor& boxes) const {
    if (options_.image_width != 0) map_to_image(boxes);
  }

  ClassScores scores;
  DetectorLimits limits;

 protected:
  // Once `scores` is read: checks the options. The classes are along `axis` of the input `name`,
  // after `leading` other fields.
  bool plan_table(Call& call, Name name, int axis, std::ptrdiff_t leading);

 private:
  void map_to_image(const Tensor& boxes) const;

  const DetectOptions& options_;
  std::uint32_t group_mask_ = 0;
};

// Not inlined, so that the decoder is inlined where it is hot.
template <class Head>
PLUCK_COLD Box decode_again(const Head& head, std::ptrdiff_t anchor) {
  return head.decode(anchor);
}

template <class Head>
PLUCK_NOINLINE void write_results(const Head& head, const Selection& selection,
                                  const Detections& out) {
  for (std::ptrdiff_t i = 0; i < out.scores.count(); ++i) {
    const auto position = static_cast<std::ptrdiff_t>(selection.kept_position(i));
    const std::ptrdiff_t anchor = position / head.limits.classes;
    const std::ptrdiff_t label = position % head.limits.classes;
    Box box =
        selection.kept.has_swapped_corners() ? decode_again(head, anchor) : selection.kept.box(i);
    write_row(out.coordinates, i, box.x1, box.y1, box.x2, box.y2);
    out.write(i, head.scores.confidence(anchor, label), label);
  }
  head.map_boxes(out.coordinates);
}

}  // namespace pluck::detail
