#include "kernels/indexing/loops/indexed_reduce.h"

#include "kernels/common/to_float.h"
#include "kernels/indexing/loops/reduce_rules.h"
#include "platform/vector/vector.h"

namespace pluck::detail {
namespace {

void skip(Byte* /*update*/) {}

template <class Rule>
PLUCK_ALWAYS_INLINE void combine(Byte* place, const Byte* update, const Rule& rule) {
  using Element = typename Rule::Element;
  store(place, rule(load<Element>(place), load<Element>(update)));
}

// Items of any length.
template <class Rule>
void combine_slices(const IndexedBlock& block) {
  using Element = typename Rule::Element;
  const Rule rule(block);
  const std::ptrdiff_t bytes = block.item_bytes;
  const auto item = [&](const Byte* update, Byte* place) {
    const Byte* const end = update + bytes;
#if PLUCK_HAS_VECTORS
    if constexpr (Rule::kTakesVectors && !kPreferSize) {
      using namespace baseline;
      for (; end - update >= kVectorBytes; place += kVectorBytes, update += kVectorBytes) {
        vstore(place, Vec<Element>{rule(vload<Element>(place).raw, vload<Element>(update).raw)});
      }
    }
#endif
    PLUCK_NO_UNROLL
    for (; update != end; place += sizeof(Element), update += sizeof(Element)) {
      combine(place, update, rule);
    }
  };
  for_each_item<std::ptrdiff_t>(block, item, skip);
}

// Items of one element.
template <class Rule>
void combine_elements(const IndexedBlock& block) {
  const Rule rule(block);
  for_each_item<std::ptrdiff_t>(
      block, [&](Byte* update, Byte* place) { combine(place, update, rule); }, skip);
}

// Likewise in packed rows, whose positions count the elements of one table.
template <class Rule>
void combine_packed(const IndexedBlock& block) {
  constexpr std::ptrdiff_t kWidth = sizeof(typename Rule::Element);
  PLUCK_ASSERT(has_packed_rows(block) && block.scale[0] == kWidth &&
               block.columns.step[kTable] == 0);
  const Rule rule(block);
  for_each_row(block, [&](Byte* updates, Byte* table, const Byte* index) {
    const auto item = [&](std::ptrdiff_t i) PLUCK_INLINE_LAMBDA {
      combine(table + load<std::ptrdiff_t>(index + i * kPositionBytes) * kWidth,
              updates + i * kWidth, rule);
    };
    std::ptrdiff_t left = block.columns.size;
    for (; left >= 4; left -= 4, updates += 4 * kWidth, index += 4 * kPositionBytes) {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 4; ++i) item(i);
    }
    PLUCK_NO_UNROLL
    for (std::ptrdiff_t i = 0; i < left; ++i) item(i);
  });
}

// Only the rules that models use much have loops for single elements.
template <class Rule, bool kIsCommon>
IndexedKernel choose_for_rule(const IndexedBlock& block) {
  constexpr std::ptrdiff_t kWidth = sizeof(typename Rule::Element);
  if constexpr (kIsCommon && !kPreferSize) {
    if (block.item_bytes == kWidth) {
      const bool is_packed = has_packed_rows(block) && block.index_bytes == kPositionBytes &&
                             block.scale[0] == kWidth && block.columns.step[kTable] == 0;
      return is_packed ? combine_packed<Rule> : combine_elements<Rule>;
    }
  }
  return combine_slices<Rule>;
}

// Every loop here takes one position an item, at least as wide as a register.
bool can_read_positions(const IndexedBlock& block) {
  return block.tuple_length == 1 && block.index_bytes >= kPositionBytes;
}

IndexedKernel choose_combiner(const IndexedBlock& block) {
  IndexedKernel kernel = nullptr;
  if (!can_read_positions(block)) return nullptr;
  if (block.reduce == Reduce::min || block.reduce == Reduce::max) {
    with_keys(block.dtype, Order::greatest_first, [&](auto keys) {
      using Keys = decltype(keys);
      if constexpr (!std::is_same_v<Keys, BoolKeys>) {
        kernel = choose_for_rule<KeepBest<Keys>, sizeof(typename Keys::Bits) <= 4>(block);
      }
    });
  } else {
    with_terms(block.dtype, [&](auto terms) {
      using Terms = decltype(terms);
      constexpr bool kIsCommon = !std::is_same_v<Terms, PlainTerms<double>> &&
                                 !std::is_same_v<Terms, HalfTerms<Dtype::bf16>>;
      kernel = block.reduce == Reduce::mul
                   ? choose_for_rule<Arithmetic<Terms, true>, false>(block)
                   : choose_for_rule<Arithmetic<Terms, false>, kIsCommon>(block);
    });
  }
  return kernel;
}

template <BoolPass kPass>
IndexedKernel choose_logical(const IndexedBlock& block) {
  return can_read_positions(block) ? combine_slices<Logical<kPass>> : nullptr;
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
  for_each_item<std::ptrdiff_t>(block, item, skip);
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
  return can_read_positions(block) ? kernel : nullptr;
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

IndexedChooser reducing_pass(Dtype dtype, bool include_self, int turn) {
  if constexpr (is_built(Dtype::boolean)) {
    if (dtype == Dtype::boolean) {
      if (include_self) return turn == 0 ? choose_logical<BoolPass::with_self> : nullptr;
      if (turn == 0) return choose_logical<BoolPass::mark_unseen>;
      if (turn == 1) return choose_logical<BoolPass::without_self>;
      return turn == 2 ? choose_logical<BoolPass::restore_lone_update> : nullptr;
    }
  }
  if (!include_self && turn == 0) return choose_resetter;
  return turn == (include_self ? 0 : 1) ? choose_combiner : nullptr;
}

IndexedKernel choose_counter(const IndexedBlock& block) {
  if (!can_read_positions(block)) return nullptr;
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
