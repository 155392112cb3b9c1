// SPDX-License-Identifier: Apache-2.0
// Order keys in vector lanes.

#if PLUCK_HAS_VECTORS

// Maps elements of at most 32 bits, each at the top of its lane, to signed lanes in the order of
// their keys. A 32-bit element gets exactly its key with the top bit flipped. Not for bools.
class VectorKeys {
 public:
  using Lane = std::int32_t;

  VectorKeys(Dtype dtype, Order order) : is_float_(is_floating(dtype)) {
    const FloatKeys<std::uint32_t> floats(dtype, order);
    const std::uint32_t sign = kSignBit<std::uint32_t>;
    const std::uint32_t flip =
        is_float_ ? floats.flip : IntegerKeys<std::uint32_t>(dtype, order).flip ^ sign;
    flip_ = splat(static_cast<Lane>(flip));
    // The other floats have the exponent of f32.
    infinity_ = splat(static_cast<Lane>(dtype == Dtype::f16 ? 0x7C000000 : floats.infinity));
    nan_ = splat(static_cast<Lane>(floats.nan_key ^ sign));
  }

  Vec<Lane> operator()(Vec<Lane> bits) const {
    if (!is_float_) return bits ^ flip_;
    const Vec<Lane> magnitude = bits & splat<Lane>(INT32_MAX);
    const Vec<Lane> late = (bits ^ flip_) >> 31;
    return vselect(vgreater(magnitude, infinity_), nan_, (magnitude ^ late) - late);
  }

 private:
  Vec<Lane> flip_;
  Vec<Lane> infinity_;
  Vec<Lane> nan_;
  bool is_float_;
};

#endif
