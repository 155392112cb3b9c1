// SPDX-License-Identifier: Apache-2.0
// See typed_loops.h.

// On a microcontroller, the dtypes that models seldom have get only the smallest loop.
template <class Op>
struct Rare : Op {
  static constexpr MapForm kBestForm = kSuperscalar ? Op::kBestForm : MapForm::single;
};

template <class Op, int kInputs, class T>
MapLoop loop_of() {
  if constexpr (kInputs == 1) {
    return map_loop<Op, T, T>;
  } else {
    return map_loop<Op, T, T, T>;
  }
}

// Null unless `dtype` is a built integer.
template <class Op, int kInputs>
MapLoop integer_loop(Dtype dtype) {
  if (is_built_among<PLUCK_BUILD_I8>(dtype)) return loop_of<Op, kInputs, int8_t>();
  if (is_built_among<PLUCK_BUILD_U8>(dtype)) return loop_of<Op, kInputs, uint8_t>();
  if (is_built_among<PLUCK_BUILD_I16>(dtype)) return loop_of<Op, kInputs, int16_t>();
  if (is_built_among<PLUCK_BUILD_I32>(dtype)) return loop_of<Op, kInputs, int32_t>();
  if (is_built_among<PLUCK_BUILD_U16>(dtype)) return loop_of<Rare<Op>, kInputs, uint16_t>();
  if (is_built_among<PLUCK_BUILD_U32>(dtype)) return loop_of<Rare<Op>, kInputs, uint32_t>();
  if (is_built_among<PLUCK_BUILD_I64>(dtype)) return loop_of<Op, kInputs, int64_t>();
  if (is_built_among<PLUCK_BUILD_U64>(dtype)) return loop_of<Op, kInputs, uint64_t>();
  return nullptr;
}
