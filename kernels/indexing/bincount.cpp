#include "kernels/indexing/bincount.h"

#include <pluck/encode.h>

#include "kernels/common/element_bits.h"
#include "kernels/common/loop_nest.h"
#include "kernels/indexing/indexing_tuning.h"
#include "kernels/indexing/loops/encode_loops.h"
#include "kernels/indexing/loops/index_decode.h"
#include "kernels/layout/strided_copy.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& indices, std::ptrdiff_t size,
                            IndexPolicy policy) {
  return call.input(indices, kIndices, "indices") && check_policy(call, policy) &&
         (size >= 0 || call.fail(Error::invalid_argument, "size", size));
}

template <class Count>
void add_to(Byte* counter, Count weight) {
  store(counter, static_cast<Count>(load<Count>(counter) + weight));
}

// For any line of indices that are all in range. Unsigned ones are read as signed too, and wrap by
// their modulus.
template <class Index, class Count>
PLUCK_NOINLINE void count_in_range(const IndexCoding& coding, const Byte* indices, const Loop& line,
                                   Byte* counts, Count weight) {
  const std::ptrdiff_t modulus =
      static_cast<std::ptrdiff_t>(std::size_t{static_cast<Index>(-1)} + 1);
  const std::ptrdiff_t wrap = is_signed_integer(coding.dtype) ? coding.limit : modulus;
  const std::ptrdiff_t stride = coding.stride;
  const std::ptrdiff_t step = line.step[0];
  for (std::ptrdiff_t count = line.size;; indices += step) {
    add_to(counts + wrap_index(load<std::make_signed_t<Index>>(indices), wrap) * stride, weight);
    if (--count == 0) return;
  }
}

template <class Count>
void count_through_tiles(const IndexCoding& coding, const Byte* indices, const Loop& line,
                         Byte* counts, Count weight) {
  for (std::ptrdiff_t done = 0, count = 0; done < line.size; done += count) {
    std::ptrdiff_t offsets[tuning::kIndexTile];
    count = lesser(line.size - done, tuning::kIndexTile);
    decode_indices(coding, indices + done * line.step[0], line.step[0], count, offsets);
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      if (offsets[i] != kSkipped) add_to(counts + offsets[i], weight);
    }
  }
}

// Threads would need a copy of the counts each, so this runs on one.
PLUCK_NOINLINE void add_counts(const TensorView& indices, const IndexCoding& coding,
                               const Tensor& counts) {
  // Broadcast axes only multiply the counts.
  LoopNest nest;
  std::ptrdiff_t weight = 1;
  for (int axis = indices.rank() - 1; axis >= 0; --axis) {
    if (step_of(indices, axis) == 0) {
      weight *= indices.shape()[axis];
    } else {
      nest.add_outer({indices.shape()[axis], {step_of(indices, axis)}});
    }
  }
  for (Walk walk(nest); walk.next_line();) {
    const Byte* const line = bytes_of(indices) + walk.offset(0);
    with_width<kBuiltIndices>(width_of(counts), [&](auto bits) {
      using Count = decltype(bits);
      if constexpr (!kPreferSize && sizeof(Count) > 1) {
        if (coding.validity != IndexValidity::out_of_range) {
          return with_width<kBuiltIndices>(width_of(indices), [&](auto index) {
            using Index = decltype(index);
            // An index in range lies in the low word.
            using Low =
                std::conditional_t<sizeof(Index) <= sizeof(std::size_t), Index, std::size_t>;
            count_in_range<Low>(coding, line, nest[0], bytes_of(counts),
                                static_cast<Count>(weight));
          });
        }
      }
      count_through_tiles(coding, line, nest[0], bytes_of(counts), static_cast<Count>(weight));
    });
  }
}

}  // namespace

void bincount(const KernelContext& ctx, const TensorView& indices, IndexPolicy policy,
              IndexValidity validity, const Tensor& counts) {
  if (validity == IndexValidity::in_range && indices.is_dense() && counts.is_dense() &&
      with_widths<1, 2>(width_of(indices), width_of(counts), [&](auto index, auto count) {
        count_positions<decltype(index), decltype(count)>(
            bytes_of(indices), static_cast<std::size_t>(indices.count()), bytes_of(counts),
            static_cast<std::size_t>(counts.count()));
      })) {
    return;
  }
  static constexpr std::uint64_t kZero = 0;
  fill_view(ctx, counts, reinterpret_cast<const Byte*>(&kZero));
  if (indices.count() == 0) return;
  add_counts(indices,
             {indices.dtype(), validity, policy, false, counts.count(), step_of(counts, 0)},
             counts);
}

}  // namespace detail

using namespace detail;

Error bincount_out(KernelContext& ctx, const TensorView& indices, std::ptrdiff_t size,
                   Output counts, const IndexOptions& options) {
  Call call(ctx, "bincount");
  IndexValidity validity = IndexValidity::in_range;
  if (!plan(call, indices, size, options)) return call.finish();
  const Shape shape = list_of(size);
  if (call.index_output_dtype(*counts, indices.count(), "counts") &&
      call.place(*counts, shape, "counts") &&
      check_indices(call, indices, size, options, validity)) {
    set_shape(*counts, shape);
    if (size != 0) bincount(ctx, indices, options, validity, *counts);
  }
  return call.finish();
}

Shape bincount_shape(const TensorView& indices, std::ptrdiff_t size, const IndexOptions& options) {
  Query query;
  return query.answer(plan(query.call(), indices, size, options) ? list_of(size) : Shape());
}

ScratchSize bincount_scratch(const TensorView& indices, std::ptrdiff_t size,
                             const IndexOptions& options) {
  return no_scratch(bincount_shape(indices, size, options));
}

}  // namespace pluck
