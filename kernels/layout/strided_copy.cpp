// SPDX-License-Identifier: Apache-2.0
#include "kernels/layout/strided_copy.h"

#include <utility>

#include "kernels/common/split_moves.h"
#include "kernels/common/tuning.h"
#include "kernels/layout/copy_region.h"
#include "kernels/layout/loops/copy_block.h"
#include "kernels/layout/loops/copy_bytes.h"

namespace pluck::detail {
namespace {

constexpr int kTo = 0;
constexpr int kFrom = 1;

constexpr CopyAxis copy_axis(const Loop& loop) {
  return {loop.size, loop.step[kTo], loop.step[kFrom]};
}

constexpr Loop loop_of(const CopyAxis& side) { return {side.size, {side.to_step, side.from_step}}; }

// The OR of every address that the loops from `level` on reach, as far as its alignment goes.
std::uintptr_t address_bits(const LoopNest& nest, int level, const Byte* to, const Byte* from) {
  std::uintptr_t bits = address_of(to) | address_of(from);
  for (; level < nest.depth(); ++level) {
    bits |= static_cast<std::uintptr_t>(nest[level].step[kTo] | nest[level].step[kFrom]);
  }
  return bits;
}

// Since no byte is both read and written, the elements may be copied in any order.
class StridedCopy {
 public:
  // `side(level)` gives each of `depth` loops, innermost first, over some elements of `whole`.
  template <class Side>
  PLUCK_ALWAYS_INLINE StridedCopy(const KernelContext& ctx, const Tensor& whole, Byte* to,
                                  const Byte* from, int depth, Side side)
      : isa_(ctx.isa()), to_(to), from_(from), width_(width_of(whole)) {
    if (kPreferSize || whole.is_dense()) {
      for (int level = 0; level < depth; ++level) nest_.add_outer(loop_of(side(level)));
    } else {
      add_in_memory_order(depth, side);
    }
    if constexpr (!kPreferSize) {
      if (is_run(nest_[0])) widen_elements();
      if (!is_run(nest_[0])) bring_source_rows_inwards();
    }
  }

  PLUCK_ALWAYS_INLINE void run(const KernelContext& ctx) {
    const std::ptrdiff_t count = nest_.count();
    if (!kSplitsMoves || !worth_splitting(ctx, count, 2 * width_)) {
      return copy_nest(nest_, count, to_, from_);
    }
    split_level_ = level_to_split(ctx.executor()->concurrency);
    const std::ptrdiff_t size = nest_[split_level_].size;
    parallel_for<&StridedCopy::copy_chunk>(ctx, *this, size, cost_of(count / size, 2 * width_));
  }

 private:
  bool is_run(const Loop& loop) const {
    return loop.step[kTo] == width_ && loop.step[kFrom] == width_;
  }

  // Orders the loops so that `to` is written from low addresses to high.
  template <class Side>
  void add_in_memory_order(int depth, Side side) {
    // Axes that move have distinct strides, or `to` would overlap itself.
    for (std::ptrdiff_t previous = 0;;) {
      Loop next = {1, {PTRDIFF_MAX}};
      for (int level = 0; level < depth; ++level) {
        const CopyAxis axis = side(level);
        if (axis.size > 1 && absolute(axis.to_step) > previous &&
            absolute(axis.to_step) <= absolute(next.step[kTo])) {
          next = loop_of(axis);
        }
      }
      if (next.size == 1) return;
      if (next.step[kTo] < 0) {
        to_ += next.step[kTo] * (next.size - 1);
        from_ += next.step[kFrom] * (next.size - 1);
        next = {next.size, {-next.step[kTo], -next.step[kFrom]}};
      }
      previous = next.step[kTo];
      nest_.add_outer(next);
    }
  }

  // Takes short runs as fewer, wider elements, where all addresses are aligned for those: an RGBA
  // pixel moves as one word.
  PLUCK_ALWAYS_INLINE void widen_elements() {
    const std::ptrdiff_t bytes = nest_[0].size * width_;
    if (bytes > tuning::kLongestUnrolledRun * 4 || nest_.depth() < 2) return;
    const std::uintptr_t bits =
        address_bits(nest_, 1, to_, from_) | static_cast<std::uintptr_t>(bytes);
    std::ptrdiff_t factor = 1;
    for (; (bits & static_cast<std::uintptr_t>(width_)) == 0 && copies_width(2 * width_);
         width_ *= 2)
      factor *= 2;
    if (factor > 1) nest_.group_turns(factor);
  }

  // Makes loop 1 the one that is contiguous in `from`, if any is: a block is then a transpose.
  void bring_source_rows_inwards() {
    for (int level = 2; level < nest_.depth(); ++level) {
      if (nest_[level].step[kFrom] == width_) return std::swap(nest_[1], nest_[level]);
    }
  }

  // Chunks keep whole blocks if there are enough, and otherwise cut a long side of each.
  int level_to_split(std::ptrdiff_t threads) const {
    int longest = nest_[1].size >= lesser(nest_[0].size, tuning::kLeastSplitLines) ? 1 : 0;
    for (int level = nest_.depth() - 1; level >= 2; --level) {
      if (nest_[level].size / 4 >= threads) return level;
      if (nest_[level].size > nest_[longest].size) longest = level;
    }
    return longest;
  }

  void copy_chunk(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    LoopNest part = nest_;
    Loop& cut = part[split_level_];
    const std::ptrdiff_t count = nest_.count() / cut.size * (end - begin);
    cut.size = end - begin;
    copy_nest(part, count, to_ + begin * cut.step[kTo], from_ + begin * cut.step[kFrom]);
  }

  PLUCK_ALWAYS_INLINE void copy_nest(LoopNest& nest, std::ptrdiff_t count, Byte* to,
                                     const Byte* from) const {
    CopyBlock block = {copy_axis(nest[0]), copy_axis(nest[1]), width_};
    CopyLoop loop = !kPreferSize && nest.depth() > 2 ? channel_loop(isa_, block) : nullptr;
    // The blocks of one turn of the walk.
    CopyAxis stack = {1, 0, 0};
    if (loop != nullptr) {
      block.layers = copy_axis(nest[2]);
      count /= std::exchange(nest[2].size, 1);
    } else {
      // For tiny blocks, a few long strided lines beat many set-ups.
      const bool is_tiny = nest[0].size * nest[1].size < tuning::kLeastCopiedBlock;
      for (int level = 2; is_tiny && level < nest.depth(); ++level) {
        if (nest[level].size > nest[1].size) std::swap(nest[1], nest[level]);
      }
      block.outer = copy_axis(nest[1]);
      loop = choose_copy_loop(isa_, block, address_bits(nest, 2, to, from));
      if (!kPreferSize && nest.depth() > 2) {
        // A turn of the walk costs as much as a small block. Without a cache, any order will do.
        for (int level = 3; !kSuperscalar && level < nest.depth(); ++level) {
          if (nest[level].size > nest[2].size) std::swap(nest[2], nest[level]);
        }
        stack = copy_axis(nest[2]);
        count /= std::exchange(nest[2].size, 1);
      }
    }
    if (!kPreferSize && nest.depth() <= 2) return loop(to, from, block);
    for (Walk walk(nest, 0, count); walk.next_block();) {
      for (std::ptrdiff_t i = 0; i < stack.size; ++i) {
        loop(to + walk.offset(kTo) + i * stack.to_step,
             from + walk.offset(kFrom) + i * stack.from_step, block);
      }
    }
  }

  Isa isa_;
  Byte* to_;
  const Byte* from_;
  std::ptrdiff_t width_;
  int split_level_ = 0;
  LoopNest nest_;
};

PLUCK_NOINLINE void copy_broadcast(const KernelContext& ctx, const TensorView& from,
                                   const Tensor& to) {
  std::ptrdiff_t steps[kMaxRank];
  for (int axis = 0; axis < to.rank(); ++axis) steps[axis] = broadcast_step(from, axis, to.rank());
  copy_strided(ctx, bytes_of(from), steps, to);
}

}  // namespace

void copy_strided(const KernelContext& ctx, const Byte* from, const std::ptrdiff_t* steps,
                  const Tensor& to) {
  if (to.count() == 0) return;
  // A tiny matrix is copied as it stands, in less time than its loops would take to arrange.
  const Shape& shape = to.shape();
  const int last = to.rank() - 1;
  const auto side = [&to, steps, last](int level) {
    return CopyAxis{to.shape()[last - level], step_of(to, last - level), steps[last - level]};
  };
  if (!kPreferSize && last > 0 && to.count() <= tuning::kLeastCopiedBlock &&
      to.count() == shape[last] * shape[last - 1]) {
    CopyBlock block = {side(0), side(1), width_of(to)};
    return choose_copy_loop(ctx.isa(), block, 1)(bytes_of(to), from, block);
  }
  StridedCopy(ctx, to, bytes_of(to), from, to.rank(), side).run(ctx);
}

void CopyRegion::copy(const KernelContext& ctx, Byte* to, const Byte* from) const {
  if (!kPreferSize && depth <= 2 && sides[0].size * sides[1].size <= tuning::kLeastCopiedBlock) {
    CopyBlock block = {sides[0], sides[1], width_of(whole)};
    return choose_copy_loop(ctx.isa(), block, 1)(to, from, block);
  }
  StridedCopy(ctx, whole, to, from, depth, [this](int level) { return sides[level]; }).run(ctx);
}

void copy_view(const KernelContext& ctx, const TensorView& from, const Tensor& to) {
  if (to.count() == 0 || from.data() == to.data()) return;
  const std::ptrdiff_t bytes = to.count() * width_of(to);
  if (!kPreferSize && from.is_dense() && to.is_dense() && from.count() == to.count() &&
      !(kSplitsMoves && worth_splitting(ctx, bytes, 2))) {
    return copy_bytes(bytes_of(to), bytes_of(from), bytes);
  }
  copy_broadcast(ctx, from, to);
}

void fill_view(const KernelContext& ctx, const Tensor& to, const Byte* element) {
  if (to.is_dense() && !(kSplitsMoves && worth_splitting(ctx, to.count(), 2 * width_of(to)))) {
    return fill_dense(bytes_of(to), to.count(), element, width_of(to), ctx.isa());
  }
  static constexpr std::ptrdiff_t kNoSteps[kMaxRank] = {};
  copy_strided(ctx, element, kNoSteps, to);
}

}  // namespace pluck::detail
