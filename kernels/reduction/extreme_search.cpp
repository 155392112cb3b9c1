#include "kernels/reduction/extreme_search.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/reduce.h"
#include "kernels/common/strided_pointer.h"
#include "kernels/reduction/reduction_tuning.h"
#include "runtime/parallel.h"

namespace pluck::detail {
namespace {

void write_indices(const ExtremeLines& lines, StridedPointer out, std::ptrdiff_t width) {
  const std::ptrdiff_t* const end = lines.positions + lines.count;
  with_width<kBuiltIndices>(width, [&](auto bits) {
    for (const std::ptrdiff_t* position = lines.positions; position != end; ++position) {
      out.put(static_cast<decltype(bits)>(*position));
    }
  });
}

void write_values(const ExtremeLines lines, StridedPointer out, std::ptrdiff_t width) {
  with_width(width, [&](auto bits) {
    for (std::ptrdiff_t i = 0; i < lines.count; ++i) {
      const auto position = load<std::ptrdiff_t>(lines.positions + i);
      out.put(load<decltype(bits)>(lines.data + i * lines.line_step + position * lines.step));
    }
  });
}

ExtremeRule rule_of(const KernelContext& ctx, const ExtremeSearch& search) {
  return {search.data.dtype(), search.order, search.last, ctx.isa()};
}

// A result for each line. Positions go straight to indices that are dense and as wide, and
// otherwise through a tile on the stack. Its parts are not inlined, so that their frames do not
// add up on the deepest path.
class LineSearch {
 public:
  PLUCK_NOINLINE LineSearch(const ExtremeSearch& search, ExtremeRule rule, const LineBlock& block)
      : search_(search),
        rule_(rule),
        is_direct_(!kPreferSize && search.values == nullptr &&
                   block.across.step[1] == kPositionBytes &&
                   width_of(*search.indices) == kPositionBytes),
        batch_(is_direct_ ? block.across.size
                          : lesser(block.across.size, tuning::kExtremeTileLines)),
        loop_(choose_extreme_loop(first_batch(block, nullptr))) {}

  void operator()(const LineBlock& block) const {
    if (!kPreferSize && is_direct_) return search_directly(block);
    search_through_tile(block);
  }

 private:
  ExtremeLines first_batch(const LineBlock& block, std::ptrdiff_t* positions) const {
    const std::ptrdiff_t count = lesser(batch_, block.across.size);
    return {block.data, count, block.across.step[0], block.along.size, block.along.step[0],
            positions,  rule_};
  }

  // The last tile, or a thread's share, may have fewer lines than the chosen loop needs.
  void find(const ExtremeLines& lines) const {
    (!kPreferSize && lines.count != batch_ ? choose_extreme_loop(lines) : loop_)(lines);
  }

  PLUCK_NOINLINE void search_directly(const LineBlock& block) const {
    find(first_batch(block, reinterpret_cast<std::ptrdiff_t*>(block.out[0])));
  }

  PLUCK_NOINLINE void search_through_tile(const LineBlock& block) const {
    std::ptrdiff_t tile[tuning::kExtremeTileLines];
    ExtremeLines lines = first_batch(block, tile);
    const Loop& across = block.across;
    for (std::ptrdiff_t done = 0; done < across.size; done += lines.count) {
      // Vectors would sooner repeat some lines than take a short tile.
      if (PLUCK_HAS_VECTORS) done = lesser(done, across.size - lines.count);
      lines.count = lesser(lines.count, across.size - done);
      lines.data = block.data + done * across.step[0];
      find(lines);
      if (search_.indices != nullptr) {
        write_indices(lines, StridedPointer{address_of(block.out[0]), across.step[1]}.after(done),
                      width_of(*search_.indices));
      }
      if (search_.values != nullptr) {
        write_values(lines, StridedPointer{address_of(block.out[1]), across.step[2]}.after(done),
                     width_of(*search_.values));
      }
    }
  }

  const ExtremeSearch& search_;
  ExtremeRule rule_;
  bool is_direct_;
  // The lines that `loop_` was chosen for.
  std::ptrdiff_t batch_;
  ExtremeLoop loop_;
};

// Not inlined, like `search_whole`, so that the stack holds one plan at a time.
PLUCK_NOINLINE void search_lines(const KernelContext& ctx, const ExtremeSearch& search) {
  const Reduction lines(search.data, search.axis, search.indices, search.values);
  const std::ptrdiff_t scan = cost_of(lines.block().along.size, width_of(search.data));
  lines.run(ctx, tuning::kSplitsExtremeLines ? tuning::kExtremeLineCost + scan : Reduction::kSerial,
            LineSearch(search, rule_of(ctx, search), lines.block()));
}

struct Winner {
  const Byte* element;
  std::ptrdiff_t index;
};

Winner winner_of(const Byte* first, std::ptrdiff_t length, std::ptrdiff_t step, ExtremeRule rule) {
  std::ptrdiff_t position = 0;
  find_extremes({first, 1, 0, length, step, &position, rule});
  return {first + position * step, position};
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

// From a row-major index that leaves out the broadcast axes to one that has the first or the last
// position of each.
std::ptrdiff_t with_broadcast_axes(const TensorView& data, std::ptrdiff_t index, bool last) {
  std::size_t inner = 1;
  for (int axis = data.rank() - 1; axis >= 0; --axis) {
    const auto size = static_cast<std::size_t>(data.shape()[axis]);
    if (step_of(data, axis) == 0) {
      const std::size_t outer = static_cast<std::size_t>(index) / inner + (last ? 1 : 0);
      index += static_cast<std::ptrdiff_t>(outer * (size - 1) * inner);
    }
    inner *= size;
  }
  return index;
}

// The winner of a whole tensor, from those of its evenly spaced runs. All along a broadcast axis
// ties, so one position of it is searched.
Winner search_runs(const KernelContext& ctx, const TensorView& data, ExtremeRule rule) {
  AxisSet broadcast = 0;
  for (int axis = 0; axis < data.rank(); ++axis) {
    if (step_of(data, axis) == 0) broadcast |= AxisSet{1} << axis;
  }
  constexpr bool kSplits = tuning::kSplitsOneExtreme;
  Winner winners[kSplits ? kMaxChunks : 1] = {};
  const auto search_run = [&winners, rule](const LineBlock& run) {
    const Winner own = winner_of(run.data, run.across.size, run.across.step[0], rule);
    challenge(winners[run.chunk], {own.element, run.index + own.index}, rule);
  };
  const Reduction elements(data, Reduction::kEachElement, nullptr, nullptr, broadcast);
  const int chunks = elements.run(ctx, kSplits ? width_of(data) : Reduction::kSerial, search_run);
  Winner& best = winners[0];
  for (int chunk = 1; chunk < chunks; ++chunk) challenge(best, winners[chunk], rule);
  return {best.element, with_broadcast_axes(data, best.index, rule.last)};
}

// One result. Threads can share even one line, since its parts have winners of their own.
PLUCK_NOINLINE void search_whole(const KernelContext& ctx, const ExtremeSearch& search) {
  const TensorView& data = search.data;
  const ExtremeRule rule = rule_of(ctx, search);
  const std::ptrdiff_t width = width_of(data);
  const bool splits = tuning::kSplitsOneExtreme && worth_splitting(ctx, data.count(), width);
  const bool is_one_run = !kPreferSize && data.is_dense() && !splits;
  const Winner best = is_one_run ? winner_of(bytes_of(data), data.count(), width, rule)
                                 : search_runs(ctx, data, rule);
  if (search.indices != nullptr) {
    store_index(bytes_of(*search.indices), width_of(*search.indices), best.index);
  }
  if (search.values != nullptr) copy_element(bytes_of(*search.values), best.element, width);
}

}  // namespace

void search_extremes(const KernelContext& ctx, const ExtremeSearch& search) {
  const Tensor& out = search.indices != nullptr ? *search.indices : *search.values;
  if (out.count() > 1) return search_lines(ctx, search);
  search_whole(ctx, search);
}

}  // namespace pluck::detail
