#include "kernels/indexing/tally.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/split_moves.h"
#include "kernels/indexing/index_lines.h"
#include "kernels/indexing/loops/index_values.h"
#include "kernels/layout/strided_copy.h"

namespace pluck::detail {
namespace {

// Decodes indices to offsets in bytes along `axis` of `out`.
IndexCoding coding_for(const TensorView& indices, IndexPolicy policy, Survey survey,
                       const Tensor& out, int axis) {
  return {indices.dtype(), policy, survey == Survey::strays, out.shape()[axis], step_of(out, axis)};
}

struct Marking {
  PLUCK_ALWAYS_INLINE void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    lines.for_each_tile(begin, end, [&](const Byte* indices, Byte* out, std::ptrdiff_t count) {
      std::ptrdiff_t offsets[kLineTile];
      decode_indices(coding, indices, lines.index_step(), count, offsets);
      const std::ptrdiff_t step = lines.output_step();
      with_width(width, [&](auto bits) PLUCK_INLINE_LAMBDA {
        const auto value = load<decltype(bits)>(on);
        for (std::ptrdiff_t i = 0; i < count; ++i) {
          if (offsets[i] != kSkipped) store(out + i * step + offsets[i], value);
        }
      });
    });
  }

  IndexLines lines;
  IndexCoding coding;
  const Byte* on;
  std::ptrdiff_t width;
};

// Apart from the fill, so that their frames do not add up.
PLUCK_NOINLINE void mark(const KernelContext& ctx, const TensorView& indices, IndexPolicy policy,
                         Survey survey, const Byte* on, int axis, const Tensor& out) {
  const Marking job = {IndexLines(indices, indices.rank(), out, axis),
                       coding_for(indices, policy, survey, out, axis), on, width_of(out)};
  split_moves<&Marking::run>(ctx, job, indices.count(), 64);
}

template <class Count>
PLUCK_ALWAYS_INLINE void add_to(Byte* counter, Count weight) {
  store(counter, static_cast<Count>(load<Count>(counter) + weight));
}

// For contiguous indices that are all positions, and contiguous counts.
template <class Index, class Count>
PLUCK_NOINLINE void count_positions(const Byte* indices, std::ptrdiff_t count, Byte* counts) {
  const auto add = [&]() PLUCK_INLINE_LAMBDA {
    add_to(counts + static_cast<std::size_t>(load<Index>(indices)) * sizeof(Count), Count{1});
    indices += sizeof(Index);
  };
  for (; count >= 4; count -= 4) add(), add(), add(), add();
  PLUCK_NO_UNROLL
  for (; count > 0; --count) add();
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
PLUCK_ALWAYS_INLINE void count_line(const IndexCoding& coding, const Byte* indices,
                                    const Loop& line, Byte* counts, Count weight) {
  for (std::ptrdiff_t done = 0, count = 0; done < line.size; done += count) {
    std::ptrdiff_t offsets[kLineTile];
    count = lesser(line.size - done, kLineTile);
    decode_indices(coding, indices + done * line.step[0], line.step[0], count, offsets);
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      if (offsets[i] != kSkipped) add_to(counts + offsets[i], weight);
    }
  }
}

// Threads would need a copy of the counts each, so this runs on one.
PLUCK_NOINLINE void add_counts(const TensorView& indices, const IndexCoding& coding, bool is_clean,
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
  const bool is_plain =
      is_clean && weight == 1 && counts.is_dense() && nest[0].step[0] == width_of(indices);
  for (Walk walk(nest); walk.next_line();) {
    const Byte* const line = bytes_of(indices) + walk.offset(0);
    with_width<kBuiltIndices>(width_of(counts), [&](auto bits) PLUCK_INLINE_LAMBDA {
      using Count = decltype(bits);
      if constexpr (!kPreferSize && sizeof(Count) > 1) {
        if (!coding.has_strays) {
          return with_width<kBuiltIndices>(width_of(indices), [&](auto index) PLUCK_INLINE_LAMBDA {
            using Index = decltype(index);
            // An index in range lies in the low word.
            using Low =
                std::conditional_t<sizeof(Index) <= sizeof(std::size_t), Index, std::size_t>;
            if (is_plain) {
              return count_positions<Index, Count>(line, nest[0].size, bytes_of(counts));
            }
            count_in_range<Low>(coding, line, nest[0], bytes_of(counts),
                                static_cast<Count>(weight));
          });
        }
      }
      count_line(coding, line, nest[0], bytes_of(counts), static_cast<Count>(weight));
    });
  }
}

}  // namespace

void write_one_hot(const KernelContext& ctx, const TensorView& indices, IndexPolicy policy,
                   Survey survey, const TensorView& values, int axis, const Tensor& out) {
  fill_view(ctx, out, bytes_of(values));
  mark(ctx, indices, policy, survey, bytes_of(values) + step_of(values, 0), axis, out);
}

void count_indices(const KernelContext& ctx, const TensorView& indices, IndexPolicy policy,
                   Survey survey, const Tensor& counts) {
  static constexpr std::uint64_t kZero = 0;
  fill_view(ctx, counts, reinterpret_cast<const Byte*>(&kZero));
  if (indices.count() == 0) return;
  add_counts(indices, coding_for(indices, policy, survey, counts, 0), survey == Survey::clean,
             counts);
}

}  // namespace pluck::detail
