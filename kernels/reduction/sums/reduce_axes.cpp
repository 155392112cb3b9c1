// SPDX-License-Identifier: Apache-2.0
#include "kernels/reduction/sums/reduce_axes.h"

#include <utility>

#include "kernels/common/loop_nest.h"
#include "kernels/common/reduce.h"

namespace pluck::detail {
namespace {

using Nest = LoopNestOf<2>;

// What is left of one turn of a nest's loop 1.
struct Stretch {
  std::ptrdiff_t size;
  std::ptrdiff_t offset[2];
};

// The stretch from turn `begin` on, short of `end`. Most nests have too few loops for this to
// divide.
PLUCK_FAST_INLINE Stretch stretch_at(const Nest::Loop* nest, std::ptrdiff_t begin,
                                     std::ptrdiff_t end) {
  Stretch stretch{lesser(nest[0].size, end - begin), {0, 0}};
  auto rest = static_cast<std::size_t>(begin);
  for (int level = 0; rest != 0; ++level) {
    const Nest::Loop& loop = nest[level];
    const auto size = static_cast<std::size_t>(loop.size);
    const std::size_t outer = rest < size ? 0 : rest / size;
    const auto position = static_cast<std::ptrdiff_t>(rest - outer * size);
    if (level == 0) stretch.size = lesser(stretch.size, loop.size - position);
    stretch.offset[0] += position * loop.step[0];
    stretch.offset[1] += position * loop.step[1];
    rest = outer;
  }
  return stretch;
}

// Puts the loops in the order of the data's memory, where more of them may merge, and then a long
// one innermost.
PLUCK_COLD void arrange(Nest& nest) {
  // A broadcast axis goes outermost.
  const auto distance = [](const Nest::Loop& loop) {
    return static_cast<std::size_t>(absolute(loop.step[0]) - 1);
  };
  Nest sorted;
  for (int level = 0; level < nest.depth(); ++level) {
    for (int other = level + 1; other < nest.depth(); ++other) {
      if (distance(nest[other]) < distance(nest[level])) std::swap(nest[level], nest[other]);
    }
    sorted.add_outer(nest[level]);
  }
  nest = sorted;
  if (nest[0].size < lesser(tuning::kLeastFoldedLoop, nest[1].size)) std::swap(nest[0], nest[1]);
}

// Returns where the copies end.
PLUCK_FAST_INLINE Nest::Loop* copy_loops(const Nest& nest, Nest::Loop* to) {
  int level = 0;
  do *to++ = nest[level];
  while (++level < nest.depth());
  return to;
}

// Reduces `count` lines from those of `lines` on, which are of one run each.
PLUCK_ALWAYS_INLINE void fold_tiles(const Reducer& reducer, FoldLines& lines, std::ptrdiff_t count,
                                    Byte* out, std::ptrdiff_t step, FoldTile& tile) {
  lines.results = tile.bytes;
  lines.scale = 1;
  lines.count = tuning::kFoldTileBytes / reducer.result_width;
  do {
    if (count < lines.count) lines.count = count;
    reducer.fold(lines);
    reducer.store(reducer, tile.bytes, lines.count, out, step);
    lines.data = advanced(lines.data, lines.count * lines.line_step);
    advance(out, lines.count * step);
  } while ((count -= lines.count) != 0);
}

}  // namespace

void fold_and_store(const Reducer& reducer, FoldLines& lines) {
  FoldTile tile;
  fold_tiles(reducer, lines, lines.count, lines.results, reducer.out_width, tile);
}

AxesJob::AxesJob(const TensorView& data, AxisSet axes, const Tensor& out, const Reducer& reducer,
                 Isa isa)
    : reducer_(reducer),
      data_(bytes_of(data)),
      out_(bytes_of(out)),
      dtype_(data.dtype()),
      isa_(isa),
      width_(static_cast<std::uint8_t>(width_of(data))) {
  Nest kept, reduced;
  const bool keeps_axes = out.rank() == data.rank();
  int out_axis = out.rank();
  for (int axis = data.rank(); axis-- > 0;) {
    const bool is_kept = (axes >> axis & 1U) == 0;
    if (is_kept || keeps_axes) --out_axis;
    // Empty data has no addresses to step through.
    const std::ptrdiff_t step = data.count() != 0 ? step_of(data, axis) : 0;
    (is_kept ? kept : reduced)
        .add_outer({data.shape()[axis], {step, is_kept ? step_of(out, out_axis) : 0}});
  }
  if (!kPreferSize && kept.depth() > 1) arrange(kept);
  if (!kPreferSize && reduced.depth() > 1 && !reducer.keeps_order) arrange(reduced);
  results_ = kept.count();
  terms_ = reduced.count();
  Nest::Loop* const next = copy_loops(kept, loops_);
  first_reduced_ = static_cast<std::uint8_t>(next - loops_);
  copy_loops(reduced, next);
  if (terms_ == 0) next->size = 0;
}

PLUCK_ALWAYS_INLINE FoldLines AxesJob::first_lines() const {
  return {data_, 1, across().step[0], along().size, along().step[0], nullptr, 1, dtype_, isa_};
}

// Leaves the results of the terms [begin, end) of `lines` in the tile's totals.
PLUCK_ALWAYS_INLINE void AxesJob::fold_runs(FoldLines& lines, std::ptrdiff_t begin,
                                            std::ptrdiff_t end, FoldTile& tile) const {
  const std::ptrdiff_t longest = reducer_.run_length(along().size, lines.step, width_);
  const Byte* const first = lines.data;
  if (reducer_.is_compensated) {
    __builtin_memset(tile.compensations(), 0,
                     static_cast<std::size_t>(lines.count) * sizeof(float));
  }
  lines.results = tile.totals();
  while (begin != end) {
    const Stretch stretch = stretch_at(&along(), begin, end);
    lines.data = first + stretch.offset[0];
    begin += stretch.size;
    for (std::ptrdiff_t left = stretch.size; left != 0; left -= lines.length) {
      // The last run of a long row must not pass for a short one.
      const std::ptrdiff_t spared = lines.step == width_ ? kLongestGroupedRow + 1 : 0;
      lines.length = left <= longest ? left : lesser(longest, left - spared);
      reducer_.fold(lines);
      if (lines.results != tile.totals()) reducer_.merge(tile, lines);
      lines.results = tile.partials();
      lines.data = advanced(lines.data, lines.length * lines.step);
    }
  }
}

void AxesJob::fold_chunk(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
  const Reducer& reducer = reducer_;
  FoldLines lines = first_lines();
  const bool are_rows = lines.step == width_;
  if (end - begin != results_ && (!are_rows || lines.length <= kLongestGroupedRow)) {
    begin -= begin % across().size % kLineGroup;
    end -= end % across().size % kLineGroup;
  }
  const bool is_one_run =
      terms_ == lines.length && terms_ <= reducer.run_length(terms_, lines.step, width_);
  FoldTile tile;
  while (begin != end) {
    const Stretch stretch = stretch_at(loops_, begin, end);
    const std::ptrdiff_t step = across().step[1];
    Byte* const out = out_ + stretch.offset[1];
    lines.data = data_ + stretch.offset[0];
    lines.count = stretch.size;
    if (!is_one_run) {
      lines.count = lesser(
          lines.count, FoldTile::kPlaneBytes / (reducer.is_compensated ? 8 : reducer.result_width));
      begin += lines.count;
      fold_runs(lines, 0, terms_, tile);
      reducer.store(reducer, tile.totals(), lines.count, out, step);
      continue;
    }
    begin += lines.count;
    if (!kPreferSize && reducer.result_width == reducer.out_width && step == reducer.out_width) {
      lines.results = out;
      lines.scale = reducer.scale;
      reducer.fold(lines);
    } else {
      fold_tiles(reducer, lines, lines.count, out, step, tile);
    }
  }
}

struct AxesJob::Parts {
  void fold(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) {
    const std::ptrdiff_t each = job.terms_ / tuning::kFoldParts;
    for (std::ptrdiff_t part = begin; part != end; ++part) {
      FoldLines line = job.first_lines();
      FoldTile tile;
      job.fold_runs(line, part * each,
                    part + 1 == tuning::kFoldParts ? job.terms_ : (part + 1) * each, tile);
      copy_result(results[part], tile.totals());
    }
  }
  void copy_result(Byte* to, const Byte* from) const {
    __builtin_memcpy(to, from, job.reducer_.result_width);
  }

  const AxesJob& job;
  Byte results[tuning::kFoldParts][8] = {};
};

void AxesJob::fold_in_parts(const KernelContext& ctx) const {
  Parts parts{*this};
  parallel_for<&Parts::fold>(ctx, parts, tuning::kFoldParts,
                             cost_of(terms_ / tuning::kFoldParts, width_));
  FoldTile tile;
  store(tile.compensations(), 0.0F);
  parts.copy_result(tile.totals(), parts.results[0]);
  for (std::ptrdiff_t part = 1; part < tuning::kFoldParts; ++part) {
    parts.copy_result(tile.partials(), parts.results[part]);
    reducer_.merge(tile, first_lines());
  }
  reducer_.store(reducer_, tile.totals(), 1, out_, 0);
}

}  // namespace pluck::detail
