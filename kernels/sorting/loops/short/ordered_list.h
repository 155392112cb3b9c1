// SPDX-License-Identifier: Apache-2.0
// The list behind `insert_in_range` and `scan_into_list`.
#pragma once

#include "kernels/common/running_address.h"
#include "kernels/sorting/line_task.h"

namespace pluck::detail {

// Codes are in the order of keys, but cheaper for floats: the last number is at the bottom, so the
// NaNs of both signs lie at the top, and only a code that would get into the list is tested for
// one.
template <DtypeSet kDtypes, class Code>
struct Coding {
  static constexpr bool kHasFloats = (kDtypes & kFloatDtypes) != 0;

  PLUCK_ALWAYS_INLINE Coding(const KeyRun& run, const KeyRange& range, std::ptrdiff_t width)
      : least(static_cast<Code>(range.least)) {
    const Code reversed = run.order == Order::greatest_first ? 0 : 1;
    const Code sign = Code{1} << (8 * width - 1);
    flip = (is_signed_integer(run.dtype) ? sign : 0) ^ ((2 * sign - 1) * reversed);
    if (!kHasFloats || ((kDtypes & kIntegerDtypes) != 0 && !is_floating(run.dtype))) return;
    const Code infinity =
        width == 2 ? infinity_bits<std::uint16_t>(run.dtype) : infinity_bits<Code>(run.dtype);
    flip = sign * reversed;
    magnitude = sign - 1;
    zero = infinity + reversed;
    greatest = zero + infinity;
    // The key of NaN lies far above that of the greatest number, but its code just above.
    least = lesser(greater(least, sign - zero) - (sign - zero), greatest + 1);
    nan = reversed != 0 ? 0 : greatest + 1;
    takes_nan = range.most >= 2 * sign - 1;
  }

  PLUCK_ALWAYS_INLINE Code operator()(Code bits) const {
    bits ^= flip;
    return zero + (kHasFloats && bits > magnitude ? magnitude + 1 - bits : bits);
  }
  bool is_nan(Code code) const { return kHasFloats && PLUCK_UNLIKELY(code > greatest); }

  Code flip;
  Code magnitude = kAllBits<Code>;
  // The codes of the least that may get in, of 0, of the greatest number, and of NaN.
  Code least, zero = 0, greatest = kAllBits<Code>, nan = 0;
  bool takes_nan = false;
};

// Both kinds of entry start with the number of elements that were `left` when theirs came, itself
// included. That counts down to 0, which ends a loop for free.
template <class Code>
struct alignas(8) WideEntry {
  static constexpr std::uint32_t kLeftMask = kAllBits<std::uint32_t>;

  static WideEntry make(Code code, std::uint32_t left) { return {left, code}; }
  Code code() const { return own_code; }
  bool beats(const WideEntry& earlier) const { return own_code > earlier.own_code; }

  std::uint32_t word;
  Code own_code;
};

// A code of up to 16 bits lies above it in the same word.
struct PackedEntry {
  static constexpr std::uint32_t kLeftMask = 0xFFFF;

  static PackedEntry make(std::uint32_t code, std::uint32_t left) { return {code << 16 | left}; }
  std::uint32_t code() const { return word >> 16; }
  bool beats(PackedEntry earlier) const { return word > earlier.word; }

  std::uint32_t word;
};

// Writes the positions of the entries from `first` to `last`, which take `step` bytes each.
void write_listed_positions(const LineTask& line, const void* first, const void* last,
                            std::ptrdiff_t step);

// The best `line.k` elements of a line so far. `kWidth` is that of all `kDtypes`, or 0 if they
// differ.
template <DtypeSet kDtypes, std::ptrdiff_t kWidth>
class OrderedList {
 public:
  static constexpr bool kIsPacked = kWidth == 1 || kWidth == 2;
  using Code = std::conditional_t<kWidth == 8, std::uint64_t, std::uint32_t>;
  using Entry = std::conditional_t<kIsPacked, PackedEntry, WideEntry<Code>>;

  // `room` has an entry more than k: a sentinel that nothing beats stands before the list.
  PLUCK_ALWAYS_INLINE OrderedList(const LineTask& line, const KeyRange& range, Entry* room)
      : width_(kWidth != 0 ? kWidth : static_cast<std::ptrdiff_t>(dtype_size(line.run.dtype))),
        coding_(line.run, range, width_),
        head_(room),
        last_(room + line.k),
        tail_(room),
        needed_(coding_.least) {
    *head_ = Entry::make(kAllBits<Code>, Entry::kLeftMask);
  }

  std::ptrdiff_t size() const { return tail_ - head_; }
  const Coding<kDtypes, Code>& coding() const { return coding_; }
  // `offer` takes no element with a lesser code.
  Code needed() const { return needed_; }

  // Says whether the element gets in. They must come in order of position, and no code may be all
  // ones.
  PLUCK_ALWAYS_INLINE bool offer(const Byte* element, std::uint32_t left) {
    Code code = code_at(element);
    if (code < needed_ || !settle_nan(code, needed_)) return false;
    if (tail_ != last_) ++tail_;
    insert(code, left);
    if (tail_ == last_) needed_ = tail_->code() + 1;
    return true;
  }

  // Starts afresh, and offers a whole run. One loop fills the list, and a simpler one improves it.
  PLUCK_ALWAYS_INLINE void offer_all(const KeyRun& run) {
    const Byte* at = run.first;
    const auto next_code = [&, step = run.step]() PLUCK_INLINE_LAMBDA {
      const Code code = code_at(at);
      keep_in_register(at = advanced(at, step));
      return code;
    };
    auto left = static_cast<std::uint32_t>(run.count);
    tail_ = head_;
    do {
      Code code = next_code();
      if (code < coding_.least || !settle_nan(code, 0)) continue;
      ++tail_;
      insert(code, left);
    } while (--left != 0 && tail_ != last_);
    for (Code worst = tail_->code(); left != 0; --left) {
      Code code = next_code();
      if (PLUCK_LIKELY(code <= worst) || !settle_nan(code, worst + 1)) continue;
      insert(code, left);
      worst = tail_->code();
    }
  }

  PLUCK_ALWAYS_INLINE void write(const LineTask& line) const {
    const Entry* entry = head_ + 1 + line.skipped;
    if (entry > tail_) return;
    if (line.indices.is_given()) write_listed_positions(line, entry, tail_, sizeof(Entry));
    if (!line.values.is_given()) return;
    const auto step = static_cast<std::uintptr_t>(line.run.step);
    const auto value_step = static_cast<std::uintptr_t>(line.values.step);
    const std::uintptr_t end =
        address_of(line.run.first) + static_cast<std::uintptr_t>(line.run.count) * step;
    std::uintptr_t to = address_of(line.values.first);
    do {
      with_width<kDtypes>(width_, [&](auto bits) PLUCK_INLINE_LAMBDA {
        using Bits = decltype(bits);
        store_at(to, kIsPacked ? static_cast<Bits>(entry->code() ^ coding_.flip)
                               : load_at<Bits>(end - entry->word * step));
      });
      to += value_step;
      keep_in_register(++entry);
    } while (entry <= tail_);
  }

 private:
  PLUCK_ALWAYS_INLINE Code code_at(const Byte* element) const {
    Code bits = 0;
    with_width<kDtypes>(
        width_, [&](auto type) PLUCK_INLINE_LAMBDA { bits = load<decltype(type)>(element); });
    return coding_(bits);
  }

  // Gives a NaN the code of all NaNs, and returns false if that is not wanted or below `least`.
  PLUCK_ALWAYS_INLINE bool settle_nan(Code& code, Code least) const {
    return !coding_.is_nan(code) || (coding_.takes_nan && (code = coding_.nan) >= least);
  }

  // The entry at the tail goes.
  PLUCK_ALWAYS_INLINE void insert(Code code, std::uint32_t left) {
    const Entry entry = Entry::make(code, left);
    Entry* slot = tail_;
    keep_in_register(slot);
    for (;; --slot) {
      const Entry before = slot[-1];
      if (!entry.beats(before)) break;
      *slot = before;
    }
    *slot = entry;
  }

  std::ptrdiff_t width_;
  Coding<kDtypes, Code> coding_;
  Entry* head_;
  Entry* last_;
  Entry* tail_;
  Code needed_;
};

}  // namespace pluck::detail
