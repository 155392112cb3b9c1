#include "kernels/engines/compaction.h"

namespace pluck::detail {
namespace {

// Whether the element at the cursor is a hit. Works on a copy, since counting moves `previous`.
bool has_hit(const HitTest& test, HitCursor cursor) { return test.count(cursor, 1) != 0; }

}  // namespace

const Byte* Compaction::element_before(std::ptrdiff_t turn) const {
  Walk walk(nest_, turn - 1, turn);
  walk.next_line();
  return bytes_of(tested_) + walk.offset(0);
}

std::ptrdiff_t Compaction::count_turns(std::ptrdiff_t begin, std::ptrdiff_t end) const {
  const Byte* const previous = !kPreferSize && begin > 0 ? element_before(begin) : nullptr;
  HitCursor cursor{bytes_of(tested_), nest_[0].step[0], tested_.dtype(),
                   previous,          nullptr,          nullptr};
  std::ptrdiff_t hits = 0;
  for (Walk walk(nest_, begin, end); walk.next_block();) {
    for (std::ptrdiff_t row = 0; row < walk.rows(); ++row) {
      cursor.at = bytes_of(tested_) + walk.offset(0) + row * nest_[1].step[0];
      hits += test_.count(cursor, walk.columns());
    }
  }
  return hits;
}

std::ptrdiff_t Compaction::count() {
  if (total_ >= 0) return total_;
  if (!splits()) return total_ = length_ > 0 ? count_turns(0, length_) : 0;
  const int chunks = ctx_.bulk_execute(length_, grain_for(ctx_, item_cost_),
                                       [this](int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
                                         hits_before_[chunk] = count_turns(begin, end);
                                       });
  total_ = 0;
  for (int chunk = 0; chunk < chunks; ++chunk) {
    const std::ptrdiff_t hits = hits_before_[chunk];
    hits_before_[chunk] = total_;
    total_ += hits;
  }
  return total_;
}

std::ptrdiff_t Compaction::run_chunks(const void* job, Fill fill) {
  const std::ptrdiff_t total = count();
  ctx_.bulk_execute(length_, grain_for(ctx_, item_cost_),
                    [this, job, fill](int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
                      const std::ptrdiff_t after = end < length_ ? hits_before_[chunk + 1] : total_;
                      if (after > hits_before_[chunk]) fill(job, begin, end, hits_before_[chunk]);
                    });
  return total;
}

std::ptrdiff_t count_without_repeats(const KernelContext& ctx, const TensorView& view,
                                     HitTest test) {
  if (view.count() == 0) return 0;
  Compaction distinct(ctx, view, test);
  std::ptrdiff_t repeats = 1;
  for (int axis = view.rank() - 1; axis >= 0; --axis) {
    if (step_of(view, axis) == 0) {
      repeats *= view.shape()[axis];
    } else {
      wrap_axes(distinct.nest(), view, axis, axis + 1);
    }
  }
  return repeats * distinct.count_turns(0, distinct.nest().count());
}

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): `next` fills the batch.
HitBatches::HitBatches(const Compaction& compaction, std::ptrdiff_t begin, std::ptrdiff_t end)
    : compaction_(compaction), turn_(begin), walk_(compaction.nest(), begin, end) {
  cursor_.step = compaction.nest()[0].step[0];
  cursor_.dtype = compaction.tested().dtype();
  cursor_.previous = !kPreferSize && begin > 0 ? compaction.element_before(begin) : nullptr;
  cursor_.list_full = hits_ + kBatchHits;
  const LoopNest& nest = compaction.nest();
  for (int level = 1; level < nest.depth(); ++level) {
    const Places line{0, nest[level - 1].step[1]};
    if (line.after(nest[level - 1].size).address != line.shifted(nest[level].step[1]).address) {
      joins_lines_ = false;
    }
  }
  walk_.next_block();
}

bool HitBatches::next() {
  const HitTest& test = compaction_.test_;
  const LoopNest& nest = compaction_.nest();
  cursor_.list_end = hits_;
  for (;;) {
    const bool is_empty = cursor_.list_end == hits_;
    if (column_ == walk_.columns()) {
      if (!is_empty && !joins_lines_) return true;
      if (row_ + 1 < walk_.rows()) {
        ++row_;
      } else if (walk_.next_block()) {
        row_ = 0;
      } else {
        return !is_empty;
      }
      column_ = 0;
    }
    if (is_empty) {
      start_ = turn_;
      start_offset_ = walk_.offset(1) + row_ * nest[1].step[1] + column_ * nest[0].step[1];
    }
    const std::ptrdiff_t position = turn_ - start_;
    if (position == kBatchSpan) return true;
    cursor_.at = bytes_of(compaction_.tested()) + walk_.offset(0) + row_ * nest[1].step[0] +
                 column_ * cursor_.step;
    std::ptrdiff_t done = walk_.columns() - column_;
    // A broadcast line without hits is passed over at once, however long it is.
    if (PLUCK_LIKELY(cursor_.step != 0) || !is_empty || has_hit(test, cursor_)) {
      done =
          test.find(cursor_, lesser(done, kBatchSpan - position), static_cast<unsigned>(position));
    }
    column_ += done;
    turn_ += done;
    if (cursor_.list_end >= cursor_.list_full) return true;
  }
}

}  // namespace pluck::detail
