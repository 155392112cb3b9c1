#include "kernels/indexing/driver/coordinate_conversion.h"
#include "kernels/indexing/indexing_tuning.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/split_moves.h"
#include "kernels/indexing/driver/index_lines.h"
#include "kernels/indexing/index_check.h"
#include "kernels/indexing/loops/divisor.h"
#include "kernels/indexing/loops/encode_loops.h"

namespace pluck::detail {
namespace {

constexpr IndexPolicy kNoWrapping = {false, OutOfRange::error};

// A negative index comes out above INT64_MAX.
std::uint64_t load_wide(const Byte* from, Dtype dtype) {
  std::uint64_t value = 0;
  with_index_type(
      dtype, [&](auto type) { value = static_cast<std::uint64_t>(load<decltype(type)>(from)); });
  return value;
}

void store_wide(Byte* to, std::ptrdiff_t width, std::uint64_t value) {
  with_width<kBuiltIndices>(width,
                            [&](auto bits) { store(to, static_cast<decltype(bits)>(value)); });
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
        refuse_index(call, indices, index, 0, position, name);
        Access::failure(call.context()).limit = limits[component];
        return false;
      }
      if (++component == length) component = 0;
    }
  }
  return true;
}

// What both directions need. One side has a last axis of coordinates, `component_step` apart.
struct Conversion {
  Conversion(const TensorView& in, const Tensor& out, const TensorView& coordinates,
             const IntList& sizes)
      : lines(in, coordinates.rank() - 1, out, kMaxRank),
        shape(sizes),
        dtype(in.dtype()),
        width(width_of(out)),
        component_step(step_of(coordinates, coordinates.rank() - 1)) {}

  IndexCoding coding(std::ptrdiff_t limit, std::ptrdiff_t stride, bool adds = false) const {
    return {dtype, IndexValidity::in_range, kNoWrapping, adds, limit, stride};
  }

  // Stores `next(tile[i])` for each entry.
  template <class Next>
  void store_tile(Byte* out, std::ptrdiff_t* tile, std::ptrdiff_t count, Next next) const {
    const std::ptrdiff_t step = lines.output_step();
    with_width<kBuiltIndices>(width, [&](auto bits) {
      for (const std::ptrdiff_t* const end = tile + count;; out += step) {
        store(out, static_cast<decltype(bits)>(next(*tile)));
        if (++tile == end) break;
      }
    });
  }

  void store_positions(Byte* out, std::ptrdiff_t* tile, std::ptrdiff_t count) const {
    store_tile(out, tile, count, [](std::ptrdiff_t position) { return position; });
  }

  // Leaves the quotients in the tile.
  void store_remainders(Byte* out, std::ptrdiff_t* tile, std::ptrdiff_t count,
                        Divisor divisor) const {
    store_tile(out, tile, count, [divisor](std::ptrdiff_t& entry) {
      auto number = static_cast<std::uint32_t>(entry);
      const std::uint32_t rest = divisor.divide(number);
      entry = static_cast<std::ptrdiff_t>(number);
      return rest;
    });
  }

  void unravel_narrow(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    lines.for_each_tile(begin, end, [&](const Byte* flat, Byte* out, std::ptrdiff_t count) {
      std::ptrdiff_t tile[tuning::kIndexTile];
      decode_indices(coding(INT32_MAX, 1), flat, lines.index_step(), count, tile);
      for (int axis = shape.size() - 1; axis > 0; --axis) {
        store_remainders(out + axis * component_step, tile, count,
                         Divisor(static_cast<std::uint32_t>(shape[axis])));
      }
      store_positions(out, tile, count);
    });
  }

  void unravel_wide(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    lines.for_each_tile(begin, end, [&](const Byte* flat, Byte* out, std::ptrdiff_t count) {
      for (std::ptrdiff_t i = 0; i < count; ++i) {
        std::uint64_t rest = load_wide(flat + i * lines.index_step(), dtype);
        for (int axis = shape.size() - 1; axis >= 0; --axis) {
          const auto size = static_cast<std::uint64_t>(shape[axis]);
          const std::uint64_t quotient = axis > 0 ? rest / size : 0;
          store_wide(out + i * lines.output_step() + axis * component_step, width,
                     rest - quotient * size);
          rest = quotient;
        }
      }
    });
  }

  void ravel_narrow(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    lines.for_each_tile(begin, end, [&](const Byte* tuples, Byte* out, std::ptrdiff_t count) {
      std::ptrdiff_t tile[tuning::kIndexTile];
      std::ptrdiff_t stride = 1;
      for (int axis = shape.size() - 1; axis >= 0; --axis) {
        const auto size = static_cast<std::ptrdiff_t>(shape[axis]);
        decode_indices(coding(size, stride, axis != shape.size() - 1),
                       tuples + axis * component_step, lines.index_step(), count, tile);
        stride *= size;
      }
      store_positions(out, tile, count);
    });
  }

  void ravel_wide(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    lines.for_each_tile(begin, end, [&](const Byte* tuples, Byte* out, std::ptrdiff_t count) {
      for (std::ptrdiff_t i = 0; i < count; ++i) {
        std::uint64_t position = 0;
        for (int axis = 0; axis < shape.size(); ++axis) {
          position = position * static_cast<std::uint64_t>(shape[axis]) +
                     load_wide(tuples + i * lines.index_step() + axis * component_step, dtype);
        }
        store_wide(out + i * lines.output_step(), width, position);
      }
    });
  }

  template <auto kRun>
  void run(const KernelContext& ctx) const {
    split_moves<kRun>(ctx, *this, lines.nest.count(), tuning::kCoordinateCost * shape.size());
  }

  IndexLines lines;
  const IntList& shape;
  Dtype dtype;
  std::ptrdiff_t width;
  std::ptrdiff_t component_step;
};

// The frames of these two are not needed by dense calls.
PLUCK_NOINLINE void unravel_any(const KernelContext& ctx, const TensorView& flat,
                                const IntList& shape, std::int64_t total,
                                const Tensor& coordinates) {
  const Conversion job(flat, coordinates, coordinates, shape);
  if (!kPreferSize && total <= INT32_MAX) return job.run<&Conversion::unravel_narrow>(ctx);
  job.run<&Conversion::unravel_wide>(ctx);
}

PLUCK_NOINLINE void ravel_any(const KernelContext& ctx, const TensorView& coordinates,
                              const IntList& shape, std::int64_t total, const Tensor& flat) {
  const Conversion job(coordinates, flat, coordinates, shape);
  if (!kPreferSize && shape.size() > 0 && static_cast<std::ptrdiff_t>(total) == total) {
    return job.run<&Conversion::ravel_narrow>(ctx);
  }
  job.run<&Conversion::ravel_wide>(ctx);
}

// Converts dense tensors of 16 or 32 bits, in two to four axes. Returns whether they are such.
template <bool kRavels>
PLUCK_ALWAYS_INLINE bool convert_dense(const KernelContext& ctx, const TensorView& in,
                                       const IntList& shape, const Tensor& out) {
  if (!in.is_dense() || !out.is_dense() || shape.size() < 2 || shape.size() > 4 || may_split(ctx))
    return false;
  return with_widths<2, 2, kBuiltIndices, 4>(
      width_of(in), width_of(out), [&](auto from, auto to) PLUCK_INLINE_LAMBDA {
        using In = decltype(from);
        using Out = decltype(to);
        const auto convert = [&](auto rank) PLUCK_INLINE_LAMBDA {
          const auto count = static_cast<std::size_t>(kRavels ? out.count() : in.count());
          constexpr auto kLoop =
              kRavels ? ravel_tuples<In, Out, rank()> : unravel_positions<In, Out, rank()>;
          kLoop(bytes_of(in), count, bytes_of(out), shape.begin());
        };
        if (shape.size() == 2) return convert(std::integral_constant<int, 2>());
        if (shape.size() == 3) return convert(std::integral_constant<int, 3>());
        convert(std::integral_constant<int, 4>());
      });
}

}  // namespace

bool check_positions(Call& call, const TensorView& indices, const std::int64_t* limits, int length,
                     Name name) {
  // Left uncleared: only `length` are read.
  std::ptrdiff_t sizes[kMaxRank];
  for (int i = 0; i < length; ++i) {
    sizes[i] = static_cast<std::ptrdiff_t>(limits[i]);
    if (sizes[i] != limits[i]) return check_wide(call, indices, limits, length, name);
  }
  IndexValidity validity = IndexValidity::in_range;
  return length == 0 || check_tuples(call, indices, {sizes, length}, kNoWrapping, validity, name);
}

void unravel(const KernelContext& ctx, const TensorView& flat, const IntList& shape,
             std::int64_t total, const Tensor& coordinates) {
  // Thumb-1 has no long multiply.
  bool multiplies = !PLUCK_THUMB1 && total <= INT32_MAX;
  for (int axis = 1; multiplies && axis < shape.size(); ++axis) {
    const auto size = static_cast<std::uint32_t>(shape[axis]);
    multiplies = size > 1 && std::uint64_t{size} * static_cast<std::uint32_t>(total) <= UINT32_MAX;
  }
  if (!multiplies || !convert_dense<false>(ctx, flat, shape, coordinates)) {
    unravel_any(ctx, flat, shape, total, coordinates);
  }
}

// Results of at most 32 bits hold `total`, so the sums cannot wrap.
void ravel(const KernelContext& ctx, const TensorView& coordinates, const IntList& shape,
           std::int64_t total, const Tensor& flat) {
  if (!convert_dense<true>(ctx, coordinates, shape, flat))
    ravel_any(ctx, coordinates, shape, total, flat);
}

}  // namespace pluck::detail
