// SPDX-License-Identifier: Apache-2.0
// See sqrt.cpp.

struct Sqrt : MapOp<> {
  static constexpr MapForm kBestForm = kHasVectorDivision ? MapForm::vector : MapForm::unrolled;

  template <class V>
  V operator()(V x) const {
    return vsqrt(x);
  }
};
constexpr MapLoop kSqrtLoop = float_loop<Sqrt, float>;

struct Rsqrt {
  template <class V>
  V operator()(V x) const {
    return vrsqrt(x);
  }
};
constexpr MapLoop kRsqrtLoop = costly_loop<Rsqrt>;
