// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/detection/levels_head.h"

#include <new>

#include "kernels/common/checks/attribute_checks.h"
#include "platform/vector/float/float_scalar.h"

namespace pluck::detail {
namespace {

constexpr int kOutputs = 4;
constexpr Name kOutputNames[kOutputs] = {"detections", "sources", "keypoints", "dropped"};

// What a `ScoreBlock` takes on a 64-bit target.
constexpr std::size_t kBlockBytes = 416;
static_assert(sizeof(ScoreBlock) <= kBlockBytes);

std::array<Tensor*, kOutputs> tensors_of(const ObjectOutputs& out) {
  return {&out.detections, out.sources, out.keypoints, out.dropped};
}

float root_of(float product) {
  return bits_of(product) > 0 ? vsqrt(Scalar<float>(product)).raw : 0;
}

// The greatest product whose root does not exceed `threshold`. The root of a rounded square is the
// number itself, and so may be that of the next two floats.
float squared_threshold(float threshold) {
  if (bits_of(threshold) < 0 && !is_zero(threshold)) return threshold;
  float square = threshold * threshold;
  // A square that overflows, or is subnormal, may have been rounded up too far.
  if (root_of(square) > threshold) return bit_cast<float>(bits_of(square) - 1);
  for (int i = 0; i < 2 && is_finite(square); ++i) {
    const auto next = bit_cast<float>(bits_of(square) + 1);
    if (root_of(next) <= threshold) square = next;
  }
  return square;
}

}  // namespace

PLUCK_COLD bool LevelsHead::plan(Call& call, bool is_query) {
  const std::ptrdiff_t most = options_.max_detections.value_or(PTRDIFF_MAX);
  if (!layout.plan(call, is_query) ||
      !check_at_least(call, options_.max_candidates, 1, "max_candidates") ||
      !check_at_least(call, most, 0, "max_detections")) {
    return false;
  }
  const std::ptrdiff_t classes = layout.model.class_column ? 1 : layout.model.num_classes;
  limits.set(layout.anchors() * (layout.model.multi_label ? classes : 1), classes,
             options_.max_candidates, most);
  layout.add_scratch(limits.scratch.add(1, kBlockBytes));
  return true;
}

PLUCK_COLD Shape LevelsHead::shape_of(int number, std::ptrdiff_t count) const {
  const KeypointFormat& keypoints = layout.model.keypoints;
  const std::ptrdiff_t sizes[] = {count, number == 0 ? 6 : keypoints.count,
                                  keypoints.scored ? 3 : 2};
  constexpr std::uint8_t kRanks[kOutputs] = {2, 1, 3, 0};
  ShapeBuilder shape;
  shape.append(sizes, sizes + kRanks[number]);
  return shape.get();
}

PLUCK_COLD bool LevelsHead::check_memory(Call& call, const ObjectOutputs& out,
                                         ScratchArena& granted) const {
  if (!call.output_dtype(out.detections, exactly(Dtype::f32), kOutputNames[0]) ||
      (out.sources != nullptr &&
       !call.index_output_dtype(*out.sources, layout.anchors() - 1, kOutputNames[1])) ||
      (out.keypoints != nullptr &&
       !call.output_dtype(*out.keypoints, exactly(Dtype::f32), kOutputNames[2])) ||
      (out.dropped != nullptr &&
       !call.index_output_dtype(*out.dropped, limits.candidates, kOutputNames[3])) ||
      !call.scratch(fixed_size(limits.scratch), granted) || !layout.check_apart(call, granted)) {
    return false;
  }
  int number = 0;
  for (const Tensor* const tensor : tensors_of(out)) {
    const Shape worst = shape_of(number++, limits.results);
    if (tensor != nullptr &&
        !check_apart_exactly(call, granted, *tensor, worst.ok() ? worst.count() : PTRDIFF_MAX)) {
      return false;
    }
  }
  return true;
}

PLUCK_COLD void LevelsHead::locate(Call& call, ScratchArena& granted) {
  // The ranking and the kept boxes come first.
  take<std::uint32_t>(
      granted, 2 * Ranking::capacity_for(limits.ranked) + Suppressor::kWordsPerBox * limits.ranked);
  block_ = new (take<ScoreBlock>(granted, 1)) ScoreBlock;
  layout.locate(call, granted);
}

// Cuts a level into as few blocks as have their anchors evenly spaced: one, unless rows or cells
// are padded or channels come first. Says whether it has one of this number.
PLUCK_COLD bool LevelsHead::select_block(const Level& level, std::int32_t number) const {
  const Level::Grid& grid = level.grid;
  const Field& scores = level[Part::scores];
  const bool has_objectness = layout.channels(Part::objectness) != 0;
  const Field& objectness = has_objectness ? level[Part::objectness] : scores;
  bool joins_rows = true, joins_slots = true;
  for (const Field* field : {&scores, &objectness}) {
    joins_rows = joins_rows && field->row_step == grid.columns * field->column_step;
    joins_slots = joins_slots && field->column_step == grid.slots * field->axis[0].step;
  }
  const std::int32_t slots = joins_slots ? 1 : grid.slots;
  const std::int32_t row = number / slots, slot = number % slots;
  if (row == (joins_rows ? 1 : grid.rows)) return false;
  ScoreBlock& block = *block_;
  const auto cut = [&](const Field& field, Scores& table) {
    table = field;
    table.first = advanced(field.first, row * field.row_step + slot * field.axis[0].step);
    table.axis[0] = {(joins_rows ? grid.rows : 1) * grid.columns * (grid.slots / slots),
                     joins_slots ? field.axis[0].step : field.column_step};
  };
  cut(scores, block);
  if (has_objectness) cut(objectness, block.objectness);
  block.axis[1].size = limits.classes;
  block.has_objectness = has_objectness;
  block.first_anchor = grid.first_anchor + row * grid.columns * grid.slots + slot;
  block.anchor_step = slots;
  return true;
}

PLUCK_COLD float LevelsHead::search_threshold() const {
  const DetectorModel& model = layout.model;
  return model.objectness == Objectness::geometric_mean ? squared_threshold(model.score_threshold)
                                                        : model.score_threshold;
}

PLUCK_COLD bool LevelsHead::commit(Call& call, const ObjectOutputs& out, std::ptrdiff_t count,
                                   std::ptrdiff_t found) const {
  const std::array<Tensor*, kOutputs> tensors = tensors_of(out);
  for (const bool is_checked : {false, true}) {
    for (int number = 0; number < kOutputs; ++number) {
      Tensor* const tensor = tensors[static_cast<std::size_t>(number)];
      if (tensor == nullptr) continue;
      const Shape shape = shape_of(number, count);
      if (is_checked) {
        set_shape(*tensor, shape);
      } else if (!call.place(*tensor, shape, kOutputNames[number]) ||
                 !layout.check_apart(call, *tensor, shape, kOutputNames[number])) {
        return false;
      }
    }
  }
  if (out.dropped != nullptr)
    store_index(bytes_of(*out.dropped), width_of(*out.dropped), found - count);
  return true;
}

std::int32_t LevelsHead::class_of(std::ptrdiff_t anchor, std::uint32_t label) const {
  if (!layout.model.class_column) return static_cast<std::int32_t>(label);
  return round_saturated(layout.anchor(anchor).value(Part::scores, 1));
}

float LevelsHead::score_of(const Anchor& anchor, std::uint32_t label) const {
  const float own = anchor.score(Part::scores, static_cast<std::ptrdiff_t>(label));
  if (layout.model.objectness == Objectness::absent) return own;
  const float product = own * anchor.score(Part::objectness, 0);
  return layout.model.objectness == Objectness::product ? product : root_of(product);
}

}  // namespace pluck::detail
