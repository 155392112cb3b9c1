// SPDX-License-Identifier: Apache-2.0
// The weights of softmax_rows.h: worked out, or looked up. `V` has lanes of i32.

// exp(x) for x in [-1/4, 0), both with 31 bits of fraction: Taylor's series about -1/8.
template <class V>
PLUCK_ALWAYS_INLINE V exp_of_quarter(V x) {
  const V at_centre = splat_like(x, 1895147668);
  const V third = splat_like(x, 715827883);
  x = x + (1 << 28);
  const V square = vmultiply_high(x, x);
  // Both of these are rounded while they are positive.
  const V quartic = (vmultiply_high(square, square) + 2) >> 2;
  const V rest = (vmultiply_high(quartic + vmultiply_high(square, x), third) + square + 1) >> 1;
  return at_centre + vmultiply_high(at_centre, x + rest);
}

template <class V>
PLUCK_NOINLINE V weight_at(V distance, Multiplier factor) {
  // exp(-1/4), exp(-1/2), and so on to exp(-16).
  static constexpr int32_t kPowers[] = {1672461947, 1302514674, 790015084, 290630308,
                                        39332535,   720401,     242};
  constexpr int32_t kQuarter = 1 << 24;
  const V zero = splat_like(distance, 0);
  const V logit =
      vmultiply_high((zero - distance) << factor.shift, splat_like(distance, factor.fraction));
  const V fraction = (logit & (kQuarter - 1)) - kQuarter;
  V weight = exp_of_quarter(fraction << 5);
  V quarters = (fraction - logit) >> 24;
  for (const int32_t power : kPowers) {
    weight =
        select_equal(quarters & 1, zero, weight, vmultiply_high(weight, splat_like(weight, power)));
    quarters = quarters >> 1;
  }
  weight = select_equal(logit, zero, splat_like(weight, INT32_MAX), weight);
  // Beyond this the logit may not fit.
  const V radius = splat_like(distance, (31 << 26) >> factor.shift);
  return select_greater(distance, radius, zero, weight);
}

void fill_table(Multiplier factor, uint32_t* table) {
#if PLUCK_HAS_VECTORS
  for (int32_t i = 0; i < kSoftmaxWeights; i += int32_t{kLanes<int32_t>}) {
    vstore(table + i, weight_at(splat<int32_t>(255 - i) - iota<int32_t>(), factor));
  }
#else
  for (int32_t i = 0; i < kSoftmaxWeights; ++i) {
    table[i] = static_cast<uint32_t>(weight_at(Scalar<int32_t>(255 - i), factor).raw);
  }
#endif
}

// Each of the two sources gives the weights of a row, once it is told the row's greatest element.
struct ComputedWeights {
  static constexpr bool kIsCheap = false;

  void set_peak(int32_t greatest) { peak = greatest; }
  uint32_t one(const Byte* at) const {
    return static_cast<uint32_t>(weight_at(Scalar<int32_t>(peak - load<int8_t>(at)), factor).raw);
  }
#if PLUCK_HAS_VECTORS
  Vec<int32_t> several(const Byte* at) const {
    return weight_at(splat(peak) - vload_widened<int32_t, int8_t>(at), factor);
  }
#endif

  Multiplier factor;
  int32_t peak = 0;
};

struct TabledWeights {
  static constexpr bool kIsCheap = true;

  PLUCK_ALWAYS_INLINE void set_peak(int32_t peak) {
    origin = address_of(table) + sizeof *table * static_cast<std::size_t>(255 - peak);
    keep_in_register(origin);
  }
  PLUCK_ALWAYS_INLINE uint32_t one(const Byte* at) const {
    return load_at<uint32_t>(origin + sizeof *table * static_cast<std::size_t>(load<int8_t>(at)));
  }
#if PLUCK_HAS_VECTORS
  PLUCK_ALWAYS_INLINE Vec<int32_t> several(const Byte* at) const {
#if defined(PLUCK_USES_HELIUM)
    return gather_weights(origin, at);
#else
    // AVX2's gather is slower than this on many CPUs.
    return lane_by_lane(at, std::make_index_sequence<kLanes<int32_t> >());
#endif
  }
  template <std::size_t... kLane>
  PLUCK_ALWAYS_INLINE Vec<int32_t> lane_by_lane(const Byte* at,
                                                std::index_sequence<kLane...> /*lanes*/) const {
    return vcast<int32_t>(Vec<uint32_t>{{one(at + kLane)...}});
  }
#endif

  const uint32_t* table;
  // Where an element of 0 has its weight, which may be outside the table.
  std::uintptr_t origin = 0;
};
