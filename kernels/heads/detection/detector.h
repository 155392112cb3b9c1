// The steps that all box detectors share: find candidates, suppress overlaps, map to the image. A
// model brings its `ClassScores`, and a decoder: `decode(box)` gives a `Box`.
#pragma once

#include "kernels/heads/detection/candidates.h"
#include "kernels/heads/detection/image_map.h"
#include "kernels/heads/detections.h"
#include "kernels/sorting/loops/suppression.h"

namespace pluck::detail {

struct Box {
  static Box around(float x, float y, float width, float height) {
    const float half_width = rounded(width / 2);
    const float half_height = rounded(height / 2);
    return {{x - half_width, y - half_height, x + half_width, y + half_height}};
  }

  // x1, y1, x2, y2.
  float corners[4];
};

class Detector {
 public:
  explicit Detector(const DetectOptions& options) : options_(options) {}

  // Once `scores` is read: checks the options. The classes are along `axis` of the input `name`,
  // after `leading` other fields.
  bool plan(Call& call, Name name, int axis, std::ptrdiff_t leading);

  // After `plan`: the rest of the call.
  template <class Decoder>
  void run(Call& call, const Decoder& decode, const Detections& out) const {
    ScratchArena granted;
    if (!call.output_dtype(out.coordinates, exactly(Dtype::f32), out.coordinates_name) ||
        !out.reserve(call, limits, granted)) {
      return;
    }
    const Isa isa = call.context().isa();
    Ranking ranking(granted, ranked_);
    const std::ptrdiff_t found =
        find_candidates(isa, scores, options_.score_threshold, options_.multi_label, ranking.best);
    ranking.best.sort();
    // Only `dropped` needs the boxes that would stay beyond the last result.
    const std::ptrdiff_t most = out.dropped != nullptr ? ranked_ : limits.results;
    const std::ptrdiff_t kept = suppress(isa, decode, most, ranking, granted);
    const std::ptrdiff_t suppressed = ranking.best.size() - kept;
    if (out.commit(call, limits, lesser(kept, limits.results), found - suppressed)) {
      write(decode, ranking, out);
    }
  }

  ClassScores scores;
  DetectionLimits limits;

 private:
  // Moves the positions of the boxes that stay, up to `most`, to the front of the sorted ranking,
  // and counts them.
  template <class Decoder>
  std::ptrdiff_t suppress(Isa isa, const Decoder& decode, std::ptrdiff_t most, Ranking& ranking,
                          ScratchArena& granted) const {
    Suppressor kept(isa, take<std::uint32_t>(granted, most * Suppressor::kWordsPerBox), most,
                    keys_above(Dtype::f32, options_.iou_threshold));
    for (std::ptrdiff_t i = 0; i != ranking.best.size() && !kept.full(); ++i) {
      const std::ptrdiff_t position = ranking.position(i);
      const std::ptrdiff_t label = options_.class_agnostic ? 0 : position % limits.classes;
      if (kept.admit(decode(position / limits.classes).corners,
                     static_cast<std::uint32_t>(label))) {
        store(ranking.positions + kept.size() - 1, static_cast<std::int32_t>(position));
      }
    }
    return kept.size();
  }

  template <class Decoder>
  void write(const Decoder& decode, const Ranking& ranking, const Detections& out) const {
    const ImageMap to_image(options_);
    for (std::ptrdiff_t i = 0; i < out.scores.count(); ++i) {
      const std::ptrdiff_t source = ranking.position(i) / limits.classes;
      const std::ptrdiff_t label = ranking.position(i) % limits.classes;
      const Box box = decode(source);
      for (int j = 0; j < 4; ++j) {
        store(element_of(out.coordinates, i, j), to_image(box.corners[j], j % 2));
      }
      out.write(i, scores.confidence(source, label), label);
    }
  }

  const DetectOptions& options_;
  // The most candidates that go on to suppression.
  std::ptrdiff_t ranked_ = 0;
};

}  // namespace pluck::detail
