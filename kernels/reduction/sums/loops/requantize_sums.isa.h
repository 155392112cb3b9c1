// SPDX-License-Identifier: Apache-2.0
// The two forms of the `store` of a `QuantizedSum`.

// For any sums and multiplier.
[[maybe_unused]] void store_rescaled(const Reducer& reducer, const Byte* sums, std::ptrdiff_t count,
                                     Byte* out, std::ptrdiff_t step) {
  const auto& sum = static_cast<const QuantizedSum&>(reducer);
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    const Scalar<int32_t> centered = Scalar(load<int32_t>(sums + 4 * i)) - sum.zero_sum;
    store(out + i * step,
          clamp_to<int8_t>((rescale(centered, sum.multiplier) + sum.to.zero_point).raw));
  }
}

// For those that suit a `Requantizer`.
[[maybe_unused]] void store_requantized(const Reducer& reducer, const Byte* sums,
                                        std::ptrdiff_t count, Byte* out, std::ptrdiff_t step) {
  const auto& sum = static_cast<const QuantizedSum&>(reducer);
  const Requantizer by = requantizer_of(sum.multiplier, sum.to.zero_point);
  const int32_t zero_sum = sum.zero_sum;
  const Byte* const end = sums + 4 * count;
  // One multiply-add centres a sum and shifts it.
  int32_t factor = 2 << by.left;
  int32_t addend = -zero_sum * factor;
  keep_in_register(factor), keep_in_register(addend);
  const auto element = [&](const Byte* at) PLUCK_INLINE_LAMBDA {
    return clamp_to<int8_t>(
        scale_doubled(Scalar(load<int32_t>(at)) * factor + addend, by.scaler).raw);
  };
  if (step == 1 && count >= 4) {
#if PLUCK_HAS_VECTORS
    for (const Byte* const stop = sums + (4 * count & -kVectorBytes); sums != stop;
         sums += kVectorBytes) {
      vstore_saturated<int8_t>(out, scale(vload<int32_t>(sums) - zero_sum, by));
      out += kLanes<int32_t>;
    }
#else
    for (const Byte* const stop = sums + (4 * count & -16); sums != stop; sums += 16, out += 4) {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 4; ++i) store(out + i, element(sums + 4 * i));
    }
#endif
  }
  for (std::uintptr_t to = address_of(out); sums != end; sums += 4) {
    store_at(to, element(sums));
    to += static_cast<std::uintptr_t>(step);
  }
}
