// SPDX-License-Identifier: Apache-2.0
// See sigmoid.cpp.

struct Sigmoid {
  template <class V>
  V operator()(V x) const {
    return sigmoid_lanes(x);
  }
};
constexpr MapLoop kSigmoidLoop = costly_loop<Sigmoid>;

struct Silu {
  template <class V>
  V operator()(V x) const {
    return x * sigmoid_lanes(x);
  }
};
constexpr MapLoop kSiluLoop = costly_loop<Silu>;
