#include "kernels/masking/compaction.h"

#include "runtime/layout.h"

namespace pluck::detail {
namespace {

PLUCK_ALWAYS_INLINE std::ptrdiff_t lines_before(const Turns& turns, std::ptrdiff_t turn) {
  return PLUCK_LIKELY(turn < turns.line.length) ? 0 : turn / turns.line.length;
}

// Whether the element at the cursor is a hit.
template <class Test>
PLUCK_ALWAYS_INLINE bool is_at_hit(HitCursor& cursor) {
  const Byte* const previous = cursor.previous;
  const bool is_hit = Test::count(cursor, 1) != 0;
  cursor.previous = previous;
  return is_hit;
}

}  // namespace

// Left uncleared: whoever lists hits sets the list.
TurnWalk::TurnWalk(const Turns& all, std::ptrdiff_t begin)
    : turns(all), outer(all.shape, all.line.first_axis, lines_before(all, begin)) {
  const Line& line = all.line;
  const std::ptrdiff_t column = begin - lines_before(all, begin) * line.length;
  std::ptrdiff_t offset = begin * line.step;
  if (line.first_axis > 0 && !all.is_flat) {
    offset = outer.offset_in(all.tested) + column * line.step;
    row_step_ = broadcast_step(all.tested, line.first_axis - 1, all.shape.rank());
  }
  rest = line.length - column;
  cursor.at = bytes_of(all.tested) + offset;
  cursor.step = line.step;
  cursor.dtype = all.tested.dtype();
  cursor.width = Access::width(all.tested);
  cursor.isa = all.ctx.isa();
  cursor.previous = nullptr;
}

void TurnWalk::advance(std::ptrdiff_t count) {
  std::ptrdiff_t bytes = count * cursor.step;
  rest -= count;
  if (rest == 0) {
    rest = turns.line.length;
    if (turns.is_flat) {
      outer.next();
    } else if (outer.next_in_row()) {
      bytes += row_step_ - rest * cursor.step;
    } else {
      outer.next();
      cursor.at = bytes_of(turns.tested);
      bytes = outer.offset_in(turns.tested);
    }
  }
  cursor.at += bytes;
}

template <class Test>
std::ptrdiff_t count_turns(const Turns& turns, std::ptrdiff_t begin, std::ptrdiff_t end) {
  TurnWalk walk(turns, begin);
  std::ptrdiff_t hits = 0;
  for (std::ptrdiff_t left = end - begin;;) {
    const std::ptrdiff_t length = lesser(walk.rest, left);
    hits += Test::count(walk.cursor, length);
    left -= length;
    if (left == 0) return hits;
    walk.advance(length);
  }
}

template <class Test>
std::ptrdiff_t count_hits(const KernelContext& ctx, const TensorView& view) {
  if (view.count() == 0) return 0;
  Shape distinct = view.shape();
  std::ptrdiff_t repeats = 1;
  std::ptrdiff_t count = 1;
  for (int axis = 0; axis < view.rank(); ++axis) {
    if (!Test::kLooksBack && Access::strides(view)[axis] == 0) {
      repeats *= distinct[axis];
      Access::sizes(distinct)[axis] = 1;
    }
    count *= distinct[axis];
  }
  const Turns turns(ctx, view, distinct, count, last_line(view, distinct, 0, view.rank()));
  return repeats * count_turns<Test>(turns, 0, count);
}

template <class Test>
bool HitBatches<Test>::next(bool within_line) {
  HitCursor& cursor = walk_.cursor;
  cursor.list_end = hits_;
  cursor.list_full = hits_ + Test::kBatchHits;
  while (turn_ != end_) {
    if (taken_ != 0) walk_.advance(taken_);
    const bool is_empty = cursor.list_end == hits_;
    if (is_empty) start_ = turn_;
    const std::ptrdiff_t position = turn_ - start_;
    taken_ = lesser(walk_.rest, end_ - turn_);
    // A broadcast line without hits is passed over at once, however long it is.
    if (PLUCK_LIKELY(cursor.step != 0) || !is_empty || is_at_hit<Test>(cursor)) {
      taken_ = Test::find(cursor, lesser(taken_, kBatchSpan - position),
                          static_cast<unsigned>(position));
    }
    turn_ += taken_;
    if (cursor.list_end != hits_ &&
        (cursor.list_end >= cursor.list_full || within_line || position + taken_ == kBatchSpan)) {
      return true;
    }
  }
  return cursor.list_end != hits_;
}

#define PLUCK_COMPACTION(Test)                                                             \
  template class HitBatches<Test>;                                                         \
  template std::ptrdiff_t count_turns<Test>(const Turns&, std::ptrdiff_t, std::ptrdiff_t); \
  template std::ptrdiff_t count_hits<Test>(const KernelContext&, const TensorView&)

PLUCK_COMPACTION(Nonzeros);
PLUCK_COMPACTION(TruePlaces);
PLUCK_COMPACTION(RunStarts);

}  // namespace pluck::detail
