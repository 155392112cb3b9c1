// SPDX-License-Identifier: Apache-2.0
// See hard_swish.cpp.

struct HardSwish : MapOp<> {
  template <class V>
  V operator()(V x) const {
    return hard_swish_lanes(x);
  }
};
constexpr MapLoop kHardSwishLoop = float_loop<HardSwish, float>;
