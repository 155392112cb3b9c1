// SPDX-License-Identifier: Apache-2.0
#include "kernels/indexing/driver/coordinate_conversion.h"

#include "kernels/common/tuning.h"
#include "kernels/indexing/loops/encode_loops.h"

namespace pluck::detail {
namespace {

constexpr IndexPolicy kNoWrapping = {false, OutOfRange::error};

// A negative index comes out above INT64_MAX.
PLUCK_FAST_INLINE std::uint64_t load_wide(const Byte* from, Dtype dtype) {
  std::uint64_t value = 0;
  with_index_type(
      dtype, [&](auto type) { value = static_cast<std::uint64_t>(load<decltype(type)>(from)); });
  return value;
}

PLUCK_COLD bool check_wide(Call& call, const TensorView& indices, const std::int64_t* limits,
                           int length, Name name) {
  if (indices.count() == 0) return true;
  LoopNest nest;
  add_outer_axes(nest, indices, 0, indices.rank());
  std::ptrdiff_t position = 0;
  int component = 0;
  for (Walk walk(nest); walk.next_line();) {
    for (std::ptrdiff_t i = 0; i < walk.columns(); ++i, ++position) {
      const Byte* const index = bytes_of(indices) + walk.offset(0) + i * nest[0].step[0];
      if (load_wide(index, indices.dtype()) >= static_cast<std::uint64_t>(limits[component])) {
        reject_index(call, indices, index, 0, position, name);
        Access::failure(call.context()).limit = limits[component];
        return false;
      }
      if (++component == length) component = 0;
    }
  }
  return true;
}

// Any conversion. One side has a last axis of coordinates, `component_step` apart. `Number` holds
// every position.
template <class Number, bool kRavels>
struct Conversion {
  Number read(const Byte* from) const { return static_cast<Number>(load_wide(from, in.dtype())); }
  void write(Byte* to, Number value) const {
    with_width<kBuiltIndices>(width_of(out),
                              [&](auto bits) { store(to, static_cast<decltype(bits)>(value)); });
  }

  void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    for (Walk walk(nest, begin, end); walk.next_line();) {
      for (std::ptrdiff_t i = 0; i < walk.columns(); ++i) {
        const Byte* const from = bytes_of(in) + walk.offset(0) + i * nest[0].step[0];
        Byte* const to = bytes_of(out) + walk.offset(1) + i * nest[0].step[1];
        Number position = kRavels ? 0 : read(from);
        for (int axis = 0; kRavels && axis < shape.size(); ++axis) {
          position =
              position * static_cast<Number>(shape[axis]) + read(from + axis * component_step);
        }
        for (int axis = shape.size() - 1; !kRavels && axis > 0; --axis) {
          const auto size = static_cast<Number>(shape[axis]);
          write(to + axis * component_step, std::exchange(position, position / size) % size);
        }
        write(to, position);
      }
    }
  }

  const TensorView& in;
  const Tensor& out;
  const IntList& shape;
  std::ptrdiff_t component_step;
  const LoopNest& nest;
};

// Dense calls do not need its frame.
template <bool kRavels>
PLUCK_NOINLINE void convert_any(const KernelContext& ctx, const TensorView& in,
                                const IntList& shape, std::int64_t total, const Tensor& out) {
  const TensorView& coordinates = kRavels ? in : out;
  LoopNest nest;
  for (int axis = coordinates.rank() - 2; axis >= 0; --axis) {
    add_loop(nest, {in.shape()[axis], {step_of(in, axis), step_of(out, axis)}});
  }
  const auto run = [&](auto number) {
    using Job = Conversion<decltype(number), kRavels>;
    const Job job{in, out, shape, step_of(coordinates, coordinates.rank() - 1), nest};
    split_moves<&Job::run>(ctx, job, nest.count(), tuning::kCoordinateCost * shape.size());
  };
  if (total <= INT32_MAX) return run(std::uint32_t{});
  run(std::uint64_t{});
}

struct DenseConversion {
  void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    loop(in + begin * in_step, static_cast<std::size_t>(end - begin), out + begin * out_step,
         shape);
  }

  void (*loop)(const Byte*, std::size_t, Byte*, const std::int64_t*);
  const Byte* in;
  std::ptrdiff_t in_step;
  Byte* out;
  std::ptrdiff_t out_step;
  const std::int64_t* shape;
};

// The loops of encode_loops.h serve dense calls in two to four axes, if their arithmetic
// `is_exact`.
template <bool kRavels>
PLUCK_ALWAYS_INLINE void convert(const KernelContext& ctx, const TensorView& in,
                                 const IntList& shape, std::int64_t total, const Tensor& out,
                                 bool is_exact) {
  const int rank = shape.size();
  DenseConversion job{nullptr,
                      bytes_of(in),
                      width_of(in) * (kRavels ? rank : 1),
                      bytes_of(out),
                      width_of(out) * (kRavels ? 1 : rank),
                      shape.begin()};
  with_dense_widths<kCountDtypes, kCountDtypes>(
      in, out, [&](auto from, auto to) PLUCK_INLINE_LAMBDA {
        using In = decltype(from);
        using Out = decltype(to);
        if (rank == 2)
          job.loop = kRavels ? ravel_tuples<In, Out, 2> : unravel_positions<In, Out, 2>;
        if (rank == 3)
          job.loop = kRavels ? ravel_tuples<In, Out, 3> : unravel_positions<In, Out, 3>;
        if (rank == 4)
          job.loop = kRavels ? ravel_tuples<In, Out, 4> : unravel_positions<In, Out, 4>;
      });
  if (!is_exact || job.loop == nullptr) return convert_any<kRavels>(ctx, in, shape, total, out);
  split_moves<&DenseConversion::run>(ctx, job, kRavels ? out.count() : in.count(),
                                     tuning::kCoordinateCost * rank);
}

}  // namespace

bool check_each_position(Call& call, const TensorView& indices, const std::int64_t* limits,
                         int length, Name name) {
  // Left uncleared: only `length` are read.
  std::ptrdiff_t sizes[kMaxRank];
  for (int i = 0; i < length; ++i) {
    sizes[i] = static_cast<std::ptrdiff_t>(limits[i]);
    if (sizes[i] != limits[i]) return check_wide(call, indices, limits, length, name);
  }
  IndexValidity validity = IndexValidity::in_range;
  if (length == 1) return check_each_index(call, indices, sizes[0], kNoWrapping, validity, name);
  return length == 0 || check_each_tuple(call, indices, sizes, length, kNoWrapping, validity, name);
}

void unravel(const KernelContext& ctx, const TensorView& flat, const IntList& shape,
             std::int64_t total, const Tensor& coordinates) {
  bool is_exact = total <= INT32_MAX;
  for (int axis = 1; is_exact && axis < shape.size(); ++axis) {
    const auto size = static_cast<std::uint32_t>(shape[axis]);
    is_exact = size > 1 && multiply_high(size, static_cast<std::uint32_t>(total)) == 0;
  }
  convert<false>(ctx, flat, shape, total, coordinates, is_exact);
}

void ravel(const KernelContext& ctx, const TensorView& coordinates, const IntList& shape,
           std::int64_t total, const Tensor& flat) {
  convert<true>(ctx, coordinates, shape, total, flat, total <= INT32_MAX);
}

}  // namespace pluck::detail
