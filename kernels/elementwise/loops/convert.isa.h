// The loops of convert.h.

struct Identity : MapOp<> {
  template <class V>
  V operator()(V x) const {
    return x;
  }
};

struct ZeroOrOne : MapOp<> {
  template <class V>
  V operator()(V x) const {
    return vmin(x, splat_like(x, 1));
  }
};

template <class Op, class From>
MapLoop resize_loop_from(std::ptrdiff_t to_width) {
  MapLoop loop = nullptr;
  with_width(to_width, [&](auto bits) {
    using To = decltype(bits);
    // The low bits do not depend on the sign.
    using Read = std::conditional_t<sizeof(To) <= sizeof(From), std::make_unsigned_t<From>, From>;
    // Only a bool, and the low half of 64 bits, keep their width.
    if constexpr (sizeof(To) != sizeof(From) || std::is_same_v<Op, ZeroOrOne> || sizeof(To) == 4) {
      loop = map_loop<Op, To, Read>;
    }
  });
  return loop;
}

MapLoop resize_loop(Dtype from, std::ptrdiff_t width) {
  if (is_built_among<PLUCK_BUILD_BOOL>(from)) return resize_loop_from<ZeroOrOne, uint8_t>(width);
  if (is_built_among<PLUCK_BUILD_I8>(from)) return resize_loop_from<Identity, int8_t>(width);
  if (is_built_among<PLUCK_BUILD_U8>(from)) return resize_loop_from<Identity, uint8_t>(width);
  if (is_built_among<PLUCK_BUILD_I16>(from)) return resize_loop_from<Identity, int16_t>(width);
  if (is_built_among<PLUCK_BUILD_U16>(from)) return resize_loop_from<Identity, uint16_t>(width);
  if (is_built_among<PLUCK_BUILD_I32>(from)) return resize_loop_from<Identity, int32_t>(width);
  return resize_loop_from<Identity, uint32_t>(width);
}

struct ToF32 : MapOp<> {
  template <class V>
  auto operator()(V x) const {
    return vfloat(vcast<int32_t>(x));
  }
};

struct BoolToF32 : MapOp<> {
  template <class V>
  V operator()(V x) const {
    return ZeroOrOne()(x) * power_of_two_bits(0);
  }
};

struct Dequantize : MapOp<Conversion> {
  template <class V>
  auto operator()(V q) const {
    return vfloat(vcast<int32_t>(q) - given.quantization.zero_point) * given.quantization.scale;
  }
};

template <class Op>
MapLoop loop_to_f32(Dtype from) {
  if (is_built_among<PLUCK_BUILD_I8>(from)) return map_loop<Op, float, int8_t>;
  if (is_built_among<PLUCK_BUILD_U8>(from)) return map_loop<Op, float, uint8_t>;
  if (is_built_among<PLUCK_BUILD_I16>(from)) return map_loop<Op, float, int16_t>;
  if (is_built_among<PLUCK_BUILD_U16>(from)) return map_loop<Op, float, uint16_t>;
  if (is_built_among<PLUCK_BUILD_I32>(from)) return map_loop<Op, float, int32_t>;
  return nullptr;
}

MapLoop integer_to_f32_loop(Dtype from) {
  if (is_built_among<PLUCK_BUILD_BOOL>(from)) return map_loop<BoolToF32, uint32_t, uint8_t>;
  return loop_to_f32<ToF32>(from);
}

MapLoop dequantize_loop(Dtype from) { return loop_to_f32<Dequantize>(from); }

struct Truncate : MapOp<> {
  static constexpr bool kSaturates = true;

  template <class V>
  auto operator()(V x) const {
    return vtruncate(x);
  }
};

MapLoop truncate_loop(Dtype to) {
  if (is_built_among<PLUCK_BUILD_I8>(to)) return map_loop<Truncate, int8_t, float>;
  if (is_built_among<PLUCK_BUILD_U8>(to)) return map_loop<Truncate, uint8_t, float>;
  if (is_built_among<PLUCK_BUILD_I16>(to)) return map_loop<Truncate, int16_t, float>;
  if (is_built_among<PLUCK_BUILD_U16>(to)) return map_loop<Truncate, uint16_t, float>;
  if (is_built_among<PLUCK_BUILD_I32>(to)) return map_loop<Truncate, int32_t, float>;
  return nullptr;
}

template <Rounding kRounding>
struct Quantize : MapOp<Conversion> {
  static constexpr MapForm kBestForm = kHasVectorDivision ? MapForm::vector : MapForm::single;

  template <class V>
  auto operator()(V x) const {
    const auto whole = rounded(vdivide(x, splat_like(x, given.quantization.scale)));
    const int32_t zero_point = given.quantization.zero_point;
    return vmin(vmax(whole, splat_like(whole, least_value(given.to) - zero_point)),
                splat_like(whole, greatest_value(given.to) - zero_point)) +
           zero_point;
  }

  template <class V>
  static auto rounded(V ratio) {
    if constexpr (kRounding == Rounding::half_even) return vround(ratio);
    // Adding 0.5 itself would round the float just below it up to 1.
    constexpr int32_t kAlmostHalf = power_of_two_bits(-1) - 1;
    return vtruncate(ratio + vcast<float>((vcast<int32_t>(ratio) & INT32_MIN) | kAlmostHalf));
  }
};

template <Rounding kRounding>
MapLoop quantize_loop(Dtype to) {
  using Op = Quantize<kRounding>;
  if (is_built_among<kIntegersOfWidth<1>>(to)) return map_loop<Op, uint8_t, float>;
  if (is_built_among<kIntegersOfWidth<2>>(to)) return map_loop<Op, uint16_t, float>;
  return nullptr;
}
