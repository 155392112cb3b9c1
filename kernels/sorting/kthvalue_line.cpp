// The k-th entry of one line, without scratch. Each pass counts the keys in a range by their
// leading digit, and narrows the range to the digit that holds the entry, until a small heap can
// finish.
#include "kernels/sorting/line_order.h"
#include "kernels/sorting/loops/best_k.h"
#include "kernels/sorting/short_lines.h"

namespace pluck::detail {
namespace {

constexpr int kDigitBits = PLUCK_MICROCONTROLLER ? 5 : 8;
constexpr std::size_t kDigits = std::size_t{1} << kDigitBits;
constexpr std::ptrdiff_t kTile = PLUCK_MICROCONTROLLER ? 16 : 256;

// The entry is number `rank`, from 1, of the keys from `least` to `least + span`. The span is one
// less than a power of two.
template <class Key>
struct Window {
  Key least;
  Key span;
  std::ptrdiff_t rank;
};

// Calls `visit(key - least, position)` for each element, until it returns false.
template <class Key, class Visit>
PLUCK_ALWAYS_INLINE void each_offset(const LineTask& line, Key least, Visit visit) {
  const KeyRun& run = line.run;
  if constexpr (kPreferSize || sizeof(Key) > 4) {
    for (std::ptrdiff_t i = 0; i < run.count; ++i) {
      if (!visit(static_cast<Key>(run.key(i) - least), i)) return;
    }
  } else {
    std::uint32_t keys[kTile];
    for (std::ptrdiff_t from = 0, count = 0; from < run.count; from += count) {
      count = lesser(kTile, run.count - from);
      make_keys(line.isa, run, from, count, keys);
      for (std::ptrdiff_t i = 0; i < count; ++i) {
        if (!visit(keys[i] - least, from + i)) return;
      }
    }
  }
}

// Narrows the window, of `bits` bits, by one digit.
template <class Key>
PLUCK_NOINLINE void narrow(const LineTask& line, Window<Key>& window, int bits) {
  const int shift = greater(bits - kDigitBits, 0);
  const Key last = window.span >> shift;
  std::ptrdiff_t counts[kDigits] = {};
  each_offset(line, window.least, [&](Key offset, std::ptrdiff_t /*position*/) PLUCK_INLINE_LAMBDA {
    const Key digit = offset >> shift;
    if constexpr (PLUCK_MICROCONTROLLER) {
      if (digit <= last) ++counts[digit];
    } else {
      counts[digit % kDigits] += digit <= last ? 1 : 0;
    }
    return true;
  });
  auto digit = static_cast<std::size_t>(last);
  for (; window.rank > counts[digit]; --digit) window.rank -= counts[digit];
  window.least += static_cast<Key>(digit) << shift;
  window.span = (Key{1} << shift) - 1;
}

// For a window of one key.
template <class Key>
PLUCK_NOINLINE std::ptrdiff_t find_among_equals(const LineTask& line, Window<Key> window) {
  std::ptrdiff_t found = 0;
  each_offset(line, window.least, [&](Key offset, std::ptrdiff_t position) PLUCK_INLINE_LAMBDA {
    found = position;
    return offset != 0 || --window.rank != 0;
  });
  return found;
}

// For a rank of at most kSmallK, and a span and positions that fit a word.
template <class Key>
PLUCK_NOINLINE std::ptrdiff_t find_by_heap(const LineTask& line, const Window<Key>& window) {
  std::uint32_t words[2 * kSmallK];
  BestK best(words, words + kSmallK, window.rank);
  each_offset(line, window.least,
              [&, span = window.span](Key offset, std::ptrdiff_t position) PLUCK_INLINE_LAMBDA {
                if (offset <= span) {
                  best.offer(static_cast<std::uint32_t>(offset),
                             static_cast<std::uint32_t>(position));
                }
                return true;
              });
  return static_cast<std::ptrdiff_t>(best.worst_position());
}

template <class Key>
PLUCK_ALWAYS_INLINE std::ptrdiff_t find_entry(const LineTask& line, int bits) {
  Window<Key> window = {0, kAllBits<Key> >> (8 * static_cast<int>(sizeof(Key)) - bits), line.k};
  for (; bits > 0; bits -= kDigitBits) {
    if (!kPreferSize && window.rank <= kSmallK && bits <= 32 &&
        position_width(line.run.count) == 4) {
      return find_by_heap(line, window);
    }
    narrow(line, window, bits);
  }
  return find_among_equals(line, window);
}

std::ptrdiff_t find_entry(const LineTask& line) {
  const KeyRun& run = line.run;
  if (run.step == 0) return line.k - 1;
  if constexpr (kHasShortLines) {
    if (fits_words(run) && run.count <= kLongestRanked / 2) {
      std::uint32_t positions[kLongestRanked / 2];
      rank_short_line(line.isa, run, positions);
      return static_cast<std::ptrdiff_t>(positions[line.k - 1]);
    }
  }
  const int bits = 8 * static_cast<int>(dtype_size(run.dtype));
  if (!kPreferSize && bits <= 32) return find_entry<std::uint32_t>(line, bits);
  return find_entry<AnyKey>(line, bits);
}

}  // namespace

void kthvalue_line(const LineTask& line) {
  const std::ptrdiff_t position = find_entry(line);
  if (line.values.first != nullptr) {
    copy_element(line.values.first, line.run.at(position), line.values.width);
  }
  if (line.indices.first != nullptr) line.indices.set(0, position);
}

}  // namespace pluck::detail
