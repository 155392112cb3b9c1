// SPDX-License-Identifier: Apache-2.0
#include <pluck/nms.h>

#include "kernels/sorting/loops/best_k.h"
#include "kernels/sorting/loops/short/insertion_list.h"
#include "kernels/sorting/loops/suppression.h"
#include "kernels/sorting/position_heap.h"
#include "runtime/room.h"
#include "runtime/scratch_layout.h"

namespace pluck {
namespace detail {
namespace {

struct Detections {
  const TensorView& boxes;
  const TensorView& scores;
  const TensorView* classes;
  // The most boxes to keep.
  std::ptrdiff_t limit = 0;

  std::ptrdiff_t count() const { return scores.count(); }
};

// Boxes are only ever read as f32, so they need no dtype to be built.
constexpr Role kBoxes = exactly(Dtype::f32);
constexpr Role kScores = make_role(kAllDtypes & ~bit_of(Dtype::boolean), kBuiltData);

// Labels of 64 bits take a further word.
constexpr std::size_t kBytesPerKept = (Suppressor::kWordsPerBox + 1) * sizeof(std::uint32_t);

bool plan(Call& call, Detections& found, double iou_threshold, const NmsOptions& options) {
  const TensorView* const classes = found.classes;
  if (!call.input(found.boxes, kBoxes, "boxes") || !call.input(found.scores, kScores, "scores") ||
      (classes != nullptr && !call.input(*classes, kIndices, "classes")) ||
      !call.same_rank(found.boxes.rank(), 2, "boxes") ||
      !call.same_size(found.boxes.shape()[1], 4, "boxes", 1) ||
      !call.same_rank(found.scores.rank(), 1, "scores") ||
      !call.same_size(found.count(), found.boxes.shape()[0], "scores", 0) ||
      (classes != nullptr && !call.same_shape(classes->shape(), found.scores.shape(), "classes"))) {
    return false;
  }
  if (is_nan_threshold(iou_threshold)) return call.fail_nan("iou_threshold");
  if (options.score_threshold && is_nan_threshold(*options.score_threshold)) {
    return call.fail_nan("score_threshold");
  }
  found.limit = lesser(options.max_output.value_or(PTRDIFF_MAX), found.count());
  return found.limit >= 0 || call.fail(Error::invalid_argument, "max_output", found.limit);
}

ScratchSize scratch_of(const Detections& found) {
  const std::size_t bytes =
      ScratchLayout().add(found.count(), 8).add(found.limit, kBytesPerKept).bytes();
  return {bytes, bytes};
}

// Lists the boxes whose scores are above the threshold, best first, and returns their number.
// `order` lies at the start of two words for each box, and moves to the start of the list.
std::ptrdiff_t rank_boxes(Isa isa, const TensorView& scores, const std::optional<double>& threshold,
                          Slots& order) {
  const KeyRun run = {bytes_of(scores), step_of(scores, 0), scores.count(), scores.dtype(),
                      Order::greatest_first};
  KeyRange range = threshold ? keys_above(run.dtype, *threshold) : keys_of_numbers(run.dtype);
  if (order.width != 4 || is_built_among<dtypes_of_width(8)>(run.dtype)) {
    BestPositions<KeyRun> best(run, order, run.count, range);
    best.offer_run(isa, run);
    return best.finish();
  }
  auto* const positions = reinterpret_cast<std::uint32_t*>(order.first);
  if (!kPreferSize && fits_list(run, run.count) && suits_list(run, range)) {
    return list_positions(run, run.count, 0, range, positions);
  }
  if (threshold || !sorts_in_words(run)) {
    BestK best(positions + run.count, positions, run.count);
    best.scan(isa, run, range);
    best.sort();
    return best.size();
  }
  sort_positions(isa, run, positions);
  // NaNs come first.
  std::ptrdiff_t nans = 0;
  while (nans != run.count && run.key(load<std::int32_t>(positions + nans)) > range.most) ++nans;
  order.first += nans * order.step;
  return run.count - nans;
}

std::uint64_t label_of(const TensorView& classes, std::ptrdiff_t box) {
  std::uint64_t label = 0;
  with_width<kBuiltIndices>(width_of(classes), [&](auto bits) {
    label = load<decltype(bits)>(bytes_of(classes) + box * step_of(classes, 0));
  });
  return label;
}

std::ptrdiff_t box_at(const Slots& order, std::ptrdiff_t i) {
  return kWideRegisters ? order.get(i) : load<std::int32_t>(order.first + 4 * i);
}

void set_box(const Slots& order, std::ptrdiff_t i, std::ptrdiff_t box) {
  kWideRegisters ? order.set(i, box) : store(order.first + 4 * i, box);
}

// Cuts the first `candidates` of `order` down to those that `kept` admits.
void suppress(const Detections& found, const Slots& order, std::ptrdiff_t candidates,
              Suppressor& kept) {
  const Byte* const first = bytes_of(found.boxes);
  const std::ptrdiff_t row_step = step_of(found.boxes, 0);
  const std::ptrdiff_t step = step_of(found.boxes, 1);
  for (std::ptrdiff_t i = 0; i != candidates; ++i) {
    const std::ptrdiff_t box = box_at(order, i);
    const Byte* const row = first + box * row_step;
    if (kept.admit(load<float>(row), load<float>(row + step), load<float>(row + 2 * step),
                   load<float>(row + 3 * step),
                   found.classes != nullptr ? label_of(*found.classes, box) : 0)) {
      set_box(order, kept.size() - 1, box);
      if (kept.full()) return;
    }
  }
}

}  // namespace
}  // namespace detail

using namespace detail;

Error nms_out(KernelContext& ctx, const TensorView& boxes, const TensorView& scores,
              OptionalInput classes, double iou_threshold, Output indices,
              const NmsOptions& options) {
  Call call(ctx, "nms");
  Detections found = {boxes, scores, classes.get()};
  ScratchArena granted;
  if (!plan(call, found, iou_threshold, options) ||
      !call.index_output_dtype(*indices, found.count() - 1, "indices") ||
      !call.scratch(scratch_of(found), granted) ||
      !check_apart(call, granted, *indices, found.limit)) {
    return call.finish();
  }
  std::uint32_t* const words = take<std::uint32_t>(granted, 2 * found.count());
  const std::ptrdiff_t width = position_width(found.count());
  Slots order = {reinterpret_cast<Byte*>(words), width, width};
  Suppressor kept(ctx.isa(), words + 2 * found.count(), found.limit,
                  keys_above(Dtype::f32, iou_threshold), classes && width_of(*classes) == 8);
  if (found.limit != 0) {
    const std::ptrdiff_t candidates = rank_boxes(ctx.isa(), scores, options.score_threshold, order);
    suppress(found, order, candidates, kept);
  }
  if (place_list(call, *indices, kept.size(), "indices")) {
    set_length(*indices, kept.size());
    const Slots out = list_slots(&*indices);
    for (std::ptrdiff_t i = 0; i < kept.size(); ++i)
      store_index(out.at(i), out.width, box_at(order, i));
  }
  return call.finish();
}

Shape nms_shape(const TensorView& boxes, const TensorView& scores, OptionalInput classes,
                double iou_threshold, const NmsOptions& options) {
  Query query;
  Detections found = {boxes, scores, classes.get()};
  return query.answer(list_of(plan(query.call(), found, iou_threshold, options) ? found.limit : 0));
}

ScratchSize nms_scratch(const TensorView& boxes, const TensorView& scores, OptionalInput classes,
                        double iou_threshold, const NmsOptions& options) {
  Query query;
  Detections found = {boxes, scores, classes.get()};
  return query.answer(plan(query.call(), found, iou_threshold, options) ? scratch_of(found)
                                                                        : ScratchSize());
}

}  // namespace pluck
