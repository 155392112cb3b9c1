// SPDX-License-Identifier: Apache-2.0
// See float_loop.h.

inline constexpr bool kUsesFloatVectors = kHasFloatVectors && !kPreferSize;

template <class Op>
struct OnlyVectors : Op {
#if PLUCK_HAS_VECTORS
  template <class... T>
  Vec<float> operator()(Vec<T>... x) const {
    return Op::operator()(x...);
  }
  template <class... T>
  Scalar<float> operator()(Scalar<T>... x) const {
    return Op::operator()(splat(x.raw)...).raw[0];
  }
#endif
};

template <class Op>
using FloatOp =
    std::conditional_t<kUsesFloatVectors && Op::kBestForm == MapForm::vector, OnlyVectors<Op>, Op>;

template <class Op, class... From>
inline constexpr MapLoop float_loop =
    kHasFloatData ? map_loop<FloatOp<Op>, float, From...> : MapLoop{};

inline constexpr std::size_t kRunLanes = kUsesFloatVectors ? kVectorBytes / sizeof(float) : 1;

template <class Op>
__attribute__((flatten)) void float_run(float* to, const float* from, std::size_t count) {
  PLUCK_NO_UNROLL
  for (std::size_t turns = count / kRunLanes; turns != 0; --turns) {
#if PLUCK_HAS_VECTORS
    if constexpr (kUsesFloatVectors) vstore(to, Op()(vload<float>(from)));
#endif
    if constexpr (!kUsesFloatVectors) store(to, Op()(Scalar<float>(load<float>(from))).raw);
    to += kRunLanes;
    from += kRunLanes;
  }
}

template <class Op>
void run_in_block(const MapBlock& block, const void* /*parameters*/) {
  run_on_block(block, float_run<Op>, kRunLanes);
}

template <class Op>
inline constexpr MapLoop costly_loop = kHasFloatData ? run_in_block<Op> : MapLoop{};
