// SPDX-License-Identifier: Apache-2.0
#include "kernels/indexing/index_check.h"

#include "kernels/common/element_bits.h"
#include "kernels/indexing/loops/index_range.h"

namespace pluck::detail {
namespace {

// How many of the positions below `limit` the dtype of `indices`, of `width` bytes, can hold.
PLUCK_ALWAYS_INLINE std::size_t positions_held(const TensorView& indices, std::size_t width,
                                               std::ptrdiff_t limit) {
  const auto all = static_cast<std::size_t>(limit);
  if (!(kHasNarrowIndices || kWideRegisters) || width >= sizeof all) return all;
  // The signed integers have the odd numbers.
  const std::size_t sign_bits = static_cast<std::size_t>(indices.dtype()) & 1U;
  return lesser(all, (std::size_t{1} << 8 * width) >> sign_bits);
}

// `all_at_most`, on several threads where that pays.
template <class Lane>
PLUCK_ALWAYS_INLINE bool scan(const KernelContext& ctx, const Byte* first, std::ptrdiff_t count,
                              Lane even, Lane odd) {
  if (!may_split(ctx)) return all_at_most(first, count, even, odd, ctx.isa());
  struct Pairs {
    void run(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) const {
      failed[chunk] = !all_at_most(lanes + 2 * begin * std::ptrdiff_t{sizeof(Lane)},
                                   lesser(2 * end, length) - 2 * begin, most[0], most[1], isa);
    }
    const Byte* lanes;
    std::ptrdiff_t length;
    Lane most[2];
    Isa isa;
    bool* failed;
  };
  bool failed[kMaxChunks] = {};
  split_moves<&Pairs::run>(ctx, Pairs{first, count, {even, odd}, ctx.isa(), failed},
                           (count + 1) / 2, 2 * sizeof(Lane));
  bool any = false;
  for (const bool chunk_failed : failed) any |= chunk_failed;
  return !any;
}

// Like `are_positions`, for triples of the usual width.
bool are_triples_of_positions(const TensorView& indices, const std::ptrdiff_t* limits) {
  if (!indices.is_dense() || width_of(indices) != kPositionBytes) return false;
  const std::ptrdiff_t sizes[] = {limits[0], limits[1], limits[2]};
  const Byte* const end = bytes_of(indices) + indices.count() * kPositionBytes;
  for (const Byte* at = bytes_of(indices); at != end; at += 3 * kPositionBytes) {
    PLUCK_UNROLL(3)
    for (int i = 0; i < 3; ++i) {
      if (!is_position(load<std::ptrdiff_t>(at + i * kPositionBytes), sizes[i])) return false;
    }
  }
  return true;
}

// A search of the indices from `index` on, in a view that is not empty.
struct IndexSearch {
  // Whether the policy accepts all along the first `axes` axes. If not, `index` is left at the
  // first that it rejects.
  PLUCK_ALWAYS_INLINE bool accepts(int axes, Isa isa, std::ptrdiff_t limit, IndexPolicy policy,
                                   IndexValidity& validity) {
    // Operand 1 is the row-major position. An axis that only repeats its first entries is left
    // out, so a huge broadcast view is judged at once.
    LoopNest nest;
    for (std::ptrdiff_t inner = 1; axes-- > 0; inner *= indices.shape()[axes]) {
      const std::ptrdiff_t step = step_of(indices, axes);
      if (step != 0) add_loop(nest, {indices.shape()[axes], {step, inner}});
    }
    const std::ptrdiff_t width = width_of(indices);
    const std::ptrdiff_t step = nest[0].step[0];
    IndexRange range{0, positions_held(indices, static_cast<std::size_t>(width), limit)};
    bool may_wrap = policy.wrap_negative &&
                    ((kBuiltIndices & ~kSignedIntegers) == 0 || is_signed_integer(indices.dtype()));
    for (Walk walk(nest); walk.next_line();) {
      const Byte* const line = index + walk.offset(0);
      const std::ptrdiff_t count = walk.columns();
      for (std::ptrdiff_t done = 0;;) {
        if (!kPreferSize && step == width && contiguous_within(line, count, width, range, isa))
          break;
        done = first_outside(line, step, done, count, width, range);
        if (done == count) break;
        if (!std::exchange(may_wrap, false)) {
          validity = IndexValidity::out_of_range;
          index = line + done * step;
          position = walk.offset(1) + done * nest[0].step[1];
          return policy.out_of_range == OutOfRange::skip ||
                 (policy.out_of_range == OutOfRange::clamp && limit != 0);
        }
        if (validity == IndexValidity::in_range) validity = IndexValidity::negative;
        range = {-static_cast<std::ptrdiff_t>(range.size), 2 * range.size};
      }
    }
    return true;
  }

  const TensorView& indices;
  const Byte* index;
  // The row-major position of the rejected one, along those axes.
  std::ptrdiff_t position;
};

}  // namespace

PLUCK_NOINLINE void add_loop(LoopNest& nest, const Loop& loop) { nest.add_outer(loop); }

bool reject_index(Call& call, const TensorView& indices, const Byte* index, std::ptrdiff_t limit,
                  std::ptrdiff_t position, Name name) {
  call.fail(Error::index_out_of_range, name, load_saturated(index, indices.dtype()), limit);
  Failure& failure = Access::failure(call.context());
  if (kHasWidth<8, kBuiltIndices> && width_of(indices) == 8) {
    failure.value = load<std::int64_t>(index);
    failure.value_is_unsigned = indices.dtype() == Dtype::u64 && failure.value < 0;
  } else if ((kBuiltIndices & PLUCK_BUILD_U32) != 0 && indices.dtype() == Dtype::u32) {
    failure.value = load<std::uint32_t>(index);
  }
  failure.position = position;
  return false;
}

bool are_positions(const KernelContext& ctx, const TensorView& indices, std::ptrdiff_t even,
                   std::ptrdiff_t odd) {
  if (!indices.is_dense() || even == 0 || odd == 0) return false;
  bool all = false;
  with_width<kBuiltIndices>(width_of(indices), [&](auto bits) PLUCK_INLINE_LAMBDA {
    using Bits = decltype(bits);
    const auto even_most = static_cast<Bits>(positions_held(indices, sizeof bits, even) - 1);
    const auto odd_most = static_cast<Bits>(positions_held(indices, sizeof bits, odd) - 1);
    if constexpr (sizeof bits == 8) {
      if (even == odd) {
        const auto most = static_cast<std::uint32_t>(lesser<Bits>(even_most, UINT32_MAX));
        all = scan<std::uint32_t>(ctx, bytes_of(indices), 2 * indices.count(), most, 0);
        return;
      }
    }
    // Bytes that index a table of 256 need no look.
    all = (sizeof bits == 1 && (even_most & odd_most) == UINT8_MAX) ||
          scan(ctx, bytes_of(indices), indices.count(), even_most, odd_most);
  });
  return all;
}

bool check_each_index(Call& call, const TensorView& indices, std::ptrdiff_t limit,
                      IndexPolicy policy, IndexValidity& validity, Name name) {
  IndexSearch search{indices, bytes_of(indices), 0};
  return indices.count() == 0 ||
         search.accepts(indices.rank(), call.context().isa(), limit, policy, validity) ||
         reject_index(call, indices, search.index, limit, search.position, name);
}

bool check_each_tuple(Call& call, const TensorView& indices, const std::ptrdiff_t* sizes,
                      int length, IndexPolicy policy, IndexValidity& validity, Name name) {
  if (indices.count() == 0) return true;
  if (!kPreferSize && length == 3 && are_triples_of_positions(indices, sizes)) return true;

  const int last = indices.rank() - 1;
  const Byte* rejected = nullptr;
  std::ptrdiff_t position = PTRDIFF_MAX;
  for (int i = 0; i < length; ++i) {
    IndexSearch search{indices, bytes_of(indices) + i * step_of(indices, last), 0};
    if (!search.accepts(last, call.context().isa(), sizes[i], policy, validity) &&
        search.position * length + i < position) {
      rejected = search.index;
      position = search.position * length + i;
    }
  }
  return rejected == nullptr ||
         reject_index(call, indices, rejected, sizes[position % length], position, name);
}

}  // namespace pluck::detail
