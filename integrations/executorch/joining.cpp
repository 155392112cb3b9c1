// SPDX-License-Identifier: Apache-2.0
// The operators that join, pad or repeat tensors.
#include <pluck/executorch_arithmetic.h>

#include "integrations/executorch/operator_call.h"

namespace pluck::et::native {
namespace {

// `cat` passes over a tensor of shape [0], whatever the others' rank.
bool is_placeholder(const EtTensor& tensor) { return tensor.dim() == 1 && tensor.numel() == 0; }

// Copies the tensors one by one, since views of them all might not fit the stack. With `stacks`,
// each first gets a new axis.
void join(OperatorCall& call, EtTensors tensors, std::int64_t dim, bool stacks, EtTensor& out) {
  const int given_axis = saturate<int>(dim);
  const auto takes_part = [stacks](const EtTensor& tensor) {
    return stacks || !is_placeholder(tensor);
  };
  const auto part_of = [&](const EtTensor& tensor) {
    const TensorView whole = call.view(tensor);
    return stacks ? whole.unsqueeze(given_axis) : whole;
  };
  if (!call.require(!tensors.empty(), Error::invalid_argument, "tensors")) return;
  const EtTensor* const first = std::find_if(tensors.begin(), tensors.end(), takes_part);
  if (first == tensors.end()) {
    call.result(out, 0);
    return;
  }
  const Shape model = part_of(*first).shape();
  const int rank = model.rank();
  call.require(model.ok(), model.error(), "tensors");
  if (!call.require(given_axis >= -rank && given_axis < rank, Error::invalid_axis, "dim", dim,
                    rank))
    return;
  const int axis = given_axis < 0 ? given_axis + rank : given_axis;

  std::int64_t sizes[kMaxRank] = {};
  std::copy(model.begin(), model.end(), sizes);
  sizes[axis] = 0;
  for (const EtTensor& tensor : tensors) {
    if (!takes_part(tensor)) continue;
    call.serves(tensor.scalar_type() == out.scalar_type(), "mix of dtypes");
    const TensorView part = part_of(tensor);
    call.require(part.rank() == rank, Error::shape_mismatch, "tensors", part.rank(), rank);
    for (int i = 0; i < rank; ++i) {
      call.require(i == axis || part.size(i) == model[i], Error::shape_mismatch, "tensors",
                   part.size(i), model[i]);
    }
    sizes[axis] += part.size(axis);
  }

  const Tensor result = call.result(out, Shape::of(sizes, static_cast<std::size_t>(rank)));
  std::ptrdiff_t start = 0;
  for (const EtTensor& tensor : tensors) {
    if (!takes_part(tensor)) continue;
    const TensorView part = part_of(tensor);
    copy_out(call.ctx(), part, result.narrow(axis, start, part.size(axis)));
    start += part.size(axis);
  }
}

// ATen lists the margins in pairs, from the last axis backwards.
void pad(OperatorCall& call, const TensorView& data, EtInts margins, const OptionalInput& value,
         PadMode mode, EtTensor& out) {
  const auto rank = static_cast<std::size_t>(data.rank());
  if (!call.require(margins.size() % 2 == 0 && margins.size() <= 2 * rank, Error::invalid_argument,
                    "padding", static_cast<std::int64_t>(margins.size()), 2 * data.rank())) {
    return;
  }
  IntList before;
  IntList after;
  for (std::size_t axis = 0; axis < rank; ++axis) {
    const std::size_t at = 2 * (rank - 1 - axis);
    before.push_back(at < margins.size() ? margins[at] : 0);
    after.push_back(at < margins.size() ? margins[at + 1] : 0);
  }
  call.serves(std::all_of(margins.begin(), margins.end(), [](std::int64_t n) { return n >= 0; }),
              "negative padding");
  const auto options = PadOptions().set_mode(mode);
  pad_out(call.ctx(), data, value, before, after,
          call.result(out, pad_shape(data, value, before, after, options)), options);
}

// Pads the last `axes` axes, which follow the channels and perhaps a batch.
EtTensor& pad_from_data(OperatorCall&& call, PadMode mode, int axes, const EtTensor& self,
                        EtInts margins, EtTensor& out) {
  const TensorView data = call.view(self);
  const auto count = static_cast<std::int64_t>(margins.size());
  call.require(count == std::int64_t{2} * axes, Error::invalid_argument, "padding", count);
  call.require(data.rank() == axes + 1 || data.rank() == axes + 2, Error::shape_mismatch, "self",
               data.rank(), axes + 2);
  pad(call, data, margins, none, mode, out);
  return out;
}

}  // namespace

EtTensor& cat_out(EtContext& context, EtTensors tensors, std::int64_t dim, EtTensor& out) {
  OperatorCall call(context, "cat");
  join(call, tensors, dim, false, out);
  return out;
}

EtTensor& stack_out(EtContext& context, EtTensors tensors, std::int64_t dim, EtTensor& out) {
  OperatorCall call(context, "stack");
  join(call, tensors, dim, true, out);
  return out;
}

EtTensor& repeat_out(EtContext& context, const EtTensor& self, EtInts repeats, EtTensor& out) {
  OperatorCall call(context, "repeat");
  TensorView data = call.view(self);
  const IntList counts = IntList::of(repeats.data(), repeats.size());
  while (data.ok() && data.rank() < counts.size()) data = data.unsqueeze(0);
  tile_out(call.ctx(), data, counts, call.result(out, tile_shape(data, counts)));
  return out;
}

EtTensor& constant_pad_nd_out(EtContext& context, const EtTensor& self, EtInts padding,
                              const EtScalar& value, EtTensor& out) {
  OperatorCall call(context, "constant_pad_nd");
  const TensorView data = call.view(self);
  Slot slot;
  pad(call, data, padding, call.scalar(value, data, slot), PadMode::constant, out);
  return out;
}

EtTensor& reflection_pad1d_out(EtContext& context, const EtTensor& self, EtInts padding,
                               EtTensor& out) {
  return pad_from_data({context, "reflection_pad1d"}, PadMode::reflect, 1, self, padding, out);
}

EtTensor& reflection_pad2d_out(EtContext& context, const EtTensor& self, EtInts padding,
                               EtTensor& out) {
  return pad_from_data({context, "reflection_pad2d"}, PadMode::reflect, 2, self, padding, out);
}

EtTensor& reflection_pad3d_out(EtContext& context, const EtTensor& self, EtInts padding,
                               EtTensor& out) {
  return pad_from_data({context, "reflection_pad3d"}, PadMode::reflect, 3, self, padding, out);
}

EtTensor& replication_pad1d_out(EtContext& context, const EtTensor& self, EtInts padding,
                                EtTensor& out) {
  return pad_from_data({context, "replication_pad1d"}, PadMode::edge, 1, self, padding, out);
}

EtTensor& replication_pad2d_out(EtContext& context, const EtTensor& self, EtInts padding,
                                EtTensor& out) {
  return pad_from_data({context, "replication_pad2d"}, PadMode::edge, 2, self, padding, out);
}

EtTensor& replication_pad3d_out(EtContext& context, const EtTensor& self, EtInts padding,
                                EtTensor& out) {
  return pad_from_data({context, "replication_pad3d"}, PadMode::edge, 3, self, padding, out);
}

}  // namespace pluck::et::native
