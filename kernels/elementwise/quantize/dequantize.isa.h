// SPDX-License-Identifier: Apache-2.0
// The loops of `dequantize`. Helium flushes subnormals, but a whole number of scales is never one.

struct DequantizeByElements : MapOp<> {
  template <class V, class Floats>
  Floats operator()(V q, Floats scale) const {
    return vfloat(vcast<int32_t>(q)) * scale;
  }
};

struct Dequantize : ScalingOp {
  template <class V>
  auto operator()(V q) const {
    const auto steps = vfloat(vcast<int32_t>(q) - given.quantization.zero_point);
    return steps * splat_like(steps, given.quantization.scale);
  }
};

struct DequantizeToHalf : Dequantize {
  static constexpr MapForm kBestForm = MapForm::single;

  template <class T>
  Scalar<uint16_t> operator()(Scalar<T> q) const {
    const uint32_t bits = vcast<uint32_t>(Dequantize::operator()(Scalar<int32_t>(q.raw))).raw;
    return given.floats == Dtype::f16 ? f32_to_f16_bits(bits) : f32_to_bf16_bits(bits);
  }
};

template <class Op, class To>
MapLoop loop_from(Dtype from) {
  if (is_built_among<PLUCK_BUILD_I8>(from)) return map_loop<Op, To, int8_t>;
  if (is_built_among<PLUCK_BUILD_U8>(from)) return map_loop<Op, To, uint8_t>;
  if (is_built_among<PLUCK_BUILD_I16>(from)) return map_loop<Op, To, int16_t>;
  if (is_built_among<PLUCK_BUILD_U16>(from)) return map_loop<Op, To, uint16_t>;
  return map_loop<Op, To, int32_t>;
}

MapLoop row_loop(Dtype from, Dtype to) {
  if (is_built_among<kHalfDtypes>(to)) return loop_from<DequantizeToHalf, uint16_t>(from);
  return loop_from<Dequantize, float>(from);
}

// For weights and biases, whose zero points are 0.
MapLoop element_loop(Dtype from, Dtype to) {
  using Op = DequantizeByElements;
  if (to != Dtype::f32) return nullptr;
  if (is_built_among<PLUCK_BUILD_I8>(from)) return map_loop<Op, float, int8_t, float>;
  if (is_built_among<PLUCK_BUILD_I16>(from)) return map_loop<Op, float, int16_t, float>;
  return is_built_among<PLUCK_BUILD_I32>(from) ? map_loop<Op, float, int32_t, float> : nullptr;
}
