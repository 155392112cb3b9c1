#include "kernels/indexing/index_check.h"

#include "kernels/common/flat_elements.h"
#include "kernels/common/loop_nest.h"
#include "kernels/indexing/loops/index_range.h"
#include "kernels/indexing/loops/index_values.h"
#include "platform/target.h"
#include "runtime/parallel.h"

namespace pluck::detail {
namespace {

// Whether dense 32- or 64-bit indices are all positions. False may also mean that this quickest
// test does not apply.
class WordCheck {
 public:
  PLUCK_ALWAYS_INLINE static bool passes(const KernelContext& ctx, const TensorView& indices,
                                         IndexLimits limits) {
    const auto width = static_cast<std::size_t>(width_of(indices));
    if (!indices.is_dense() || width < 4) return false;
    const std::uint32_t first = bound_of(limits.sizes[0]);
    WordBounds bounds{{first, first, first, first}};
    if (limits.length != 1) bound_tuples(limits, width, bounds);
    if (width == 8) bounds.bound[1] = bounds.bound[3] = 1;
    const std::ptrdiff_t words = indices.count() * static_cast<std::ptrdiff_t>(width / 4);
    if (PLUCK_MICROCONTROLLER || !worth_splitting(ctx, words / 4, 16)) {
      return words_below(bytes_of(indices), words, bounds, ctx.isa());
    }
    WordCheck check(bytes_of(indices), words, bounds, ctx.isa());
    parallel_for<&WordCheck::run>(ctx, check, (words + 3) / 4, 16);
    bool all = true;
    for (const bool failed : check.failed_) all = all && !failed;
    return all;
  }

 private:
  WordCheck(const Byte* words, std::ptrdiff_t count, const WordBounds& bounds, Isa isa)
      : words_(words), count_(count), bounds_(bounds), isa_(isa) {}

  // Pairs get a bound for each component, and longer tuples the least of their limits.
  static void bound_tuples(IndexLimits limits, std::size_t width, WordBounds& bounds) {
    if (limits.length == 2) {
      bounds.bound[width / 4] = bounds.bound[3] = bound_of(limits.sizes[1]);
      return;
    }
    std::uint32_t least = INT32_MAX;
    for (int i = 0; i < limits.length; ++i) least = lesser(least, bound_of(limits.sizes[i]));
    bounds = {{least, least, least, least}};
  }

  // A negative word must never pass.
  static std::uint32_t bound_of(std::ptrdiff_t limit) {
    return static_cast<std::uint32_t>(lesser<std::ptrdiff_t>(limit, INT32_MAX));
  }

  // Items are groups of four words, so that every chunk starts at the first bound.
  void run(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
    failed_[chunk] =
        !words_below(words_ + 16 * begin, lesser(4 * end, count_) - 4 * begin, bounds_, isa_);
  }

  const Byte* words_;
  std::ptrdiff_t count_;
  const WordBounds& bounds_;
  Isa isa_;
  bool failed_[kMaxChunks] = {};
};

// Loops over the tuples. An axis that only repeats its first entries is left out, so a huge
// broadcast view is judged at once.
void loop_over_tuples(const TensorView& indices, int length, LoopNest& nest) {
  for (int axis = indices.rank() - (length > 1 ? 2 : 1); axis >= 0; --axis) {
    const std::ptrdiff_t step = step_of(indices, axis);
    if (step != 0) nest.add_outer({indices.shape()[axis], {step}});
  }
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

PLUCK_ALWAYS_INLINE bool all_within(const KernelContext& ctx, const TensorView& indices,
                                    const LoopNest& nest, IndexLimits limits, bool wrap) {
  for (int component = 0; component < limits.length; ++component) {
    if (limits.sizes[component] == 0) return false;
    const IndexRange range = range_of(indices, limits.sizes[component], wrap);
    const Byte* const first =
        bytes_of(indices) + component * axis_step(indices, greater(indices.rank() - 1, 0));
    for (Walk walk(nest); walk.next_line();) {
      if (!indices_within(first + walk.offset(0), nest[0].step[0], walk.columns(),
                          width_of(indices), range, ctx.isa())) {
        return false;
      }
    }
  }
  return true;
}

// What the fast tests say, once the word check has not passed.
[[maybe_unused]] PLUCK_NOINLINE Survey survey_of(const KernelContext& ctx,
                                                 const TensorView& indices, IndexLimits limits,
                                                 bool wrap) {
  LoopNest nest;
  loop_over_tuples(indices, limits.length, nest);
  // A word check that was exact has already found a negative or worse.
  const bool is_unclean = indices.is_dense() && width_of(indices) >= 4 && limits.length == 1 &&
                          limits.sizes[0] < INT32_MAX;
  // A loop, so that the test and its frame exist once.
  for (int wraps = is_unclean ? 1 : 0; wraps <= (wrap ? 1 : 0); ++wraps) {
    if (all_within(ctx, indices, nest, limits, wraps != 0)) {
      return wraps != 0 ? Survey::wrapped : Survey::clean;
    }
  }
  return Survey::strays;
}

// Looks at each index in turn. It is slow, and serves refusals and the size-first build.
PLUCK_NOINLINE bool judge_each(Call& call, const TensorView& indices, IndexLimits limits,
                               IndexPolicy policy, Name name) {
  for (std::ptrdiff_t position = 0; position < indices.count();) {
    const Byte* const index = bytes_of(indices) + offset_of_index(indices, position);
    const int component = static_cast<int>(position % limits.length);
    const std::ptrdiff_t limit = limits.sizes[component];
    if (resolve_index(load_saturated(index, indices.dtype()), limit, policy) < 0) {
      return refuse_index(call, indices, index, limit, position, name);
    }
    // The components of a tuple have limits of their own, even if they are one broadcast element.
    position = component + 1 < limits.length ? position + 1 : next_distinct(indices, position);
  }
  return true;
}

[[maybe_unused]] bool has_empty_axis(IndexLimits limits) {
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

bool check_indices(Call& call, const TensorView& indices, IndexLimits limits, IndexPolicy policy,
                   Survey& survey, Name name) {
  if constexpr (kPreferSize) {
    survey = Survey::strays;
  } else {
    if (indices.count() == 0 || WordCheck::passes(call.context(), indices, limits)) return true;
    const Survey found = survey_of(call.context(), indices, limits, policy.wrap_negative);
    survey = greater(survey, found);
    if (found != Survey::strays) return true;
    if (policy.out_of_range == OutOfRange::clamp && !has_empty_axis(limits)) return true;
  }
  return policy.out_of_range == OutOfRange::skip || judge_each(call, indices, limits, policy, name);
}

}  // namespace pluck::detail
