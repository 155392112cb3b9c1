// SPDX-License-Identifier: Apache-2.0
// See tanh.cpp.

struct Tanh {
  template <class V>
  V operator()(V x) const {
    return tanh_lanes(x);
  }
};
constexpr MapLoop kTanhLoop = costly_loop<Tanh>;
