// SPDX-License-Identifier: Apache-2.0
#include "kernels/indexing/loops/indexed_reduce.h"

#include "kernels/common/to_float.h"
#include "kernels/indexing/loops/indexed_loops.h"
#include "kernels/indexing/loops/item_copies.h"
#include "kernels/indexing/loops/long_items.h"
#include "kernels/indexing/loops/reduce_rules.h"
#include "platform/vector/float/float_runs_vfp.h"
#include "platform/vector/vector.h"

namespace pluck::detail {
namespace {

void skip(Byte* /*update*/) {}

// Whether a tail-predicated loop adds items of any length.
template <class Rule>
constexpr bool kAddsByteVectors = kCopiesByteVectors&& Rule::kTakesVectors;

// The action of `run_packed`, on items of `kCount` elements, or of any number if that is 0. Only
// sums earn the flash of `kIsTuned`.
template <class Rule, int kCount, bool kIsTuned = true>
struct Combine {
  using Element = typename Rule::Element;
  static constexpr std::ptrdiff_t kWidth = sizeof(Element);
  static constexpr std::ptrdiff_t kBytes = kCount * kWidth;
  static constexpr int kGroup = kCount == 1 && kIsTuned ? 4 : 1;
  explicit Combine(const IndexedBlock& block) : rule(block), bytes(block.item_bytes) {}

  template <int kSome>
  PLUCK_ALWAYS_INLINE void some(Byte*& updates, Byte*& place) const {
    if constexpr (kHasFloatRuns && kIsTuned && kSome > 1 && std::is_same_v<Element, float>) {
      add_floats<kSome>(place, updates);
    } else {
      PLUCK_UNROLL(8)
      for (int i = 0; i < kSome; ++i, updates += kWidth, place += kWidth) {
        store(place, rule(load<Element>(place), load<Element>(updates)));
      }
    }
  }

  PLUCK_ALWAYS_INLINE void operator()(Byte*& updates, Byte* place) const {
    if constexpr (kCount != 0) {
      some<kCount>(updates, place);
#if defined(PLUCK_USES_HELIUM)
    } else if constexpr (kIsTuned && kAddsByteVectors<Rule>) {
      add_byte_vectors<Element>(place, updates, bytes);
      updates += bytes;
#endif
    } else {
      any_number(updates, place);
    }
  }

  PLUCK_ALWAYS_INLINE void any_number(Byte*& updates, Byte* place) const {
    const Byte* const end = updates + bytes;
    std::ptrdiff_t left = bytes;
#if PLUCK_HAS_VECTORS
    if constexpr (Rule::kTakesVectors) {
      using namespace baseline;
      for (; left >= kVectorBytes;
           left -= kVectorBytes, place += kVectorBytes, updates += kVectorBytes) {
        vstore(place, Vec<Element>{rule(vload<Element>(place).raw, vload<Element>(updates).raw)});
      }
    }
#endif
    if constexpr (kIsTuned) {
      for (const Byte* stop = updates + (left & -(8 * kWidth)); updates != stop;)
        some<8>(updates, place);
      if ((left & 4 * kWidth) != 0) some<4>(updates, place);
      if ((left & 2 * kWidth) != 0) some<2>(updates, place);
      if ((left & kWidth) != 0) some<1>(updates, place);
    } else {
      PLUCK_NO_UNROLL
      while (updates != end) some<1>(updates, place);
    }
  }

  Rule rule;
  std::ptrdiff_t bytes;
};

// Any block of single positions.
template <class Rule, int kCount = 0>
void combine_strided(const IndexedBlock& block) {
  const Combine<Rule, kCount, false> combine(block);
  for_each_item<AnyWidth>(
      block, [&](Byte* updates, Byte* place) PLUCK_INLINE_LAMBDA { combine(updates, place); },
      skip);
}

// The loop for sums in packed rows, or null if there is none.
template <class Rule>
IndexedKernel choose_packed_sums(const IndexedBlock& block) {
  constexpr std::ptrdiff_t kWidth = sizeof(typename Rule::Element);
  const bool is_across = block.columns.step[kTable] != 0;
  const auto elements = [&](auto position) {
    return is_across || block.scale != kWidth
               ? run_packed<Combine<Rule, 1>, decltype(position), Picking::across>
               : run_packed<Combine<Rule, 1>, decltype(position), Picking::elements>;
  };
  const auto slices = [&](auto position) -> IndexedKernel {
    using Index = decltype(position);
    if (block.item_bytes == 2 * kWidth) return run_packed<Combine<Rule, 2>, Index, Picking::slices>;
    if constexpr (kAddsByteVectors<Rule>) {
      return run_packed<Combine<Rule, 0>, Index, Picking::slices>;
    } else {
      if (block.item_bytes == 3 * kWidth)
        return run_packed<Combine<Rule, 3>, Index, Picking::slices>;
      return block.item_bytes == 4 * kWidth ? run_packed<Combine<Rule, 4>, Index, Picking::slices>
                                            : nullptr;
    }
  };
  if (block.item_bytes == kWidth) return with_position(block, elements);
  if (is_across) return nullptr;
  if constexpr (kHasLongItemLoops && Rule::kTakesVectors) {
    if (has_long_items(block)) return long_item_sum<typename Rule::Element>(block);
  }
  const IndexedKernel kernel = with_position<1 | 4 | kPositionBytes>(block, slices);
  return kernel != nullptr ? kernel : run_packed<Combine<Rule, 0>, AnyWidth, Picking::slices>;
}

// How much models use a rule, and so how many loops it has.
enum class Use : std::uint8_t { rare, common, sums };

template <class Terms>
constexpr Use kUseOfSums = std::is_same_v<Terms, HalfTerms<Dtype::f16>> ? Use::common : Use::rare;
template <class T>
constexpr Use kUseOfSums<PlainTerms<T>> = sizeof(T) <= kPositionBytes ? Use::sums : Use::rare;

template <class Rule, Use kUse>
IndexedKernel choose_for_rule(const IndexedBlock& block) {
  constexpr std::ptrdiff_t kWidth = sizeof(typename Rule::Element);
  if constexpr (kUse != Use::rare && !kPreferSize) {
    if (has_packed_rows(block)) {
      if constexpr (kUse == Use::sums) {
        if (const IndexedKernel kernel = choose_packed_sums<Rule>(block)) return kernel;
      } else if (block.index_bytes == kPositionBytes && block.item_bytes == kWidth) {
        return run_packed<Combine<Rule, 1, false>, std::size_t, Picking::across>;
      }
    }
  }
  if constexpr (kUse == Use::sums) {
    if (block.item_bytes == kWidth) return combine_strided<Rule, 1>;
  }
  return combine_strided<Rule>;
}

template <BoolPass kPass>
IndexedKernel choose_logical(const IndexedBlock& block) {
  return block.tuple_length == 1 ? combine_strided<Logical<kPass>> : nullptr;
}

// Sets each picked element to `change(element)`.
template <class Bits, class Change>
void change_items(const IndexedBlock& block, Change change) {
  const std::ptrdiff_t bytes = block.item_bytes;
  const auto item = [&](Byte* /*update*/, Byte* place) {
    PLUCK_NO_UNROLL
    for (const Byte* end = place + bytes; place != end; place += sizeof(Bits)) {
      store<Bits>(place, change(load<Bits>(place)));
    }
  };
  for_each_item<AnyWidth>(block, item, skip);
}

template <class Bits>
void set_to_identity(const IndexedBlock& block) {
  change_items<Bits>(
      block, [value = identity<Bits>(block.reduce, block.dtype)](Bits /*old*/) { return value; });
}

IndexedKernel choose_resetter(const IndexedBlock& block) {
  IndexedKernel kernel = nullptr;
  with_width(static_cast<std::ptrdiff_t>(dtype_size(block.dtype)),
             [&](auto bits) { kernel = set_to_identity<decltype(bits)>; });
  return block.tuple_length == 1 ? kernel : nullptr;
}

template <class Count>
void count_items(const IndexedBlock& block) {
  change_items<Count>(block, [](Count count) { return count + 1; });
}

template <class Terms>
void divide(Byte* sum, std::size_t count, bool is_signed) {
  using Element = typename Terms::Element;
  const auto element = load<Element>(sum);
  if constexpr (std::is_same_v<Element, double>) {
    store(sum, element / static_cast<double>(count));
  } else if constexpr (std::is_floating_point_v<decltype(Terms::widen(element))>) {
    store(sum, Terms::narrow(Terms::widen(element) / to_float(count)));
  } else {
    // The floor of -n / count is the complement of (n - 1) / count.
    const Element flip = is_signed && element >= kSignBit<Element> ? kAllBits<Element> : 0;
    store(sum, static_cast<Element>(static_cast<Element>(element ^ flip) / count ^ flip));
  }
}

}  // namespace

IndexedKernel choose_combiner(const IndexedBlock& block) {
  IndexedKernel kernel = nullptr;
  if (block.tuple_length != 1) return nullptr;
  if (block.reduce == Reduce::min || block.reduce == Reduce::max) {
    with_keys(block.dtype, Order::greatest_first, [&](auto keys) {
      using Keys = decltype(keys);
      constexpr Use kUse = sizeof(typename Keys::Bits) <= 4 ? Use::common : Use::rare;
      if constexpr (!std::is_same_v<Keys, BoolKeys>)
        kernel = choose_for_rule<KeepBest<Keys>, kUse>(block);
    });
  } else {
    with_terms(block.dtype, [&](auto terms) {
      using Terms = decltype(terms);
      constexpr Use kUse = kUseOfSums<Terms>;
      kernel = block.reduce == Reduce::mul
                   ? choose_for_rule<Arithmetic<Terms, true>, Use::rare>(block)
                   : choose_for_rule<Arithmetic<Terms, false>, kUse>(block);
    });
  }
  return kernel;
}

IndexedChooser reducing_pass(Dtype dtype, bool include_self, int turn) {
  if constexpr (is_built(Dtype::boolean)) {
    if (dtype == Dtype::boolean) {
      if (include_self) return turn == 0 ? choose_logical<BoolPass::with_self> : nullptr;
      if (turn == 0) return choose_logical<BoolPass::mark_unseen>;
      if (turn == 1) return choose_logical<BoolPass::without_self>;
      return turn == 2 ? choose_logical<BoolPass::restore_lone_update> : nullptr;
    }
  }
  if (turn == 0) return choose_resetter;
  return turn == 1 ? choose_combiner : nullptr;
}

IndexedKernel choose_counter(const IndexedBlock& block) {
  if (block.tuple_length != 1) return nullptr;
  return kWideRegisters && block.dtype == Dtype::u64 ? count_items<std::uint64_t>
                                                     : count_items<std::uint32_t>;
}

void divide_sums(Byte* sums, Dtype dtype, const Loop& line, const Byte* counts,
                 std::ptrdiff_t count_bytes, bool self) {
  for (std::ptrdiff_t i = 0; i < line.size; ++i, counts += count_bytes) {
    const std::size_t count =
        count_bytes == 4 ? load<std::uint32_t>(counts) : load<std::size_t>(counts);
    if (count == 0) continue;
    with_terms(dtype, [&](auto terms) {
      divide<decltype(terms)>(sums + i * line.step[0], count + (self ? 1 : 0),
                              is_signed_integer(dtype));
    });
  }
}

}  // namespace pluck::detail
