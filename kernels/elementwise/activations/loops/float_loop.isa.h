// See float_loop.h.

// The base of a functor that is too long to gain by unrolling.
struct CostlyOp : MapOp<> {
  static constexpr MapForm kBestForm = kHasFloatVectors ? MapForm::vector : MapForm::single;
};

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
    std::conditional_t<kHasFloatVectors && !kPreferSize && Op::kBestForm == MapForm::vector,
                       OnlyVectors<Op>, Op>;

template <class Op, class... From>
inline constexpr MapLoop float_loop = (kSingleDtypes & kBuiltData) != 0
                                          ? map_loop<FloatOp<Op>, float, From...>
                                          : MapLoop{};
