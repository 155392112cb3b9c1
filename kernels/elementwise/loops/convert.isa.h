// SPDX-License-Identifier: Apache-2.0
// The loops of convert.h.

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

MapLoop choose_resize(Dtype from, std::ptrdiff_t width) {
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

MapLoop integer_to_f32_loop(Dtype from) {
  if (is_built_among<PLUCK_BUILD_U8>(from)) return map_loop<ToF32, float, uint8_t>;
  if (is_built_among<PLUCK_BUILD_I8>(from)) return map_loop<ToF32, float, int8_t>;
  if (is_built_among<PLUCK_BUILD_I16>(from)) return map_loop<ToF32, float, int16_t>;
  if (is_built_among<PLUCK_BUILD_U16>(from)) return map_loop<ToF32, float, uint16_t>;
  if (is_built_among<PLUCK_BUILD_I32>(from)) return map_loop<ToF32, float, int32_t>;
  if (is_built_among<PLUCK_BUILD_BOOL>(from)) return map_loop<BoolToF32, uint32_t, uint8_t>;
  return nullptr;
}

struct Truncate : MapOp<> {
  static constexpr bool kSaturates = true;

  template <class V>
  auto operator()(V x) const {
    return vtruncate(x);
  }
};

MapLoop choose_truncate(Dtype to) {
  if (is_built_among<PLUCK_BUILD_I8>(to)) return map_loop<Truncate, int8_t, float>;
  if (is_built_among<PLUCK_BUILD_U8>(to)) return map_loop<Truncate, uint8_t, float>;
  if (is_built_among<PLUCK_BUILD_I16>(to)) return map_loop<Truncate, int16_t, float>;
  if (is_built_among<PLUCK_BUILD_U16>(to)) return map_loop<Truncate, uint16_t, float>;
  if (is_built_among<PLUCK_BUILD_I32>(to)) return map_loop<Truncate, int32_t, float>;
  return nullptr;
}
