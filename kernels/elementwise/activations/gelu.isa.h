// SPDX-License-Identifier: Apache-2.0
// See gelu.cpp.

struct Gelu {
  template <class V>
  V operator()(V x) const {
    return gelu_lanes(x);
  }
};
constexpr MapLoop kGeluLoop = costly_loop<Gelu>;

struct TanhGelu {
  template <class V>
  V operator()(V x) const {
    return tanh_gelu_lanes(x);
  }
};
constexpr MapLoop kTanhGeluLoop = costly_loop<TanhGelu>;
