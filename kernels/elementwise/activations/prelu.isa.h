// SPDX-License-Identifier: Apache-2.0
// See prelu.cpp.

struct LeakyRelu : MapOp<float> {
  template <class V>
  V operator()(V x) const {
    return prelu_lanes(x, given);
  }
};
constexpr MapLoop kLeakyReluLoop = float_loop<LeakyRelu, float>;

struct Prelu : MapOp<> {
  template <class V>
  V operator()(V x, V slope) const {
    return prelu_lanes(x, slope);
  }
};
constexpr MapLoop kPreluLoop = float_loop<Prelu, float, float>;
