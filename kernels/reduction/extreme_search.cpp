// SPDX-License-Identifier: Apache-2.0
#include "kernels/reduction/extreme_search.h"

#include "kernels/common/reduce.h"
#include "kernels/common/tuning.h"
#include "runtime/parallel.h"

namespace pluck::detail {
namespace {

// Out of line, so that its frame is not also that of its callers.
PLUCK_NOINLINE void search_block(const ExtremeSearch& search, const LineBlock& block,
                                 std::ptrdiff_t result_width) {
  const Loop &along = block.along, &across = block.across;
  const ExtremeLines lines{block.data,   across.size, across.step[0], along.size,    along.step[0],
                           block.out[0], search.rule, result_width,   across.step[1]};
  search.choose(lines)(lines);
}

std::ptrdiff_t line_cost(const ExtremeSearch& search) {
  if (!tuning::kSplitsExtremeLines) return Reduction::kSerial;
  return tuning::kExtremeLineCost +
         cost_of(axis_size(search.data, search.axis), width_of(search.data));
}

// `later` comes after `best`, if there is one, in row-major order.
void challenge(Winner& best, Winner later, ExtremeRule rule) {
  if (best.element != nullptr) {
    const AnyKey best_key = key_at(best.element, rule.dtype, rule.order);
    const AnyKey key = key_at(later.element, rule.dtype, rule.order);
    if (key < best_key || (key == best_key && !rule.last)) return;
  }
  best = later;
}

// The winner of a whole tensor, from those of its evenly spaced runs. All along a broadcast axis
// ties, so only one position of it is searched, and the elements are numbered without it.
struct WholeSearch {
  PLUCK_COLD void search_range(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
    const TensorView& data = search.data;
    while (begin != end) {
      Winner first{bytes_of(data), 0};
      // The run goes on through the inner axes that continue one another, which span `span`.
      std::size_t length = 1, span = 1, step = 0, index_step = 0, inner = 1;
      auto rest = static_cast<std::size_t>(begin);
      for (int axis = data.rank(); axis-- > 0;) {
        const auto size = static_cast<std::size_t>(data.shape()[axis]);
        const auto axis_step = static_cast<std::size_t>(step_of(data, axis));
        std::size_t position = search.rule.last ? size - 1 : 0;
        if (axis_step != 0) {
          position = rest % size;
          rest /= size;
          if (span == 1) step = axis_step, index_step = inner;
          if (axis_step == step * span && inner == index_step * span) {
            length += (size - 1 - position) * span;
            span *= size;
          }
        }
        first.element += static_cast<std::ptrdiff_t>(position * axis_step);
        first.index += position * inner;
        inner *= size;
      }
      std::size_t position = 0;
      const ExtremeLines run{first.element,
                             1,
                             0,
                             lesser(static_cast<std::ptrdiff_t>(length), end - begin),
                             static_cast<std::ptrdiff_t>(step),
                             &position,
                             search.rule};
      search.choose(run)(run);
      challenge(winners[chunk],
                {first.element + static_cast<std::ptrdiff_t>(position * step),
                 first.index + position * index_step},
                search.rule);
      begin += run.length;
    }
  }

  const ExtremeSearch& search;
  Winner winners[tuning::kSplitsOneExtreme ? kMaxChunks : 1] = {};
};

}  // namespace

template <bool kTriesOneBlock>
void search_lines(const KernelContext& ctx, const ExtremeSearch& search, const Tensor& indices) {
  Reduction{search.data, search.axis, &indices}.run<kTriesOneBlock>(
      ctx, line_cost(search),
      [&](const LineBlock& block) { search_block(search, block, width_of(indices)); });
}

template void search_lines<false>(const KernelContext&, const ExtremeSearch&, const Tensor&);
template void search_lines<true>(const KernelContext&, const ExtremeSearch&, const Tensor&);

void search_lines(const KernelContext& ctx, const ExtremeSearch& search, const Tensor& values,
                  const Tensor* indices) {
  const std::ptrdiff_t width = width_of(values);
  const auto kernel = [&](const LineBlock& block) {
    search_block(search, block, indices != nullptr ? width_of(*indices) : -width);
    const Loop& across = block.across;
    for (std::ptrdiff_t line = 0; indices != nullptr && line < across.size; ++line) {
      const std::ptrdiff_t at =
          load_index(block.out[0] + line * across.step[1], width_of(*indices));
      copy_element(block.out[1] + line * across.step[2],
                   block.data + line * across.step[0] + at * block.along.step[0], width);
    }
  };
  Reduction{search.data, search.axis, indices != nullptr ? indices : &values,
            indices != nullptr ? &values : nullptr}
      .run(ctx, line_cost(search), kernel);
}

// Threads can share even one line, since its parts have winners of their own.
Winner search_whole([[maybe_unused]] const KernelContext& ctx, const ExtremeSearch& search) {
  const TensorView& data = search.data;
  std::ptrdiff_t count = 1;
  for (int axis = data.rank(); axis-- > 0;) {
    if (Access::strides(data)[axis] != 0) count *= data.shape()[axis];
  }
  WholeSearch whole{search};
  Winner& best = whole.winners[0];
  if constexpr (tuning::kSplitsOneExtreme) {
    const int chunks = parallel_for<&WholeSearch::search_range>(ctx, whole, count, width_of(data));
    for (int chunk = 1; chunk < chunks; ++chunk) challenge(best, whole.winners[chunk], search.rule);
  } else {
    whole.search_range(0, 0, count);
  }
  return best;
}

}  // namespace pluck::detail
