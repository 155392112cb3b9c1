// SPDX-License-Identifier: Apache-2.0
// Writing the results of `detect_objects`. A result is the weighted mean of its members, of which
// it has more than one only under weighted suppression. The outputs hold the sums meanwhile.
// Results are few, so this is compiled for flash.
#include "kernels/heads/detection/levels_head.h"
#include "kernels/spatial/camera/coordinate_map.h"

namespace pluck::detail {
namespace {

// So that a mean exists even if a threshold lets scores of 0 pass.
constexpr float kLeastWeight = 0x1p-64F;

// The last axis of an output.
struct FloatRow {
  float operator[](std::ptrdiff_t i) const { return load<float>(first + i * step); }
  void set(std::ptrdiff_t i, float value) const { store(first + i * step, value); }

  Byte* first;
  std::ptrdiff_t step;
};

class ResultWriter {
 public:
  ResultWriter(const LevelsHead& head, const ObjectOutputs& out)
      : head_(head),
        out_(out),
        model_(head.layout.model),
        keypoints_(out.keypoints != nullptr ? model_.keypoints.count : 0) {}

  // Result `i` gains the candidate at `position`, which has this box; or it begins with it.
  PLUCK_COLD void add(std::ptrdiff_t i, std::uint32_t position, const Box& box, bool begins) const {
    const Anchor anchor = head_.layout.anchor(anchor_at(position));
    float weight = 1;
    if (model_.suppression == Suppression::weighted) {
      weight = greater(head_.score_of(anchor, label_at(position)), kLeastWeight);
    }
    const auto gain = [&](const FloatRow& row, const float* values, std::ptrdiff_t count) {
      for (std::ptrdiff_t j = 0; j < count; ++j) {
        const float term = rounded(values[j] * weight);
        row.set(j, begins ? term : row[j] + term);
      }
    };
    // The score's place has the sum of the weights.
    const float numbers[] = {box.x1, box.y1, box.x2, box.y2, 1};
    gain(detection(i), numbers, 5);
    const std::ptrdiff_t columns = model_.keypoints.scored ? 3 : 2;
    for (std::ptrdiff_t k = 0; k < keypoints_; ++k) {
      ImagePoint point = {anchor.value(Part::keypoints, k * columns),
                          anchor.value(Part::keypoints, k * columns + 1)};
      if (const auto decode = head_.layout.decoder.point) point = decode(anchor, point.x, point.y);
      const float fields[] = {point.x, point.y,
                              columns == 3 ? anchor.score(Part::keypoints, k * columns + 2) : 0};
      gain(keypoint(i, k), fields, columns);
    }
  }

  // Adds each suppressed candidate to the first of the `count` results that suppresses it.
  void add_suppressed(const Selection& selection, std::ptrdiff_t count) const {
    std::ptrdiff_t next_kept = 0;
    for (std::ptrdiff_t j = 0; j < selection.ranking.best.size(); ++j) {
      const auto position = static_cast<std::uint32_t>(selection.ranking.position(j));
      if (next_kept < selection.kept.size() && position == selection.kept_position(next_kept)) {
        ++next_kept;
        continue;
      }
      const Box box = head_.decode(anchor_at(position));
      const std::ptrdiff_t owner = selection.kept.first_suppressor(
          box, head_.group_of(anchor_at(position), label_at(position)));
      if (owner < count) add(owner, position, box, false);
    }
  }

  // Turns the sums of result `i` into its box, and its keypoints.
  PLUCK_COLD void finish_box(std::ptrdiff_t i, const CoordinateMap& map) const {
    const FloatRow row = detection(i);
    const float weight = row[4];
    const auto [x1, y1, x2, y2] =
        map.to_frame(ImageBox{row[0] / weight, row[1] / weight, row[2] / weight, row[3] / weight});
    set_point(row, 0, {x1, y1}, map);
    set_point(row, 2, {x2, y2}, map);
  }
  void finish_keypoints(std::ptrdiff_t i, const CoordinateMap& map) const {
    const float weight = detection(i)[4];
    for (std::ptrdiff_t k = 0; k < keypoints_; ++k) {
      const FloatRow sums = keypoint(i, k);
      set_point(sums, 0, map.to_frame(ImagePoint{sums[0] / weight, sums[1] / weight}), map);
      if (model_.keypoints.scored) sums.set(2, sums[2] / weight);
    }
  }

  // After those: the score, class and source of its best member, which is at `position`.
  void label(std::ptrdiff_t i, std::uint32_t position) const {
    const FloatRow row = detection(i);
    const std::ptrdiff_t anchor = anchor_at(position);
    row.set(4, head_.score_of(head_.layout.anchor(anchor), label_at(position)));
    row.set(5, to_float(head_.class_of(anchor, label_at(position))));
    if (out_.sources != nullptr) write_index(*out_.sources, i, anchor);
  }

  std::ptrdiff_t anchor_at(std::uint32_t position) const {
    return static_cast<std::ptrdiff_t>(position / static_cast<std::uint32_t>(head_.limits.classes));
  }

 private:
  std::uint32_t label_at(std::uint32_t position) const {
    return position % static_cast<std::uint32_t>(head_.limits.classes);
  }
  PLUCK_COLD void set_point(const FloatRow& row, std::ptrdiff_t column, ImagePoint point,
                            const CoordinateMap& map) const {
    if (model_.clip) point = map.clipped(point);
    row.set(column, point.x);
    row.set(column + 1, point.y);
  }
  FloatRow detection(std::ptrdiff_t i) const {
    const Tensor& all = out_.detections;
    return {bytes_of(all) + i * step_of(all, 0), step_of(all, 1)};
  }
  FloatRow keypoint(std::ptrdiff_t i, std::ptrdiff_t k) const {
    const Tensor& all = *out_.keypoints;
    return {bytes_of(all) + i * step_of(all, 0) + k * step_of(all, 1),
            step_of(all, all.rank() - 1)};
  }

  const LevelsHead& head_;
  const ObjectOutputs& out_;
  const DetectorModel& model_;
  std::ptrdiff_t keypoints_;
};

// These two steps are apart, so that the decoders do not have the map's frame under them.
PLUCK_COLD void sum_results(const LevelsHead& head, const Selection& selection,
                            const ObjectOutputs& out, const std::uint32_t* positions) {
  const ResultWriter writer(head, out);
  const std::ptrdiff_t count = out.detections.shape()[0];
  const bool has_boxes = head.suppresses() && !selection.kept.has_swapped_corners();
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    const auto position = load<std::uint32_t>(positions + i);
    writer.add(i, position,
               has_boxes ? selection.kept.box(i) : head.decode(writer.anchor_at(position)), true);
  }
  if (head.layout.model.suppression == Suppression::weighted)
    writer.add_suppressed(selection, count);
}

PLUCK_COLD void finish_results(const LevelsHead& head, const ObjectOutputs& out,
                               const std::uint32_t* positions) {
  const ResultWriter writer(head, out);
  const CoordinateMap map(head.layout.geometry, head.layout.model.box.normalized);
  for (std::ptrdiff_t i = 0; i < out.detections.shape()[0]; ++i) {
    writer.finish_box(i, map);
    writer.finish_keypoints(i, map);
    writer.label(i, load<std::uint32_t>(positions + i));
  }
}

}  // namespace

void write_results(const LevelsHead& head, const Selection& selection, const ObjectOutputs& out) {
  const std::uint32_t* const positions =
      head.suppresses() ? selection.ranking.keys : selection.ranking.positions;
  sum_results(head, selection, out, positions);
  finish_results(head, out, positions);
}

}  // namespace pluck::detail
