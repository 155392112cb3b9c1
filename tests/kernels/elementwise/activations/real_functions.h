// SPDX-License-Identifier: Apache-2.0
// The float functions in double precision, by libm, and how far a kernel may be from them.
#pragma once

#include <algorithm>
#include <cmath>

namespace pluck::test {

/// A result w allows an error of `absolute + relative * |w|`. Zeros mean correctly rounded.
struct ErrorBound {
  bool is_exact() const { return relative == 0; }

  double absolute;
  double relative;
};

inline constexpr ErrorBound kExact{0, 0};
inline constexpr ErrorBound kRelative{0, 1e-6};
inline constexpr ErrorBound kMixed{1e-6, 1e-6};
inline constexpr ErrorBound kPowBound{0, 2e-5};

inline constexpr double kLeastNormal = 0x1p-126;

namespace real {

inline double floor(double x) { return std::floor(x); }
inline double ceil(double x) { return std::ceil(x); }
inline double round(double x) { return std::rint(x); }
// These three keep libm off its slow way to an error.
inline double sqrt(double x) { return x < 0 ? NAN : std::sqrt(x); }
inline double log(double x) { return x < 0 ? NAN : std::log(x); }
inline double exp(double x) { return x > 700 ? INFINITY : (x < -700 ? 0 : std::exp(x)); }
inline double rsqrt(double x) { return 1 / sqrt(x); }
inline double sigmoid(double x) { return 1 / (1 + exp(-x)); }
inline double tanh(double x) { return std::tanh(x); }
inline double silu(double x) { return x * sigmoid(x); }
inline double hard_swish(double x) { return x * std::clamp(x + 3, 0.0, 6.0) / 6; }
inline double gelu(double x) { return x * (x < -30 ? 0 : std::erfc(-x / std::sqrt(2.0)) / 2); }
inline double tanh_gelu(double x) {
  return x / 2 * (1 + std::tanh(0.7978845608028654 * (x + 0.044715 * x * x * x)));
}
inline double prelu(double x, double slope) { return x >= 0 ? x : slope * x; }

}  // namespace real
}  // namespace pluck::test
