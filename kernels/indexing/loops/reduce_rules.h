// SPDX-License-Identifier: Apache-2.0
// How a scatter combines an element with an update. A rule is made from the block, and has the type
// of an `Element`, `operator()(old, update)`, and says whether that also takes vectors of elements.
#pragma once

#include "kernels/common/element_bits.h"
#include "kernels/common/half_arithmetic.h"
#include "kernels/common/keys/order_keys.h"
#include "kernels/indexing/loops/indexed_block.h"

namespace pluck::detail {

// Helium and Armv7 NEON flush subnormals. The vector units of 64-bit cores do not.
inline constexpr bool kExactFloatVectors = kWideRegisters;

// Elements that are their own terms. Integers are unsigned, and wrap.
template <class T>
struct PlainTerms {
  using Element = T;
  static constexpr bool kTakesVectors =
      sizeof(T) <= 4 && (std::is_integral_v<T> || kExactFloatVectors);
  template <class Value>
  static auto widen(Value value) {
    // Narrow integers would be multiplied as int, and overflow.
    return std::conditional_t<(sizeof(Value) < 4), std::uint32_t, Value>{value};
  }
  template <class Value>
  static Value narrow(Value value) {
    return value;
  }
};

// A float has over twice the precision of either 16-bit type, so rounding twice is harmless.
template <Dtype kDtype>
struct HalfTerms : HalfCodec<kDtype> {
  using Element = std::uint16_t;
  static constexpr bool kTakesVectors = false;
};

// Calls `visit(Terms())` with the above for `dtype`, which is built and not bool.
template <class Visit>
void with_terms(Dtype dtype, Visit visit) {
  if constexpr (is_built(Dtype::f32)) {
    if (dtype == Dtype::f32) return visit(PlainTerms<float>());
  }
  if constexpr (is_built(Dtype::f64)) {
    if (dtype == Dtype::f64) return visit(PlainTerms<double>());
  }
  if constexpr (is_built(Dtype::f16)) {
    if (dtype == Dtype::f16) return visit(HalfTerms<Dtype::f16>());
  }
  if constexpr (is_built(Dtype::bf16)) {
    if (dtype == Dtype::bf16) return visit(HalfTerms<Dtype::bf16>());
  }
  with_width<kBuiltIntegers>(static_cast<std::ptrdiff_t>(dtype_size(dtype)),
                             [&](auto bits) { visit(PlainTerms<decltype(bits)>()); });
}

template <class Terms, bool kMultiply>
struct Arithmetic {
  using Element = typename Terms::Element;
  static constexpr bool kTakesVectors = Terms::kTakesVectors;
  explicit Arithmetic(const IndexedBlock& /*block*/) {}

  template <class Value>
  Value operator()(Value old, Value update) const {
    const auto a = Terms::widen(old);
    const auto b = Terms::widen(update);
    return static_cast<Value>(Terms::narrow(kMultiply ? a * b : a + b));
  }
};

// min and max.
template <class Keys>
struct KeepBest {
  using Element = typename Keys::Bits;
  static constexpr bool kTakesVectors =
      sizeof(Element) <= 4 && std::is_same_v<Keys, IntegerKeys<Element>>;
  explicit KeepBest(const IndexedBlock& block)
      : keys(block.dtype,
             block.reduce == Reduce::min ? Order::nan_then_least : Order::greatest_first) {}

  Element operator()(Element old, Element update) const {
    return keys(update) > keys(old) ? update : old;
  }
  template <class Vector>
  Vector operator()(Vector old, Vector update) const {
    old ^= keys.flip;
    update ^= keys.flip;
    return (old > update ? old : update) ^ keys.flip;
  }

  Keys keys;
};

// The reductions of bools are `and` and `or`. Without `include_self`, a lone update keeps its byte
// while several give 0 or 1, which takes three passes. Between them a place holds kUnseen, or
// kSeenOnce plus the truth of that update, or the result so far.
enum class BoolPass : std::uint8_t { with_self, mark_unseen, without_self, restore_lone_update };

template <BoolPass kPass>
struct Logical {
  using Element = Byte;
  static constexpr bool kTakesVectors = false;
  static constexpr Byte kUnseen = 2;
  static constexpr Byte kSeenOnce = 4;
  explicit Logical(const IndexedBlock& block)
      : is_and(block.reduce == Reduce::mul || block.reduce == Reduce::min) {}

  Byte operator()(Byte old, Byte update) const {
    if (kPass == BoolPass::mark_unseen) return kUnseen;
    if (kPass == BoolPass::restore_lone_update) return old >= kSeenOnce ? update : old;
    if (kPass == BoolPass::without_self) {
      if (old == kUnseen) return update != 0 ? kSeenOnce + 1 : kSeenOnce;
      old &= 1U;
    }
    return (is_and ? old != 0 && update != 0 : old != 0 || update != 0) ? 1 : 0;
  }

  bool is_and;
};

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

}  // namespace pluck::detail
