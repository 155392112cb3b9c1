#include "kernels/indexing/loops/indexed_reduce.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/half_arithmetic.h"
#include "kernels/common/keys/order_keys.h"
#include "platform/vector/vector.h"

namespace pluck::detail {
namespace {

// Helium and Armv7 NEON flush subnormals in vector arithmetic.
#if PLUCK_HAS_VECTORS && (defined(__aarch64__) || defined(__SSE2__))
constexpr bool kExactFloatVectors = true;
#else
constexpr bool kExactFloatVectors = false;
#endif

// A rule has the type of an `Element`, `operator()(old, update)`, and says whether that also takes
// vectors of elements.
template <class T, bool kMultiply>
struct Arithmetic {
  using Element = T;
  static constexpr bool kTakesVectors =
      sizeof(T) <= 4 && (std::is_integral_v<T> || kExactFloatVectors);

  template <class Value>
  PLUCK_ALWAYS_INLINE Value operator()(Value old, Value update) const {
    // Narrow integers would be multiplied as int, and overflow.
    using Wide = std::conditional_t<(sizeof(Value) < 4), std::uint32_t, Value>;
    return static_cast<Value>(kMultiply ? Wide{old} * update : Wide{old} + update);
  }
};

// A float has over twice the precision of either 16-bit type, so rounding twice is harmless.
template <Dtype kDtype, bool kMultiply>
struct HalfArithmetic {
  using Element = std::uint16_t;
  using Codec = HalfCodec<kDtype>;
  static constexpr bool kTakesVectors = false;

  Element operator()(Element old, Element update) const {
    return Codec::narrow(Arithmetic<float, kMultiply>()(Codec::widen(old), Codec::widen(update)));
  }
};

template <class Keys>
struct KeepBest {
  using Element = typename Keys::Bits;
  static constexpr bool kTakesVectors =
      sizeof(Element) <= 4 && std::is_same_v<Keys, IntegerKeys<Element>>;
  Keys keys;

  PLUCK_ALWAYS_INLINE Element operator()(Element old, Element update) const {
    return keys(update) > keys(old) ? update : old;
  }
  template <class Vector>
  PLUCK_ALWAYS_INLINE Vector operator()(Vector old, Vector update) const {
    old ^= keys.flip;
    update ^= keys.flip;
    return (old > update ? old : update) ^ keys.flip;
  }
};

// A rule without vectors, from a function of two elements.
template <class T, T (*kFunction)(T, T)>
struct Simple {
  using Element = T;
  static constexpr bool kTakesVectors = false;
  PLUCK_ALWAYS_INLINE T operator()(T old, T update) const { return kFunction(old, update); }
};

template <class Rule>
PLUCK_ALWAYS_INLINE void combine_one(Byte* place, const Byte* update, const Rule& rule) {
  using Element = typename Rule::Element;
  store(place, rule(load<Element>(place), load<Element>(update)));
}

template <class Rule>
PLUCK_ALWAYS_INLINE void combine_run(Byte* place, const Byte* update, std::ptrdiff_t run,
                                     const Rule& rule) {
  using Element = typename Rule::Element;
  const Byte* const end = update + run;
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
    combine_one(place, update, rule);
  }
}

// With `kHot`, single elements of one row get an unrolled loop of their own.
template <bool kHot, class Rule>
PLUCK_ALWAYS_INLINE void combine_by(const IndexedBlock& block, Rule rule) {
  constexpr std::ptrdiff_t kWidth = sizeof(typename Rule::Element);
  const std::ptrdiff_t run = block.run;
  if constexpr (kHot && !kPreferSize) {
    if (run == kWidth && block.scale == kWidth && block.columns.step[kIndexed] == 0 &&
        block.index_bytes == kPositionBytes && has_packed_rows(block, block.columns)) {
      return for_each_row(
          block, [&](Byte* plain, Byte* indexed, const Byte* index) PLUCK_INLINE_LAMBDA {
            const auto item = [&](std::ptrdiff_t i) PLUCK_INLINE_LAMBDA {
              combine_one(indexed + load<std::ptrdiff_t>(index + i * kPositionBytes) * kWidth,
                          plain + i * kWidth, rule);
            };
            std::ptrdiff_t left = block.columns.size;
            for (; left >= 4; left -= 4, plain += 4 * kWidth, index += 4 * kPositionBytes) {
              PLUCK_UNROLL(4)
              for (int i = 0; i < 4; ++i) item(i);
            }
            PLUCK_NO_UNROLL
            for (std::ptrdiff_t i = 0; i < left; ++i) item(i);
          });
    }
  }
  const auto skip = [](Byte* /*update*/) {};
  if (!kPreferSize && kHot && run == kWidth) {
    return for_each_item<std::ptrdiff_t>(
        block,
        [&](Byte* update, Byte* place) PLUCK_INLINE_LAMBDA { combine_one(place, update, rule); },
        skip);
  }
  for_each_item<std::ptrdiff_t>(
      block,
      [&](Byte* update, Byte* place) PLUCK_INLINE_LAMBDA { combine_run(place, update, run, rule); },
      skip);
}

template <bool kHot, class Rule>
PLUCK_NOINLINE void combine(const IndexedBlock& block, Rule rule) {
  combine_by<kHot>(block, rule);
}

template <class Keys>
PLUCK_NOINLINE void keep_best(const IndexedBlock& block, Order order) {
  combine_by<sizeof(typename Keys::Bits) <= 4>(block, KeepBest<Keys>{Keys(block.dtype, order)});
}

template <bool kMultiply>
void arithmetic_items(const IndexedBlock& block) {
  const Dtype dtype = block.dtype;
  if constexpr (is_built(Dtype::f32)) {
    if (dtype == Dtype::f32) return combine<!kMultiply>(block, Arithmetic<float, kMultiply>());
  }
  if constexpr (is_built(Dtype::f64)) {
    if (dtype == Dtype::f64) return combine<false>(block, Arithmetic<double, kMultiply>());
  }
  if constexpr (is_built(Dtype::f16)) {
    if (dtype == Dtype::f16) {
      return combine<!kMultiply>(block, HalfArithmetic<Dtype::f16, kMultiply>());
    }
  }
  if constexpr (is_built(Dtype::bf16)) {
    if (dtype == Dtype::bf16) {
      return combine<false>(block, HalfArithmetic<Dtype::bf16, kMultiply>());
    }
  }
  with_width<kBuiltIntegers>(static_cast<std::ptrdiff_t>(dtype_size(dtype)), [&](auto bits) {
    combine<!kMultiply>(block, Arithmetic<decltype(bits), kMultiply>());
  });
}

void keep_best_items(const IndexedBlock& block, Order order) {
  with_keys(block.dtype, order, [&](auto keys) PLUCK_INLINE_LAMBDA {
    // Bools have rules of their own.
    if constexpr (!std::is_same_v<decltype(keys), BoolKeys>) {
      keep_best<decltype(keys)>(block, order);
    }
  });
}

template <Order kOrder>
void best_items(const IndexedBlock& block) {
  keep_best_items(block, kOrder);
}

template <Byte (*kFunction)(Byte, Byte)>
void bool_items(const IndexedBlock& block) {
  if constexpr (is_built(Dtype::boolean)) combine<false>(block, Simple<Byte, kFunction>());
}

template <bool kAnd>
Byte logical(Byte old, Byte update) {
  return (kAnd ? old != 0 && update != 0 : old != 0 || update != 0) ? 1 : 0;
}

// A lone update of a bool keeps its byte, while several give 0 or 1. So between passes a place
// holds kUnseen, or kSeenOnce plus the truth of that update, or the result so far.
constexpr Byte kUnseen = 2;
constexpr Byte kSeenOnce = 4;

Byte mark_unseen(Byte /*old*/, Byte /*update*/) { return kUnseen; }

template <bool kAnd>
Byte logical_without_self(Byte old, Byte update) {
  if (old == kUnseen) return update != 0 ? kSeenOnce + 1 : kSeenOnce;
  return logical<kAnd>(old & 1U, update);
}

Byte restore_lone_update(Byte old, Byte update) { return old >= kSeenOnce ? update : old; }

// The value that a reduction turns into its first update, exactly.
template <class Bits>
Bits identity(Reduce reduce, Dtype dtype) {
  const bool is_float = is_floating(dtype);
  const auto infinity = infinity_bits<Bits>(dtype);
  switch (reduce) {
    // The exponent of 1.0 is that of infinity without its highest bit.
    case Reduce::mul: return is_float ? static_cast<Bits>(infinity & ~(kSignBit<Bits> >> 1)) : 1;
    case Reduce::min:
      return is_float ? infinity : IntegerKeys<Bits>(dtype, Order::least_first).flip;
    case Reduce::max:
      return is_float ? infinity | kSignBit<Bits>
                      : IntegerKeys<Bits>(dtype, Order::greatest_first).flip;
    default: return is_float ? kSignBit<Bits> : 0;
  }
}

// Sets each picked element to `change(element)`.
template <class Bits, class Change>
PLUCK_ALWAYS_INLINE void change_items(const IndexedBlock& block, Change change) {
  const std::ptrdiff_t run = block.run;
  for_each_item<std::ptrdiff_t>(
      block,
      [&](Byte* /*update*/, Byte* place) PLUCK_INLINE_LAMBDA {
        PLUCK_NO_UNROLL
        for (const Byte* end = place + run; place != end; place += sizeof(Bits)) {
          store<Bits>(place, change(load<Bits>(place)));
        }
      },
      [](Byte* /*update*/) {});
}

PLUCK_NOINLINE void set_to_identity(const IndexedBlock& block, Reduce reduce) {
  with_width(
      static_cast<std::ptrdiff_t>(dtype_size(block.dtype)), [&](auto bits) PLUCK_INLINE_LAMBDA {
        using Bits = decltype(bits);
        change_items<Bits>(
            block, [value = identity<Bits>(reduce, block.dtype)](Bits /*old*/) { return value; });
      });
}

template <Reduce kReduce>
void identity_items(const IndexedBlock& block) {
  set_to_identity(block, kReduce);
}

bool is_and(Reduce reduce) { return reduce == Reduce::mul || reduce == Reduce::min; }

IndexedKernel reducing_kernel(Reduce reduce, Dtype dtype) {
  if (dtype == Dtype::boolean) {
    return is_and(reduce) ? bool_items<logical<true>> : bool_items<logical<false>>;
  }
  switch (reduce) {
    case Reduce::mul: return arithmetic_items<true>;
    case Reduce::min: return best_items<Order::nan_then_least>;
    case Reduce::max: return best_items<Order::greatest_first>;
    default: return arithmetic_items<false>;
  }
}

IndexedKernel resetting_kernel(Reduce reduce) {
  switch (reduce) {
    case Reduce::mul: return identity_items<Reduce::mul>;
    case Reduce::min: return identity_items<Reduce::min>;
    case Reduce::max: return identity_items<Reduce::max>;
    default: return identity_items<Reduce::add>;
  }
}

}  // namespace

IndexedKernel reducing_pass(Reduce reduce, Dtype dtype, bool include_self, int turn) {
  if (include_self) return turn == 0 ? reducing_kernel(reduce, dtype) : nullptr;
  if (dtype != Dtype::boolean) {
    return turn == 0 ? resetting_kernel(reduce)
                     : (turn == 1 ? reducing_kernel(reduce, dtype) : nullptr);
  }
  switch (turn) {
    case 0: return bool_items<mark_unseen>;
    case 1:
      return is_and(reduce) ? bool_items<logical_without_self<true>>
                            : bool_items<logical_without_self<false>>;
    case 2: return bool_items<restore_lone_update>;
    default: return nullptr;
  }
}

void count_items(const IndexedBlock& block) {
  const auto add_one = [](auto count) { return count + 1; };
  if (kWideRegisters && block.dtype == Dtype::u64) {
    return change_items<std::uint64_t>(block, add_one);
  }
  change_items<std::uint32_t>(block, add_one);
}

}  // namespace pluck::detail
