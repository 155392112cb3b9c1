// SPDX-License-Identifier: Apache-2.0
// See rounding.cpp.

struct Floor : MapOp<> {
  template <class V>
  V operator()(V x) const {
    return vfloor(x);
  }
};
constexpr MapLoop kFloorLoop = float_loop<Floor, float>;

struct Ceil : MapOp<> {
  template <class V>
  V operator()(V x) const {
    return vceil(x);
  }
};
constexpr MapLoop kCeilLoop = float_loop<Ceil, float>;

struct Round : MapOp<> {
  template <class V>
  V operator()(V x) const {
    return vnearest(x);
  }
};
constexpr MapLoop kRoundLoop = float_loop<Round, float>;
