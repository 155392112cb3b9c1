// SPDX-License-Identifier: Apache-2.0
#include "kernels/reduction/sums/loops/reducers.h"

#include <utility>

#include "kernels/common/element_bits.h"
#include "kernels/common/float_bits.h"
#include "kernels/common/to_float.h"
#include "kernels/elementwise/loops/half_lanes_arm.h"
#include "kernels/reduction/sums/loops/fold_terms.h"
#include "platform/vector/fours.h"
#include "platform/vector/scalar.h"
#include "platform/vector/word.h"

#if defined(PLUCK_USES_HELIUM)
#include "kernels/reduction/sums/loops/byte_adder_helium.h"
#elif defined(PLUCK_USES_NEON)
#include "kernels/reduction/sums/loops/byte_adder_neon.h"
#endif

#define PLUCK_ISA_SOURCE "kernels/reduction/sums/loops/fold_lines.isa.h"
#include "platform/vector/each_isa.h"

// Gives `reducer` the loops of a rule: those of `isa` if it is `tuned`, and else the simple one.
#if PLUCK_HAS_AVX2_PATH
#define PLUCK_DESCRIBE(tuned, ...)                                                   \
  ((tuned) && isa == Isa::avx2 ? avx2::describe<avx2::__VA_ARGS__, (tuned)>(reducer) \
                               : baseline::describe<baseline::__VA_ARGS__, (tuned)>(reducer))
#else
#define PLUCK_DESCRIBE(tuned, ...) \
  (static_cast<void>(isa), baseline::describe<baseline::__VA_ARGS__, (tuned)>(reducer))
#endif
#define PLUCK_TUNED(...) PLUCK_DESCRIBE(true, __VA_ARGS__)

namespace pluck::detail {
namespace {

template <class Element, class Convert>
PLUCK_ALWAYS_INLINE void store_each(const Byte* results, std::ptrdiff_t width, std::ptrdiff_t count,
                                    Byte* out, std::ptrdiff_t step, Convert convert) {
  for (std::uintptr_t to = address_of(out); count != 0; --count, results += width) {
    store_at<Element>(to, convert(results));
    to += static_cast<std::uintptr_t>(step);
  }
}

void store_sign_extended(const Reducer& /*reducer*/, const Byte* results, std::ptrdiff_t count,
                         Byte* out, std::ptrdiff_t step) {
  store_each<int64_t>(results, 4, count, out, step,
                      [](const Byte* at) { return load<int32_t>(at); });
}

template <Dtype kDtype>
void store_floats(const Reducer& reducer, const Byte* results, std::ptrdiff_t count, Byte* out,
                  std::ptrdiff_t step) {
  using Element = std::conditional_t<kDtype == Dtype::f32, float, uint16_t>;
  store_each<Element>(results, 4, count, out, step, [scale = reducer.scale](const Byte* at) {
    if constexpr (kDtype == Dtype::f32) {
      return load<float>(at) * scale;
    } else {
      return HalfCodec<kDtype>::narrow(load<float>(at) * scale);
    }
  });
}

template <class Term, bool kAdds>
void choose_for_half(Reducer& reducer, Isa isa) {
  reducer.store = store_floats<kHalfDtypeOf<Term>>;
  if constexpr (kAdds) {
    PLUCK_DESCRIBE(tuning::kTunedSumsOfRareDtypes, Sum<Term, float>);
  } else {
    static_cast<void>(isa);
    baseline::describe<baseline::Product<Term, float>, false>(reducer);
  }
}

// Returns whether `dtype` is f16 or bf16, and otherwise sets nothing.
template <bool kAdds>
PLUCK_ALWAYS_INLINE bool choose_for_halves(Reducer& reducer, Dtype dtype, Isa isa) {
  if (is_built_among<PLUCK_BUILD_F16>(dtype)) choose_for_half<F16Term, kAdds>(reducer, isa);
  if (is_built_among<PLUCK_BUILD_BF16>(dtype)) choose_for_half<Bf16Term, kAdds>(reducer, isa);
  return is_built_among<kHalfDtypes>(dtype);
}

// Integers and bools, in 64 bits.
template <template <class, class> class Rule, bool kTunesWide>
void choose_for_any_integer(Reducer& reducer, Dtype dtype) {
  constexpr DtypeSet kWidest = kIntegersOfWidth<8>;
#define PLUCK_TERMS_OF(set, Term)   \
  if (is_built_among<(set)>(dtype)) \
  return baseline::describe<Rule<Term, int64_t>, (kTunesWide && sizeof(Term) >= 4)>(reducer)
  PLUCK_TERMS_OF(PLUCK_BUILD_BOOL, BoolTerm);
  PLUCK_TERMS_OF(PLUCK_BUILD_I8, int8_t);
  PLUCK_TERMS_OF(PLUCK_BUILD_U8, uint8_t);
  PLUCK_TERMS_OF(PLUCK_BUILD_I16, int16_t);
  PLUCK_TERMS_OF(PLUCK_BUILD_U16, uint16_t);
  PLUCK_TERMS_OF(PLUCK_BUILD_I32, int32_t);
  PLUCK_TERMS_OF(PLUCK_BUILD_U32, uint32_t);
  PLUCK_TERMS_OF(kWidest, int64_t);
#undef PLUCK_TERMS_OF
}

}  // namespace

void store_low_bytes(const Reducer& reducer, const Byte* results, std::ptrdiff_t count, Byte* out,
                     std::ptrdiff_t step) {
  with_width<kBuiltData | kBuiltIndices | kMaskDtypes>(reducer.out_width, [&](auto bits) {
    store_each<decltype(bits)>(results, reducer.result_width, count, out, step,
                               [](const Byte* at) { return load<decltype(bits)>(at); });
  });
}

void choose_sum(Reducer& reducer, Dtype dtype, std::ptrdiff_t terms, Isa isa) {
  reducer.store = store_low_bytes;
  if (is_built_among<PLUCK_BUILD_F32>(dtype)) return PLUCK_TUNED(Sum<float, float>);
  // Few enough narrow terms cannot overflow 32 bits.
  const bool is_wide = reducer.out_width == 8;
  const std::ptrdiff_t width = static_cast<std::ptrdiff_t>(dtype_size(dtype));
  if (!is_wide || (width <= 2 && terms <= INT32_MAX >> 8 * width)) {
    if (is_wide) reducer.store = store_sign_extended;
    if (is_built_among<PLUCK_BUILD_I8>(dtype)) return PLUCK_TUNED(Sum<int8_t, int32_t>);
    if (is_built_among<PLUCK_BUILD_U8>(dtype)) return PLUCK_TUNED(Sum<uint8_t, int32_t>);
    if (is_built_among<PLUCK_BUILD_I16>(dtype)) return PLUCK_TUNED(Sum<int16_t, int32_t>);
    if (is_built_among<kIntegersOfWidth<4>>(dtype)) return PLUCK_TUNED(Sum<int32_t, int32_t>);
    if constexpr (tuning::kTunedSumsOfRareDtypes) {
      if (is_built_among<PLUCK_BUILD_BOOL>(dtype)) return PLUCK_TUNED(Sum<BoolTerm, int32_t>);
    }
    reducer.store = store_low_bytes;
  }
  if (!choose_for_halves<true>(reducer, dtype, isa)) {
    choose_for_any_integer<baseline::Sum, tuning::kTunedSumsOfRareDtypes>(reducer, dtype);
  }
}

void choose_product(Reducer& reducer, Dtype dtype, std::ptrdiff_t /*terms*/, Isa isa) {
  reducer.store = store_low_bytes;
  if (is_built_among<PLUCK_BUILD_F32>(dtype)) return PLUCK_TUNED(Product<float, float>);
  if (is_built_among<kIntegersOfWidth<4>>(dtype) && reducer.out_width <= 4) {
    return PLUCK_TUNED(Product<int32_t, int32_t>);
  }
  if (!choose_for_halves<false>(reducer, dtype, isa)) {
    choose_for_any_integer<baseline::Product, false>(reducer, dtype);
  }
}

void choose_mean(Reducer& reducer, Dtype dtype, std::ptrdiff_t terms, Isa isa) {
  reducer.scale = 1 / to_float(terms);
  if (!choose_for_halves<true>(reducer, dtype, isa) && is_built(Dtype::f32)) {
    reducer.store = store_floats<Dtype::f32>;
    PLUCK_TUNED(Mean<float>);
  }
}

void choose_any(Reducer& reducer, Dtype /*dtype*/, std::ptrdiff_t /*terms*/, Isa isa) {
  reducer.store = store_low_bytes;
  PLUCK_TUNED(Any);
}

void choose_all(Reducer& reducer, Dtype /*dtype*/, std::ptrdiff_t /*terms*/, Isa isa) {
  reducer.store = store_low_bytes;
  PLUCK_TUNED(All);
}

void choose_i8_sum(Reducer& reducer, Isa isa) { PLUCK_TUNED(Sum<int8_t, int32_t>); }

template <Order kOrder>
bool fold_byte_extremes(const FoldLines& lines) {
  return PLUCK_FOR_ISA(lines.isa, fold_extremes_of_bytes<kOrder == Order::greatest_first>)(lines);
}

template bool fold_byte_extremes<Order::greatest_first>(const FoldLines&);
template bool fold_byte_extremes<Order::nan_then_least>(const FoldLines&);

}  // namespace pluck::detail
