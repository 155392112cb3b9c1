#include "kernels/indexing/index_check.h"

#include "kernels/common/loop_nest.h"
#include "kernels/common/split_moves.h"
#include "kernels/indexing/indexing_tuning.h"
#include "kernels/indexing/loops/index_range.h"

namespace pluck::detail {
namespace {

// Pairs get a bound for each component, and longer tuples the least of their limits.
WordBounds word_bounds(IndexLimits limits, std::ptrdiff_t width) {
  // A negative word must never pass.
  const auto bound = [&](int component) {
    return static_cast<std::uint32_t>(lesser<std::ptrdiff_t>(limits.sizes[component], INT32_MAX));
  };
  std::uint32_t even = bound(0);
  std::uint32_t odd = bound(limits.length - 1);
  for (int i = 1; i < limits.length - 1; ++i) even = odd = lesser(lesser(even, odd), bound(i));
  return width == 4 ? WordBounds{{even, odd, even, odd}} : WordBounds{{even, 1, odd, 1}};
}

// The quickest test, for dense indices of 32 or 64 bits. False may mean that it cannot tell.
bool words_are_positions(const KernelContext& ctx, const TensorView& indices, IndexLimits limits) {
  struct Scan {
    // Items are groups of four words, so that every chunk starts at the first bound.
    void run(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) const {
      failed[chunk] =
          !words_below(first + 16 * begin, lesser(4 * end, words) - 4 * begin, bounds, isa);
    }
    const Byte* first;
    std::ptrdiff_t words;
    WordBounds bounds;
    Isa isa;
    bool* failed;
  };
  bool failed[kSplitsMoves ? kMaxChunks : 1] = {};
  const std::ptrdiff_t words = indices.count() * (width_of(indices) / 4);
  const Scan scan{bytes_of(indices), words, word_bounds(limits, width_of(indices)), ctx.isa(),
                  failed};
  split_moves<&Scan::run>(ctx, scan, (words + 3) / 4, 16);
  bool any = false;
  for (const bool chunk_failed : failed) any |= chunk_failed;
  return !any;
}

// Loops over the tuples. Operand 0 is their address, and operand 1 their row-major position. An
// axis that only repeats its first entries is left out, so a huge broadcast view is judged at once.
void loop_over_tuples(const TensorView& indices, int length, LoopNest& nest) {
  std::ptrdiff_t positions = length;
  for (int axis = indices.rank() - (length > 1 ? 2 : 1); axis >= 0; --axis) {
    const std::ptrdiff_t step = step_of(indices, axis);
    if (step != 0) nest.add_outer({indices.shape()[axis], {step, positions}});
    positions *= indices.shape()[axis];
  }
}

const Byte* first_of_component(const TensorView& indices, int component) {
  return bytes_of(indices) + component * axis_step(indices, greater(indices.rank() - 1, 0));
}

// The values of `indices`' dtype that lie in [-wrap, limit), where `limit` is positive.
IndexRange range_of(const TensorView& indices, std::ptrdiff_t limit, bool wrap) {
  const int is_signed = is_signed_integer(indices.dtype()) ? 1 : 0;
  const auto width = static_cast<std::size_t>(width_of(indices));
  const std::size_t largest =
      SIZE_MAX >> (8 * (sizeof largest - lesser(width, sizeof largest))) >> is_signed;
  const std::size_t high = lesser(static_cast<std::size_t>(limit - 1), largest);
  const std::size_t negatives = wrap && is_signed != 0 ? high + 1 : 0;
  return {0 - std::uint64_t{negatives}, high + negatives};
}

[[maybe_unused]] bool all_within(const KernelContext& ctx, const TensorView& indices,
                                 const LoopNest& nest, IndexLimits limits, bool wrap) {
  for (int component = 0; component < limits.length; ++component) {
    if (limits.sizes[component] == 0) return false;
    const IndexRange range = range_of(indices, limits.sizes[component], wrap);
    const Byte* const first = first_of_component(indices, component);
    for (Walk walk(nest); walk.next_line();) {
      if (!indices_within(first + walk.offset(0), nest[0].step[0], walk.columns(),
                          width_of(indices), range, ctx.isa())) {
        return false;
      }
    }
  }
  return true;
}

// Looks at each index in turn. It is slow, and serves refusals and the size-first build.
PLUCK_NOINLINE bool check_each(Call& call, const TensorView& indices, const LoopNest& nest,
                               IndexLimits limits, IndexPolicy policy, Name name) {
  for (Walk walk(nest); walk.next_line();) {
    for (std::ptrdiff_t i = 0; i < walk.columns(); ++i) {
      for (int component = 0; component < limits.length; ++component) {
        const Byte* const index =
            first_of_component(indices, component) + walk.offset(0) + i * nest[0].step[0];
        const std::ptrdiff_t limit = limits.sizes[component];
        if (resolve_index(load_saturated(index, indices.dtype()), limit, policy) < 0) {
          return refuse_index(call, indices, index, limit,
                              walk.offset(1) + i * nest[0].step[1] + component, name);
        }
      }
    }
  }
  return true;
}

bool has_empty_axis(IndexLimits limits) {
  for (int component = 0; component < limits.length; ++component) {
    if (limits.sizes[component] == 0) return true;
  }
  return false;
}

}  // namespace

bool refuse_index(Call& call, const TensorView& indices, const Byte* index, std::ptrdiff_t limit,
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

bool are_few_positions(const TensorView& indices, std::ptrdiff_t limit) {
  if (!indices.is_dense() || indices.count() > tuning::kFewIndices) return false;
  bool all = true;
  with_index_type(indices.dtype(), [&](auto type) {
    const Byte* const first = bytes_of(indices);
    for (std::size_t offset = static_cast<std::size_t>(indices.count()) * sizeof type;
         offset != 0;) {
      offset -= sizeof type;
      if (PLUCK_UNLIKELY(!is_position(load_saturated<decltype(type)>(first + offset), limit))) {
        all = false;
        return;
      }
    }
  });
  return all;
}

bool check_indices(Call& call, const TensorView& indices, IndexLimits limits, IndexPolicy policy,
                   IndexValidity& validity, Name name) {
  if (indices.count() == 0) return true;
  const bool scans_words = !kPreferSize && indices.is_dense() && width_of(indices) >= 4;
  if (scans_words && words_are_positions(call.context(), indices, limits)) return true;
  const bool is_flat = !kPreferSize && !scans_words && indices.is_dense() && limits.length == 1 &&
                       limits.sizes[0] > 0;
  if (is_flat &&
      indices_within(bytes_of(indices), width_of(indices), indices.count(), width_of(indices),
                     range_of(indices, limits.sizes[0], false), call.context().isa()))
    return true;
  LoopNest nest;
  loop_over_tuples(indices, limits.length, nest);
  if constexpr (!kPreferSize) {
    const bool scan_was_exact =
        is_flat || (scans_words && limits.length == 1 && limits.sizes[0] < INT32_MAX);
    if (!scan_was_exact && all_within(call.context(), indices, nest, limits, false)) return true;
    if (policy.wrap_negative && all_within(call.context(), indices, nest, limits, true)) {
      validity = greater(validity, IndexValidity::negative);
      return true;
    }
  }
  validity = IndexValidity::out_of_range;
  return policy.out_of_range == OutOfRange::skip ||
         (!kPreferSize && policy.out_of_range == OutOfRange::clamp && !has_empty_axis(limits)) ||
         check_each(call, indices, nest, limits, policy, name);
}

}  // namespace pluck::detail
