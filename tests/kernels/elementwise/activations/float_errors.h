// SPDX-License-Identifier: Apache-2.0
// Measures the greatest error of each float function on f32 inputs. The property tests try a sample
// on every target, and `./dev test errors` all of them on the host.
#pragma once

#include <pluck/activations.h>
#include <pluck/elementary.h>

#include <cfloat>
#include <cstdint>
#include <cstring>
#include <vector>

#include "tests/kernels/elementwise/activations/real_functions.h"

namespace pluck::test {

/// What one instruction set gave at its worst.
struct WorstError {
  /// The error over |w|, or over 1 + |w| if the bound has an absolute part. Infinite for a wrong
  /// special value, and for any error of an exact function.
  double error = 0;
  float x = 0;
  float y = 0;
};

template <class To, class From>
To same_bits(From from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

inline double error_of(float found, double wanted, ErrorBound bound) {
  if (same_bits<std::uint32_t>(found) == same_bits<std::uint32_t>(static_cast<float>(wanted))) {
    return 0;
  }
  if (std::isnan(found) || std::isnan(wanted)) {
    return std::isnan(found) && std::isnan(wanted) ? 0 : INFINITY;
  }
  const double size = std::fabs(wanted);
  // A subnormal result may be flushed, and otherwise has the precision of the least normal one.
  if (found == 0 && size * (1 - bound.relative) < kLeastNormal) {
    return std::signbit(found) == std::signbit(wanted) || bound.absolute != 0 ? 0 : INFINITY;
  }
  if (bound.is_exact() || std::isinf(wanted)) return INFINITY;
  const double finite = std::isinf(found) ? std::copysign(0x1p128, found) : found;
  return std::fabs(finite - wanted) /
         std::max(size + bound.absolute / bound.relative, kLeastNormal);
}

inline float flushed(float x) { return std::fabs(x) < FLT_MIN ? std::copysign(0.0F, x) : x; }

using UnaryKernel = Error (*)(KernelContext&, const TensorView&, Output);
inline constexpr std::size_t kErrorBatch = 1024;

/// Most floats are so small or so large that across a batch of neighbours the function is a line,
/// to 12 digits, or one special value. Drawing that line spares libm most of its calls.
template <double (*kReal)(double)>
bool draw_if_straight(const float* x, double* wanted) {
  constexpr std::size_t kMiddle = kErrorBatch / 2;
  const double first = kReal(x[0]), middle = kReal(x[kMiddle]), last = kReal(x[kErrorBatch - 1]);
  const bool is_flat = same_bits<std::uint64_t>(first) == same_bits<std::uint64_t>(last) &&
                       same_bits<std::uint64_t>(first) == same_bits<std::uint64_t>(middle);
  if (is_flat) {
    std::fill_n(wanted, kErrorBatch, first);
    return true;
  }
  const double slope = (last - first) / (kErrorBatch - 1);
  if (!(std::fabs(first + slope * kMiddle - middle) < 1e-12 * std::fabs(first))) return false;
  for (int i = 0; i < int{kErrorBatch}; ++i) wanted[i] = first + slope * i;
  return true;
}

/// Whether any error may exceed `worst`. Unlike `error_of`, this is vectorised.
inline bool may_be_worse(const float* found, const double* wanted, ErrorBound bound, double worst) {
  const double offset = bound.is_exact() ? 0 : bound.absolute / bound.relative;
  int suspects = 0;
  for (std::size_t i = 0; i < kErrorBatch; ++i) {
    const int is_right = same_bits<std::uint32_t>(found[i]) ==
                         same_bits<std::uint32_t>(static_cast<float>(wanted[i]));
    const int are_nans = int{std::isnan(found[i])} & int{std::isnan(wanted[i])};
    const int is_near = std::fabs(found[i] - wanted[i]) < worst * (std::fabs(wanted[i]) + offset);
    suspects += 1 - (is_right | are_nans | is_near);
  }
  return suspects != 0;
}

/// Tries every `stride`-th bit pattern, and returns an entry for each of `isas`.
template <double (*kReal)(double)>
std::vector<WorstError> sweep(UnaryKernel kernel, ErrorBound bound, std::uint32_t stride,
                              const std::vector<Isa>& isas) {
  std::vector<WorstError> worst(isas.size());
  std::vector<float> x(kErrorBatch), found(kErrorBatch);
  std::vector<double> wanted(kErrorBatch);
  for (std::uint64_t bits = 0; bits <= UINT32_MAX; bits += std::uint64_t{stride} * kErrorBatch) {
    for (std::uint32_t i = 0; i < kErrorBatch; ++i) {
      x[i] = same_bits<float>(static_cast<std::uint32_t>(bits) + i * stride);
    }
    if (stride != 1 || bound.is_exact() || !draw_if_straight<kReal>(x.data(), wanted.data())) {
      for (std::size_t i = 0; i < kErrorBatch; ++i) wanted[i] = kReal(x[i]);
    }
    for (std::size_t k = 0; k < isas.size(); ++k) {
      KernelContext ctx;
      ctx.set_isa(isas[k]);
      kernel(ctx, TensorView(x.data(), {kErrorBatch}), Tensor::room(found.data(), kErrorBatch));
      if (!ctx.ok()) worst[k].error = INFINITY;
      if (!may_be_worse(found.data(), wanted.data(), bound, worst[k].error)) continue;
      for (std::size_t i = 0; i < kErrorBatch; ++i) {
        double error = error_of(found[i], wanted[i], bound);
        if (error <= worst[k].error) continue;
        error = std::min(error, error_of(found[i], kReal(flushed(x[i])), bound));
        // At -inf, 0 may stand for a NaN.
        if (bound.absolute != 0 && x[i] == -INFINITY && found[i] == 0) error = 0;
        if (error > worst[k].error) worst[k] = {error, x[i]};
      }
    }
  }
  return worst;
}

/// Tries 2^32 / 16 / `stride` seeded pairs. Half of the bases are near 1 and all results span the
/// range of f32, since the error grows with the exponent.
inline std::vector<WorstError> sweep_pow(UnaryKernel /*none*/, ErrorBound bound,
                                         std::uint32_t stride, const std::vector<Isa>& isas) {
  std::vector<WorstError> worst(isas.size());
  std::vector<float> x(kErrorBatch), y(kErrorBatch), found(kErrorBatch);
  std::vector<double> wanted(kErrorBatch);
  std::uint64_t state = 1;
  const auto below = [&state](std::uint32_t limit) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>((state >> 32) * limit >> 32);
  };
  for (std::uint64_t done = 0; done < 1U << 28; done += std::uint64_t{stride} * kErrorBatch) {
    for (std::size_t i = 0; i < kErrorBatch; ++i) {
      x[i] = same_bits<float>(i % 2 == 0 ? 0x3F000000 + below(1U << 24)
                                         : 0x00800000 + below(0x7F000000));
      y[i] = static_cast<float>((below(1U << 30) * 0x1p-22 - 127) / std::log2(double{x[i]}));
      wanted[i] = std::pow(double{x[i]}, double{y[i]});
    }
    for (std::size_t k = 0; k < isas.size(); ++k) {
      KernelContext ctx;
      ctx.set_isa(isas[k]);
      pow_out(ctx, TensorView(x.data(), {kErrorBatch}), TensorView(y.data(), {kErrorBatch}),
              Tensor::room(found.data(), kErrorBatch));
      for (std::size_t i = 0; i < kErrorBatch; ++i) {
        const double error = ctx.ok() ? error_of(found[i], wanted[i], bound) : INFINITY;
        if (error > worst[k].error) worst[k] = {error, x[i], y[i]};
      }
    }
  }
  return worst;
}

template <bool kApproximate>
Error some_gelu_out(KernelContext& ctx, const TensorView& data, Output out) {
  return gelu_out(ctx, data, *out, {kApproximate});
}

inline Error default_leaky_relu_out(KernelContext& ctx, const TensorView& data, Output out) {
  return leaky_relu_out(ctx, data, *out);
}
inline double default_leaky_relu(double x) { return real::prelu(x, 0.01F); }

struct FloatFunction {
  std::vector<WorstError> measure(std::uint32_t stride, const std::vector<Isa>& isas) const {
    return sweeper(kernel, bound, stride, isas);
  }

  const char* name;
  UnaryKernel kernel;
  decltype(&sweep_pow) sweeper;
  ErrorBound bound;
};

inline constexpr FloatFunction kFloatFunctions[] = {
    {"exp", exp_out, sweep<real::exp>, kRelative},
    {"log", log_out, sweep<real::log>, kMixed},
    {"pow", nullptr, sweep_pow, kPowBound},
    {"rsqrt", rsqrt_out, sweep<real::rsqrt>, kRelative},
    {"sigmoid", sigmoid_out, sweep<real::sigmoid>, kRelative},
    {"tanh", tanh_out, sweep<real::tanh>, kRelative},
    {"silu", silu_out, sweep<real::silu>, kMixed},
    {"hard_swish", hard_swish_out, sweep<real::hard_swish>, kMixed},
    {"gelu", some_gelu_out<false>, sweep<real::gelu>, kMixed},
    {"gelu_approximate", some_gelu_out<true>, sweep<real::tanh_gelu>, kMixed},
    {"floor", floor_out, sweep<real::floor>, kExact},
    {"ceil", ceil_out, sweep<real::ceil>, kExact},
    {"round", round_out, sweep<real::round>, kExact},
    {"sqrt", sqrt_out, sweep<real::sqrt>, kExact},
    {"leaky_relu", default_leaky_relu_out, sweep<default_leaky_relu>, kExact},
};

}  // namespace pluck::test
