// SPDX-License-Identifier: Apache-2.0
// See exp.cpp.

struct Exp {
  template <class V>
  V operator()(V x) const {
    return exp_lanes(x);
  }
};
constexpr MapLoop kExpLoop = costly_loop<Exp>;
