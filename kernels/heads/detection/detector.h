// The steps that all box detectors share: find candidates, suppress overlaps, map to the image. A
// model brings its `ClassScores`, and a decoder: `decode(box)` gives a `Box`.
#pragma once

#include "kernels/heads/detection/candidates.h"
#include "kernels/heads/detection/image_map.h"
#include "kernels/heads/detections.h"
#include "kernels/sorting/loops/suppression.h"

namespace pluck::detail {

inline Box box_around(float x, float y, float width, float height) {
  const float half_width = rounded(width / 2);
  const float half_height = rounded(height / 2);
  return {x - half_width, y - half_height, x + half_width, y + half_height};
}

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
    // Only `dropped` needs the candidates, and the boxes that would stay, beyond the last result.
    const bool counts_all = out.dropped != nullptr;
    const std::ptrdiff_t found = find_candidates(isa, scores, options_, counts_all, ranking.best);
    ranking.best.sort();
    Suppressor kept(isa, ranking.rest(), counts_all ? ranked_ : limits.results,
                    f32_keys_above(options_.iou_threshold));
    suppress(decode, ranking, kept);
    const std::ptrdiff_t suppressed = ranking.best.size() - kept.size();
    if (out.commit(call, limits, lesser(kept.size(), limits.results), found - suppressed)) {
      write(decode, ranking, kept, out);
    }
  }

  ClassScores scores;
  DetectionLimits limits;

 private:
  // Moves the positions of the boxes that stay to the front of the sorted ranking. This and `write`
  // stay apart, so that the search for candidates does not have their frames under it.
  template <class Decoder>
  PLUCK_NOINLINE void suppress(const Decoder& decode, const Ranking& ranking,
                               Suppressor& kept) const {
    const auto classes = static_cast<std::uint32_t>(limits.classes);
    const std::uint32_t label_mask = options_.class_agnostic ? 0 : UINT32_MAX;
    const std::uint32_t* const end = ranking.positions + ranking.best.size();
    for (const std::uint32_t* at = ranking.positions; at != end && !kept.full(); ++at) {
      const auto position = load<std::uint32_t>(at);
      Box box = decode(static_cast<std::ptrdiff_t>(position / classes));
      if (kept.admit(box.x1, box.y1, box.x2, box.y2, position % classes & label_mask)) {
        store(ranking.positions + kept.size() - 1, position);
      }
    }
  }

  template <class Decoder>
  PLUCK_NOINLINE void write(const Decoder& decode, const Ranking& ranking, const Suppressor& kept,
                            const Detections& out) const {
    const CoordinateMap map(geometry_of(options_), options_.normalized);
    for (std::ptrdiff_t i = 0; i < out.scores.count(); ++i) {
      const std::ptrdiff_t source = ranking.position(i) / limits.classes;
      const std::ptrdiff_t label = ranking.position(i) % limits.classes;
      Box box = kept.has_turned_a_box() ? decode_again(decode, source) : kept.box(i);
      const ImageBox found = map.clipped(map.to_frame(ImageBox{box.x1, box.y1, box.x2, box.y2}));
      write_row(out.coordinates, i, found.x1, found.y1, found.x2, found.y2);
      out.write(i, scores.confidence(source, label), label);
    }
  }

  // Apart, so that the decoder is inlined where it is hot.
  template <class Decoder>
  PLUCK_COLD static Box decode_again(const Decoder& decode, std::ptrdiff_t box) {
    return decode(box);
  }

  const DetectOptions& options_;
  // The most candidates that go on to suppression.
  std::ptrdiff_t ranked_ = 0;
};

}  // namespace pluck::detail
