// SPDX-License-Identifier: Apache-2.0
// See log.cpp.

struct Log {
  template <class V>
  V operator()(V x) const {
    return log_lanes(x);
  }
};
constexpr MapLoop kLogLoop = costly_loop<Log>;
