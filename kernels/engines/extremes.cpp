#include "kernels/engines/extremes.h"

#include "kernels/engines/loop_nest.h"
#include "kernels/micro/element_bits.h"
#include "platform/target.h"
#include "runtime/parallel.h"

namespace pluck::detail {
namespace {

// Positions wait in a tile on the stack unless the indices are dense and of their type.
constexpr std::ptrdiff_t kTileLines = kPreferSize ? 1 : PLUCK_MICROCONTROLLER ? 32 : 256;
constexpr auto kPositionWidth = static_cast<std::ptrdiff_t>(sizeof(std::ptrdiff_t));

// What starting a line costs, in bytes scanned.
constexpr std::ptrdiff_t kLineCost = 64;

PLUCK_ALWAYS_INLINE ExtremeRule rule_of(const KernelContext& ctx, const ExtremeSearch& search) {
  return {search.data.dtype(), search.order, search.last, ctx.isa()};
}

// One result for each turn of a nest over the data, the indices and the values.
class LineSearch {
 public:
  PLUCK_ALWAYS_INLINE LineSearch(const ExtremeSearch& search, ExtremeRule rule)
      : search_(search), rule_(rule) {
    const TensorView& data = search.data;
    for (int axis = data.rank() - 1; axis >= 0; --axis) {
      if (axis == search.axis) continue;
      nest_.wrap({data.shape()[axis],
                  {step_of(data, axis), step_along(search.indices, axis),
                   step_along(search.values, axis)}});
    }
  }

  std::ptrdiff_t count() const { return nest_.count(); }

  void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    const TensorView& data = search_.data;
    const Loop& across = nest_[0];
    std::ptrdiff_t tile[kTileLines];
    ExtremeLines lines{
        nullptr, 0,    across.step[0], data.shape()[search_.axis], step_of(data, search_.axis),
        tile,    rule_};
    const bool is_direct = !kPreferSize && search_.values == nullptr &&
                           across.step[1] == kPositionWidth &&
                           width_of(*search_.indices) == kPositionWidth;
    for (Walk walk(nest_, begin, end); walk.next_line();) {
      for (std::ptrdiff_t done = 0; done < walk.columns(); done += lines.count) {
        const auto offset = [&](int operand) {
          return walk.offset(operand) + done * across.step[operand];
        };
        lines.data = bytes_of(data) + offset(0);
        if (is_direct) {
          lines.count = walk.columns();
          lines.positions =
              reinterpret_cast<std::ptrdiff_t*>(bytes_of(*search_.indices) + offset(1));
          find_extremes(lines);
          continue;
        }
        lines.count = tile_lines(walk.columns() - done);
        find_extremes(lines);
        if (search_.indices != nullptr) write_indices(lines, offset(1));
        if (search_.values != nullptr) write_values(lines, offset(2));
      }
    }
  }

 private:
  // Shares the last two tiles evenly, so that neither is too short for a vector.
  static std::ptrdiff_t tile_lines(std::ptrdiff_t left) {
    if constexpr (kTileLines == 1) return 1;
    return left <= kTileLines ? left : left < kTileLines * 3 / 2 ? kTileLines / 2 : kTileLines;
  }

  // The step of an output along an axis of the data.
  std::ptrdiff_t step_along(const Tensor* out, int axis) const {
    if (out == nullptr) return 0;
    return step_of(*out, axis > search_.axis ? axis + out->rank() - search_.data.rank() : axis);
  }

  PLUCK_ALWAYS_INLINE void write_indices(const ExtremeLines& lines, std::ptrdiff_t offset) const {
    Byte* const out = bytes_of(*search_.indices) + offset;
    const std::ptrdiff_t step = nest_[0].step[1];
    const std::ptrdiff_t count = kTileLines == 1 ? 1 : lines.count;
    const std::ptrdiff_t* const positions = lines.positions;
    with_width<kBuiltIndices>(width_of(*search_.indices), [&](auto bits) PLUCK_INLINE_LAMBDA {
      for (std::ptrdiff_t i = 0; i < count; ++i) {
        store(out + i * step, static_cast<decltype(bits)>(positions[i]));
      }
    });
  }

  PLUCK_ALWAYS_INLINE void write_values(const ExtremeLines lines, std::ptrdiff_t offset) const {
    Byte* const out = bytes_of(*search_.values) + offset;
    const std::ptrdiff_t step = nest_[0].step[2];
    const std::ptrdiff_t count = kTileLines == 1 ? 1 : lines.count;
    with_width(width_of(*search_.values), [&](auto bits) PLUCK_INLINE_LAMBDA {
      for (std::ptrdiff_t i = 0; i < count; ++i) {
        const Byte* const winner =
            lines.data + i * lines.line_step + lines.positions[i] * lines.step;
        store(out + i * step, load<decltype(bits)>(winner));
      }
    });
  }

  const ExtremeSearch& search_;
  ExtremeRule rule_;
  LoopNest nest_;
};

// One result for the whole tensor, from the winners of its lines. The nest's second operand is the
// row-major index.
class WholeSearch {
 public:
  PLUCK_ALWAYS_INLINE WholeSearch(const TensorView& data, ExtremeRule rule)
      : data_(bytes_of(data)), rule_(rule) {
    std::ptrdiff_t weight = 1;
    for (int axis = data.rank() - 1; axis >= 0; --axis) {
      const std::ptrdiff_t size = data.shape()[axis];
      const std::ptrdiff_t step = step_of(data, axis);
      // All along a broadcast axis ties, so only one end can win.
      if (step != 0) {
        nest_.wrap({size, {step, weight}});
      } else if (rule.last) {
        first_index_ += (size - 1) * weight;
      }
      weight *= size;
    }
  }

  std::ptrdiff_t count() const { return nest_.count(); }

  void run(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
    const Loop& line = nest_[0];
    Winner& best = winners_[chunk];
    best.element = nullptr;
    for (Walk walk(nest_, begin, end); walk.next_line();) {
      std::ptrdiff_t position = 0;
      const Byte* const first = data_ + walk.offset(0);
      find_extremes({first, 1, 0, walk.columns(), line.step[0], &position, rule_});
      challenge(best, {first + position * line.step[0], walk.offset(1) + position * line.step[1]});
    }
  }

  // Writes the best of what the chunks found.
  PLUCK_ALWAYS_INLINE void finish(int chunks, const ExtremeSearch& search) {
    Winner& best = winners_[0];
    for (int chunk = 1; chunk < chunks; ++chunk) challenge(best, winners_[chunk]);
    write_result(search, best.element, first_index_ + best.index);
  }

  static void write_result(const ExtremeSearch& search, const Byte* element, std::ptrdiff_t index) {
    if (search.indices != nullptr) {
      store_index(bytes_of(*search.indices), width_of(*search.indices), index);
    }
    if (search.values != nullptr) {
      copy_element(bytes_of(*search.values), element, width_of(*search.values));
    }
  }

 private:
  struct Winner {
    const Byte* element;
    std::ptrdiff_t index;
  };

  // `later` comes after `best` in row-major order.
  void challenge(Winner& best, Winner later) const {
    if (best.element != nullptr) {
      const AnyKey best_key = key_at(best.element, rule_.dtype, rule_.order);
      const AnyKey key = key_at(later.element, rule_.dtype, rule_.order);
      if (key < best_key || (key == best_key && !rule_.last)) return;
    }
    best = later;
  }

  const Byte* data_;
  ExtremeRule rule_;
  std::ptrdiff_t first_index_ = 0;
  LoopNest nest_;
  Winner winners_[kMaxChunks];
};

// The two searches are not inlined, so that only one nest is on the stack at a time.
PLUCK_NOINLINE void search_lines(const KernelContext& ctx, const ExtremeSearch& search) {
  const LineSearch job(search, rule_of(ctx, search));
  const std::ptrdiff_t cost = cost_of(search.data.shape()[search.axis], width_of(search.data));
  parallel_for<&LineSearch::run>(ctx, job, job.count(), kLineCost + cost);
}

PLUCK_NOINLINE void search_whole(const KernelContext& ctx, const ExtremeSearch& search) {
  WholeSearch job(search.data, rule_of(ctx, search));
  job.finish(parallel_for<&WholeSearch::run>(ctx, job, job.count(), width_of(search.data)), search);
}

}  // namespace

void search_extremes(const KernelContext& ctx, const ExtremeSearch& search) {
  const TensorView& data = search.data;
  const Tensor& out = search.values != nullptr ? *search.values : *search.indices;
  if (out.count() > 1) return search_lines(ctx, search);
  const std::ptrdiff_t width = width_of(data);
  if (kPreferSize || !data.is_dense() || worth_splitting(ctx, data.count(), width)) {
    return search_whole(ctx, search);
  }
  std::ptrdiff_t position = 0;
  find_extremes({bytes_of(data), 1, 0, data.count(), width, &position, rule_of(ctx, search)});
  WholeSearch::write_result(search, bytes_of(data) + position * width, position);
}

}  // namespace pluck::detail
