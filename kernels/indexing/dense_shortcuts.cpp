#include "kernels/indexing/dense_shortcuts.h"

#include "kernels/indexing/loops/index_values.h"
#include "kernels/indexing/loops/indexed_move.h"
#include "runtime/layout.h"

namespace pluck::detail {
namespace {

// Larger calls gain nothing here, and may be worth threads.
constexpr std::ptrdiff_t kMostIndices = 64;

// Whether the context is idle, and the tensors are valid, dense and of the right dtypes. `plain` is
// the output of a read or the updates of a write. Makes `axis` non-negative.
PLUCK_ALWAYS_INLINE bool is_simple_call(const KernelContext& ctx, const TensorView& data,
                                        const TensorView& indices, const TensorView& plain,
                                        int& axis, IndexPolicy policy) {
  if (axis < 0) axis += data.rank();
  return ctx.ok() && Access::profile_hook(ctx) == nullptr &&
         (Access::usable(data) & Access::usable(plain) & kBuiltData) != 0 &&
         (Access::usable(indices) & kBuiltIndices & dtypes_of_width(kPositionBytes)) != 0 &&
         data.is_dense() && indices.is_dense() && plain.is_dense() &&
         is_position(indices.count() - 1, kMostIndices) && is_position(axis, data.rank()) &&
         policy.out_of_range <= OutOfRange::clamp;
}

PLUCK_ALWAYS_INLINE bool is_apart(std::uintptr_t begin, std::uintptr_t end,
                                  const TensorView& view) {
  return end <= Access::span_begin(view) || Access::span_end(view) <= begin;
}

PLUCK_ALWAYS_INLINE bool are_positions(const TensorView& indices, std::ptrdiff_t limit) {
  const Byte* index = bytes_of(indices);
  const Byte* const end = index + indices.count() * kPositionBytes;
  do {
    if (PLUCK_UNLIKELY(!is_position(load<std::ptrdiff_t>(index), limit))) return false;
    index += kPositionBytes;
  } while (index != end);
  return true;
}

// Whether `out` can take a result of `shape`, which is not empty, away from both inputs.
PLUCK_ALWAYS_INLINE bool can_write(const Tensor& out, const Shape& shape, const TensorView& data,
                                   const TensorView& indices) {
  if (out.is_room() ? shape.count() > Access::capacity(out) : out.shape() != shape) return false;
  const std::uintptr_t begin = Access::span_begin(out);
  const std::uintptr_t end = begin + static_cast<std::size_t>(shape.count() * width_of(out));
  return is_apart(begin, end, data) && is_apart(begin, end, indices);
}

// Sets `shape` to that of the slices, and returns the product of the sizes before `axis`. Returns 0
// if the shape is empty, too large, or worth threads.
PLUCK_ALWAYS_INLINE std::ptrdiff_t shape_slices(const KernelContext& ctx, const TensorView& data,
                                                const TensorView& indices, int axis, Shape& shape) {
  const int rank = data.rank() - 1 + indices.rank();
  if (rank > kMaxRank) return 0;
  std::ptrdiff_t* size = Access::sizes(shape);
  const std::ptrdiff_t* from = data.shape().begin();
  std::ptrdiff_t outer = 1;
  // These are too short for the memcpy that a compiler would make of them.
  const auto keep = [&](const std::ptrdiff_t* entry) PLUCK_INLINE_LAMBDA {
    keep_in_register(size);
    return *size++ = *entry;
  };
  for (const std::ptrdiff_t* end = from + axis; from != end; ++from) outer *= keep(from);
  for (const std::ptrdiff_t& entry : indices.shape()) keep(&entry);
  for (const std::ptrdiff_t* end = data.shape().end(); ++from != end;) keep(from);
  const std::ptrdiff_t slice = outer * Access::strides(data)[axis];
  if (slice == 0 || slice > PTRDIFF_MAX / kMostIndices / 8) return 0;
  Access::rank(shape) = static_cast<std::uint8_t>(rank);
  Access::count(shape) = slice * indices.count();
  const bool is_large =
      ctx.executor() != nullptr && shape.count() >= ctx.executor()->min_chunk_cost / 16;
  return is_large ? 0 : outer;
}

// Moves `rows` rows of `count` items of `run` bytes, each from among `limit` of them. The rows'
// indices are `index_step` apart.
PLUCK_ALWAYS_INLINE void move_rows(IndexedChooser choose, const TensorView& data,
                                   const TensorView& indices, const TensorView& plain,
                                   std::ptrdiff_t rows, std::ptrdiff_t count, std::ptrdiff_t limit,
                                   std::ptrdiff_t run, std::ptrdiff_t index_step) {
  IndexedBlock block;
  block.plain = Access::data(plain);
  block.indexed = Access::data(data);
  block.index = bytes_of(indices);
  block.scale = block.run = run;
  block.index_bytes = kPositionBytes;
  block.alignment_bits = static_cast<std::uint8_t>(
      address_of(block.plain) | address_of(block.indexed) | static_cast<std::size_t>(run));
  block.irregular = false;
  block.wrap = 0;
  if (count == 1) {
    block.columns = {rows, {run, limit * run, index_step}};
    block.rows.size = 1;
  } else {
    block.columns = {count, {run, 0, kPositionBytes}};
    block.rows = {rows, {count * run, limit * run, index_step}};
  }
  choose(block, block.columns)(block);
}

}  // namespace

bool try_dense_gather(const KernelContext& ctx, const TensorView& data, const TensorView& indices,
                      int axis, Tensor& out, IndexPolicy policy) {
  if (!is_simple_call(ctx, data, indices, out, axis, policy)) return false;
  Shape shape = Access::uncleared_shape();
  const std::ptrdiff_t rows = shape_slices(ctx, data, indices, axis, shape);
  const std::ptrdiff_t limit = data.shape()[axis];
  if (rows == 0 || !can_write(out, shape, data, indices) || !are_positions(indices, limit)) {
    return false;
  }
  set_shape(out, shape);
  move_rows(choose_reader, data, indices, out, rows, indices.count(), limit, step_of(data, axis),
            0);
  return true;
}

bool try_dense_gather_elements(const KernelContext& ctx, const TensorView& data,
                               const TensorView& indices, int axis, Tensor& out,
                               IndexPolicy policy) {
  if (!is_simple_call(ctx, data, indices, out, axis, policy) || axis + 1 != data.rank() ||
      indices.rank() != data.rank()) {
    return false;
  }
  const Shape& shape = indices.shape();
  std::ptrdiff_t rows = 1;
  for (int i = 0; i < axis; ++i) {
    if (shape[i] != data.shape()[i]) return false;
    rows *= shape[i];
  }
  const std::ptrdiff_t limit = data.shape()[axis];
  if (!can_write(out, shape, data, indices) || !are_positions(indices, limit)) return false;
  set_shape(out, shape);
  move_rows(choose_reader, data, indices, out, rows, shape[axis], limit, width_of(data),
            shape[axis] * kPositionBytes);
  return true;
}

bool try_dense_update(const KernelContext& ctx, const TensorView& data, const TensorView& indices,
                      const TensorView& updates, int axis, const Tensor& out, IndexPolicy policy) {
  const bool in_place =
      &out == &data || (out.data() == data.data() && out.is_dense() &&
                        Access::usable(out) == Access::usable(data) && out.shape() == data.shape());
  if (!in_place || !is_simple_call(ctx, data, indices, updates, axis, policy)) return false;
  Shape shape = Access::uncleared_shape();
  const std::ptrdiff_t rows = shape_slices(ctx, data, indices, axis, shape);
  const std::ptrdiff_t limit = data.shape()[axis];
  const std::uintptr_t begin = Access::span_begin(data);
  const std::uintptr_t end = Access::span_end(data);
  if (rows == 0 || updates.shape() != shape || !is_apart(begin, end, indices) ||
      !is_apart(begin, end, updates) || !are_positions(indices, limit)) {
    return false;
  }
  move_rows(choose_writer, data, indices, updates, rows, indices.count(), limit,
            step_of(data, axis), 0);
  return true;
}

}  // namespace pluck::detail
