#include "kernels/reduction/extreme_search.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/loop_nest.h"
#include "platform/target.h"
#include "runtime/parallel.h"

// The size-first build has extremes_compact.cpp instead.
#if !PLUCK_PREFER_SIZE

namespace pluck::detail {
namespace {

// Positions wait in a tile on the stack unless the indices are dense and of their type.
constexpr std::ptrdiff_t kTileLines = !PLUCK_MICROCONTROLLER ? 256 : PLUCK_HAS_VECTORS ? 32 : 16;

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
      nest_.add_outer({data.shape()[axis],
                       {step_of(data, axis), step_along(search.indices, axis),
                        step_along(search.values, axis)}});
    }
  }

  std::ptrdiff_t count() const { return nest_.count(); }

  PLUCK_NOINLINE void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    const TensorView& data = search_.data;
    const Loop& across = nest_[0];
    std::ptrdiff_t tile[kTileLines];
    ExtremeLines lines{
        nullptr, 0,    across.step[0], data.shape()[search_.axis], step_of(data, search_.axis),
        tile,    rule_};
    const bool is_direct = search_.values == nullptr && across.step[1] == kPositionBytes &&
                           width_of(*search_.indices) == kPositionBytes;
    for (Walk walk(nest_, begin, end); walk.next_line();) {
      lines.count = is_direct ? walk.columns() : lesser(walk.columns(), kTileLines);
      for (std::ptrdiff_t done = 0; done < walk.columns(); done += lines.count) {
        // The final tile overlaps the one before it, so that it is not too short for a vector.
        if constexpr (PLUCK_HAS_VECTORS) {
          done = lesser(done, walk.columns() - lines.count);
        } else {
          lines.count = lesser(lines.count, walk.columns() - done);
        }
        const auto offset = [&](int operand) {
          return walk.offset(operand) + done * across.step[operand];
        };
        lines.data = bytes_of(data) + offset(0);
        if (is_direct) {
          lines.positions =
              reinterpret_cast<std::ptrdiff_t*>(bytes_of(*search_.indices) + offset(1));
          find_extremes(lines);
          continue;
        }
        find_extremes(lines);
        if (search_.indices != nullptr) write_indices(lines, offset(1));
        if (search_.values != nullptr) write_values(lines, offset(2));
      }
    }
  }

 private:
  // The step of an output along an axis of the data.
  std::ptrdiff_t step_along(const Tensor* out, int axis) const {
    if (out == nullptr) return 0;
    return step_of(*out, axis > search_.axis ? axis + out->rank() - search_.data.rank() : axis);
  }

  PLUCK_ALWAYS_INLINE void write_indices(const ExtremeLines& lines, std::ptrdiff_t offset) const {
    Byte* const out = bytes_of(*search_.indices) + offset;
    const std::ptrdiff_t step = nest_[0].step[1];
    const std::ptrdiff_t count = lines.count;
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
    const std::ptrdiff_t count = lines.count;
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
        nest_.add_outer({size, {step, weight}});
      } else if (rule.last) {
        first_index_ += (size - 1) * weight;
      }
      weight *= size;
    }
  }

  std::ptrdiff_t count() const { return nest_.count(); }

  PLUCK_NOINLINE void run(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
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
    if (search.indices != nullptr) {
      store_index(bytes_of(*search.indices), width_of(*search.indices), first_index_ + best.index);
    }
    if (search.values != nullptr) {
      copy_element(bytes_of(*search.values), best.element, width_of(*search.values));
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

// Dense data into dense indices of the positions' own type needs no nest, if no axis lies on one
// side of the reduced one. Returns whether that was so.
PLUCK_ALWAYS_INLINE bool search_dense(const KernelContext& ctx, const ExtremeSearch& search) {
  const TensorView& data = search.data;
  // No element costs more than a line of its own, so fewer than this are never split.
  const bool may_split =
      ctx.executor() != nullptr && data.count() >= ctx.executor()->min_chunk_cost / kLineCost;
  if (search.values != nullptr || may_split) return false;
  const Tensor& indices = *search.indices;
  if (!data.is_dense() || !indices.is_dense() || width_of(indices) != kPositionBytes) return false;
  const std::ptrdiff_t width = width_of(data);
  ExtremeLines lines{
      bytes_of(data),      indices.count(), width,
      data.count(),        width,           reinterpret_cast<std::ptrdiff_t*>(bytes_of(indices)),
      rule_of(ctx, search)};
  if (lines.count > 1) {
    const std::ptrdiff_t stride = Access::strides(data)[search.axis];
    lines.length = data.shape()[search.axis];
    lines.step = stride * width;
    if (stride == 1) {
      lines.line_step = lines.length * width;
    } else if (stride != lines.count) {
      return false;
    }
  }
  find_extremes(lines);
  return true;
}

}  // namespace

void search_extremes(const KernelContext& ctx, const ExtremeSearch& search) {
  if (search_dense(ctx, search)) return;
  const Tensor& out = search.values != nullptr ? *search.values : *search.indices;
  if (out.count() > 1) return search_lines(ctx, search);
  search_whole(ctx, search);
}

}  // namespace pluck::detail

#endif
