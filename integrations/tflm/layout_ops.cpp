// SPDX-License-Identifier: Apache-2.0
// Ops that move elements.
#include <algorithm>

#include "integrations/tflm/break_even.h"
#include "integrations/tflm/node.h"
#include "integrations/tflm/rows.h"

namespace pluck::tflm {
namespace {

// Copies of views

bool copy(Node& node, const TensorView& view) {
  if (node.preparing()) return node.gives(copy_shape(view), view.dtype());
  return succeeded(copy_out(node.ctx, view, node.output()));
}

bool has_one_for_each_axis(const IntList& list, const TensorView& data) {
  return list.ok() && list.size() == data.rank();
}

// A part of the first input. It carries an error if the node is malformed.
struct Part {
  TensorView view;
  // The elements before its first, unless it runs backwards along an axis.
  std::optional<std::ptrdiff_t> offset = 0;
};

// That of the nearest position within the axis.
std::ptrdiff_t offset_of(const TensorView& view, int axis, std::ptrdiff_t position) {
  return std::max<std::ptrdiff_t>(std::min(position, view.size(axis) - 1), 0) * view.stride(axis);
}

Part plain_part(const Node& node) {
  Part part = {node.input(0)};
  auto& [view, offset] = part;
  const IntList begin = list_of(node.input(1));
  const IntList sizes = list_of(node.input(2));
  if (!has_one_for_each_axis(begin, view) || !has_one_for_each_axis(sizes, view)) view = {};
  for (int axis = 0; axis < view.rank(); ++axis) {
    const int start = entry(begin, axis);
    if (start < 0) return {};
    *offset += offset_of(view, axis, start);
    view =
        view.narrow(axis, start, sizes[axis] == -1 ? view.size(axis) - start : entry(sizes, axis));
  }
  return part;
}

Part strided_part(const Node& node) {
  Part part = {node.input(0)};
  auto& [view, offset] = part;
  const IntList begin = list_of(node.input(1));
  const IntList end = list_of(node.input(2));
  const IntList steps = list_of(node.input(3));
  if (!has_one_for_each_axis(begin, view) || !has_one_for_each_axis(end, view) ||
      !has_one_for_each_axis(steps, view)) {
    view = {};
  }
  // From the last axis, so that dropping one does not renumber those to come.
  for (int axis = view.rank() - 1; axis >= 0 && view.ok(); --axis) {
    const auto is_set = [axis](int mask) { return (mask >> axis & 1) != 0; };
    const SliceBound start =
        is_set(node.options.begin_mask) ? none : SliceBound(entry(begin, axis));
    const SliceBound stop = is_set(node.options.end_mask) ? none : SliceBound(entry(end, axis));
    const std::ptrdiff_t first = start.value_or(0) + (start.value_or(0) < 0 ? view.size(axis) : 0);
    if (steps[axis] < 0) offset = none;
    if (offset) *offset += offset_of(view, axis, first);
    if (!is_set(node.options.shrink_mask)) {
      view = view.slice(axis, start, stop, entry(steps, axis));
    } else {
      view = steps[axis] > 0 ? view.select(axis, start.value_or(0)) : TensorView();
    }
  }
  return part;
}

template <Part (*kPartOf)(const Node&)>
bool slice(Node& node) {
  if (!node.preparing() && node.state<Rows>().count > 0) {
    copy_rows(node.ctx, node.input_memory(0), node.state<Rows>(), node.output_memory(0),
              Direction::into_part);
    return node.ctx.ok();
  }
  const auto [view, offset] = kPartOf(node);
  if (!node.preparing()) return copy(node, view);
  const Rows rows = offset ? rows_of(view, *offset) : Rows{};
  if (rows.count == 0 && node.prefers_faster_stock() && view.count() < break_even::kQuick)
    return false;
  return copy(node, view) && node.keep(rows);
}

bool transpose(Node& node) { return copy(node, node.input(0).permute(list_of(node.input(1)))); }

bool reverse(Node& node) {
  TensorView view = node.input(0);
  const IntList axes = list_of(node.input(1));
  unsigned seen = 0;
  for (int i = 0; i < axes.size(); ++i) {
    const int axis = resolve_axis(entry(axes, i), view.rank());
    if (axis < 0 || (seen >> axis & 1U) != 0) return false;
    seen |= 1U << axis;
    view = view.flip(axis);
  }
  return axes.ok() && copy(node, view);
}

bool broadcast_to(Node& node) {
  return copy(node, node.input(0).broadcast(shape_of(node.input(1))));
}

bool fill(Node& node) {
  const TensorView value = node.input(1);
  return value.rank() == 0 && copy(node, value.broadcast(shape_of(node.input(0))));
}

// Pixels [N, H, W, B * B * C] hold the blocks of an image [N, H * B, W * B, C].
template <bool kToSpace>
bool move_blocks(Node& node) {
  const TensorView data = node.input(0);
  const int block = node.options.block_size;
  if (data.rank() != 4 || block <= 0) return false;
  // Sizes that do not divide fail the reshape.
  const std::int64_t height = kToSpace ? data.size(1) : data.size(1) / block;
  const std::int64_t width = kToSpace ? data.size(2) : data.size(2) / block;
  const std::int64_t channels = kToSpace ? data.size(3) / block / block : data.size(3);
  // A row of a block is adjacent on both sides. Images and rows merge, to keep the rank at 4.
  const std::int64_t rows = data.size(0) * height;
  const std::int64_t run = block * channels;
  const Shape blocks = kToSpace ? Shape(rows, width, block, run) : Shape(rows, block, width, run);
  const TensorView view = data.reshape(blocks).permute({0, 2, 1, 3});
  if (!node.preparing()) {
    return succeeded(copy_out(node.ctx, view, node.output().reshape(view.shape())));
  }
  return copy_shape(view).ok() &&
         node.gives_reshaped(kToSpace ? Shape(data.size(0), height * block, width * block, channels)
                                      : Shape(data.size(0), height, width, run * block),
                             data.dtype());
}

// Joining and splitting

// Copies each of the inputs into the output, or the `whole` input into each of the outputs.
bool copy_parts(Node& node, const Memory& whole, Direction direction) {
  const bool joins = direction == Direction::into_whole;
  Rows rows = node.state<Rows>();
  for (int number = 0, count = joins ? node.input_count() : node.output_count(); number < count;
       ++number) {
    const Memory part = joins ? node.input_memory(number) : node.output_memory(number);
    rows.offset += copy_rows(node.ctx, whole, rows, part, direction);
  }
  return node.ctx.ok();
}

bool is_part_of(const TensorView& whole, int axis, std::ptrdiff_t start, const TensorView& part) {
  return part.ok() && part.dtype() == whole.dtype() && is_data_dtype(part.dtype()) &&
         part.shape() == whole.narrow(axis, start, part.size(axis)).shape();
}

// With `kNewAxis`, each input is one position of the output's axis.
template <bool kNewAxis>
bool join(Node& node) {
  if (!node.preparing()) return copy_parts(node, node.output_memory(0), Direction::into_whole);
  const TensorView whole = node.declared();
  const int axis = resolve_axis(node.options.axis, whole.rank());
  if (axis < 0 || node.output_count() != 1) return false;
  std::ptrdiff_t start = 0;
  for (int number = 0; number < node.input_count(); ++number) {
    const TensorView part = kNewAxis ? node.input(number).unsqueeze(axis) : node.input(number);
    if (!is_part_of(whole, axis, start, part) || !node.shares_quantization(number)) return false;
    start += part.size(axis);
  }
  return start == whole.size(axis) && node.keep(rows_along(whole, axis));
}

// Prepares to cut `whole` into the outputs. `fits(number, length)` says whether the op asks for
// that length.
template <bool kDropsAxis, class Fits>
bool prepare_cut(Node& node, const TensorView& whole, std::optional<int> given_axis, Fits fits) {
  const int axis = given_axis ? resolve_axis(*given_axis, whole.rank()) : -1;
  if (axis < 0) return false;
  std::ptrdiff_t start = 0;
  for (int number = 0; number < node.output_count(); ++number) {
    const TensorView out = node.declared(number);
    const TensorView part = kDropsAxis ? out.unsqueeze(axis) : out;
    if (!is_part_of(whole, axis, start, part) || !fits(number, part.size(axis))) return false;
    start += part.size(axis);
  }
  return start == whole.size(axis) && node.keep(rows_along(whole, axis));
}

bool split(Node& node) {
  if (!node.preparing()) return copy_parts(node, node.input_memory(1), Direction::into_part);
  const std::optional<int> axis = integer_of(node.input(0));
  const std::ptrdiff_t first = node.declared().size(axis.value_or(0));
  return prepare_cut<false>(
      node, node.input(1), axis,
      [first](int /*number*/, std::ptrdiff_t length) { return length == first; });
}

bool split_v(Node& node) {
  if (!node.preparing()) return copy_parts(node, node.input_memory(0), Direction::into_part);
  const TensorView sizes = node.input(1);
  const auto* lengths = sizes.data_as<std::int32_t>();
  return lengths != nullptr && sizes.count() == node.output_count() &&
         prepare_cut<false>(node, node.input(0), integer_of(node.input(2)),
                            [lengths](int number, std::ptrdiff_t length) {
                              return lengths[number] == length || lengths[number] == -1;
                            });
}

bool unpack(Node& node) {
  if (!node.preparing()) return copy_parts(node, node.input_memory(0), Direction::into_part);
  return prepare_cut<true>(node, node.input(0), node.options.axis,
                           [](int /*number*/, std::ptrdiff_t /*length*/) { return true; });
}

// The start is moved so that the update fits.
bool dynamic_update_slice(Node& node) {
  const TensorView data = node.input(0);
  const TensorView update = node.input(1);
  const TensorView given = node.input(2);
  bool fits = update.ok() && update.dtype() == data.dtype() && update.rank() == data.rank() &&
              given.dtype() == Dtype::i32 && given.shape() == Shape(data.rank());
  for (int axis = 0; axis < data.rank(); ++axis)
    fits = fits && update.size(axis) <= data.size(axis);
  if (!fits) return false;
  if (node.preparing()) return copy(node, data);
  Tensor place = node.output();
  for (int axis = 0; axis < data.rank(); ++axis) {
    const std::ptrdiff_t start = std::clamp<std::ptrdiff_t>(given.data_as<std::int32_t>()[axis], 0,
                                                            data.size(axis) - update.size(axis));
    place = place.narrow(axis, start, update.size(axis));
  }
  return copy(node, data) && succeeded(copy_out(node.ctx, update, place));
}

// Padding and repeating

bool pad_with(Node& node, const OptionalInput& value, PadMode mode) {
  const TensorView data = node.input(0);
  const TensorView margins = node.input(1);
  if (margins.rank() != 2 || margins.size(1) != 2) return false;
  const IntList before = list_of(margins.select(1, 0));
  const IntList after = list_of(margins.select(1, 1));
  if (node.preparing()) {
    return node.gives(pad_shape(data, value, before, after, {mode}), data.dtype()) &&
           node.shares_quantization(0);
  }
  return succeeded(pad_out(node.ctx, data, value, before, after, node.output(), {mode}));
}

bool pad(Node& node) {
  if (node.input_count() > 2) {
    return (!node.preparing() || node.shares_quantization(2)) &&
           pad_with(node, node.input(2).reshape(Shape()), PadMode::constant);
  }
  const Dtype dtype = node.input_dtype(0);
  if (!is_quantized(dtype)) return pad_with(node, none, PadMode::constant);
  if (node.preparing()) {
    const std::int32_t zero_point = node.output_quantization().zero_point;
    const auto byte = static_cast<std::int8_t>(zero_point);
    if (zero_point != (dtype == Dtype::i8 ? byte : 0) || !node.keep(byte)) return false;
  }
  if (dtype != Dtype::i8) return pad_with(node, none, PadMode::constant);
  return pad_with(node, TensorView(&node.state<std::int8_t>(), Shape()), PadMode::constant);
}

bool mirror_pad(Node& node) {
  return pad_with(node, none, node.options.symmetric ? PadMode::symmetric : PadMode::reflect);
}

bool tile(Node& node) {
  const TensorView data = node.input(0);
  const IntList repeats = list_of(node.input(1));
  if (node.preparing()) return node.gives(tile_shape(data, repeats), data.dtype());
  return succeeded(tile_out(node.ctx, data, repeats, node.output()));
}

}  // namespace

using namespace break_even;  // NOLINT(google-build-using-namespace)

const Op kSlice = {65, 3, slice<plain_part>, from<kRows>};
const Op kStridedSlice = {45, 4, slice<strided_part>, from<kRows>};
const Op kTranspose = {39, 2, transpose, beside_cmsis_nn<kQuick, kPlain>};
const Op kReverseV2 = {105, 2, reverse, from<kCopying>};
const Op kBroadcastTo = {130, 2, broadcast_to, from<kCopying>};
const Op kFill = {94, 2, fill, from<kQuick>};
const Op kDepthToSpace = {5, 1, move_blocks<true>, from<kQuick>};
const Op kSpaceToDepth = {26, 1, move_blocks<false>, from<kQuick>};
const Op kConcatenation = {2, kAnyCount, join<false>, from<kRows>};
const Op kPack = {83, kAnyCount, join<true>, from<kRows>};
const Op kSplit = {49, 2, split, from<kRows>};
const Op kSplitV = {102, 3, split_v, from<kRows>};
const Op kUnpack = {88, 1, unpack, from<kRows>};
const Op kDynamicUpdateSlice = {151, 3, dynamic_update_slice, from<kCopying>};
const Op kPad = {34, 3, pad, beside_cmsis_nn<kNever, kPlain>};
const Op kPadV2 = {60, 3, pad, beside_cmsis_nn<kNever, kPlain>};
const Op kMirrorPad = {100, 2, mirror_pad, from<kPlain>};
const Op kTile = {69, 2, tile};

}  // namespace pluck::tflm
