// Each pass counts the keys in a window by their leading digit, and narrows the window to the digit
// that holds the entry, until a small heap can finish.
#include "kernels/sorting/loops/radix_select.h"

#include "kernels/sorting/loops/best_k.h"
#include "kernels/sorting/sorting_tuning.h"

namespace pluck::detail {
namespace {

constexpr std::size_t kDigits = std::size_t{1} << tuning::kSelectDigitBits;
constexpr std::ptrdiff_t kHeapEntries = 16;

// The entry is number `rank`, from 1, of the keys from `least` to `least + span`. The span is one
// less than a power of two.
template <class Key>
struct Window {
  Key least;
  Key span;
  std::ptrdiff_t rank;
};

template <class Key>
class Selection {
 public:
  Selection(Isa isa, const KeyRun& run) : run_(run), isa_(isa) {}

  std::ptrdiff_t find(std::ptrdiff_t k) {
    int bits = 8 * static_cast<int>(dtype_size(run_.dtype));
    Window<Key> window = {0, kAllBits<Key> >> (8 * static_cast<int>(sizeof(Key)) - bits), k};
    while (bits > 0) {
      if (!kPreferSize && window.rank <= kHeapEntries && bits <= 32 && run_.count <= INT32_MAX) {
        return find_by_heap(window);
      }
      bits = greater(bits - tuning::kSelectDigitBits, 0);
      window = narrow(window, bits);
    }
    return find_among_equals(window);
  }

 private:
  // Calls `visit(key - least, position)` for each element, until it returns false.
  template <class Visit>
  void each_offset(Key least, Visit visit) {
    if constexpr (kPreferSize || sizeof(Key) > 4) {
      for (std::ptrdiff_t i = 0; i < run_.count; ++i) {
        if (!visit(static_cast<Key>(run_.key(i) - least), i)) return;
      }
    } else {
      for (std::ptrdiff_t from = 0, count = 0; from < run_.count; from += count) {
        count = lesser(tuning::kSelectTile, run_.count - from);
        make_keys(isa_, run_, from, count, tile_);
        for (std::ptrdiff_t i = 0; i < count; ++i) {
          if (!visit(tile_[i] - least, from + i)) return;
        }
      }
    }
  }

  // The part of the window, `bits` wide, that holds the entry.
  Window<Key> narrow(Window<Key> window, int bits) {
    const Key last = window.span >> bits;
    std::ptrdiff_t counts[kDigits] = {};
    each_offset(window.least, [&](Key offset, std::ptrdiff_t /*position*/) {
      const Key digit = offset >> bits;
      if constexpr (kSuperscalar) {
        counts[digit % kDigits] += digit <= last ? 1 : 0;
      } else if (digit <= last) {
        ++counts[digit];
      }
      return true;
    });
    auto digit = static_cast<std::size_t>(last);
    for (; window.rank > counts[digit]; --digit) window.rank -= counts[digit];
    return {window.least + (static_cast<Key>(digit) << bits), (Key{1} << bits) - 1, window.rank};
  }

  // For a window of one key.
  std::ptrdiff_t find_among_equals(Window<Key> window) {
    std::ptrdiff_t found = 0;
    each_offset(window.least, [&](Key offset, std::ptrdiff_t position) {
      found = position;
      return offset != 0 || --window.rank != 0;
    });
    return found;
  }

  // For a span and positions that fit a word.
  std::ptrdiff_t find_by_heap(Window<Key> window) {
    std::uint32_t keys[kHeapEntries];
    std::uint32_t positions[kHeapEntries];
    BestK best(keys, positions, window.rank);
    each_offset(window.least, [&](Key offset, std::ptrdiff_t position) {
      if (offset <= window.span) {
        best.offer(static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(position));
      }
      return true;
    });
    return static_cast<std::ptrdiff_t>(best.worst().position);
  }

  const KeyRun& run_;
  Isa isa_;
  std::uint32_t tile_[kPreferSize || sizeof(Key) > 4 ? 1 : tuning::kSelectTile];
};

}  // namespace

std::ptrdiff_t radix_select(Isa isa, const KeyRun& run, std::ptrdiff_t k) {
  PLUCK_ASSERT(k > 0 && k <= run.count);
  if (!kPreferSize && dtype_size(run.dtype) <= 4) return Selection<std::uint32_t>(isa, run).find(k);
  return Selection<AnyKey>(isa, run).find(k);
}

}  // namespace pluck::detail
