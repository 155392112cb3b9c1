// SPDX-License-Identifier: Apache-2.0
// From how many elements, in its largest tensor, a node is faster on pluck than on the stock
// kernel.
//
// On a Cortex-M, a node's views and checks take 1,200 to 5,000 instructions in each run. These
// sizes earn that back, by counts on Cortex-M55. Results never depend on them. Ops that take
// indices have none, since TFLM does not check those.
#pragma once

#include "integrations/tflm/node.h"

namespace pluck::detail::tflm::break_even {

/// The stock kernel takes 40 or more instructions an element: it rescales, reduces or calls libm.
inline constexpr std::int32_t kCostly = 64;
/// Copies of prepared rows, which need no views.
inline constexpr std::int32_t kRows = 256;
/// The stock kernel is a plain loop.
inline constexpr std::int32_t kPlain = 512;
/// The stock kernel is vectorised, or copies short runs.
inline constexpr std::int32_t kQuick = 2048;
/// The stock kernel is little but `memcpy`.
inline constexpr std::int32_t kCopying = 16384;
inline constexpr std::int32_t kNever = INT32_MAX;

template <std::int32_t kLeast>
std::int32_t from(const Node& /*node*/) {
  return kLeast;
}

/// For ops that are costly only where they rescale.
inline std::int32_t by_dtype(const Node& node) {
  return is_quantized(node.input_dtype(0)) ? kCostly : kPlain;
}

/// CMSIS-NN adds and multiplies only tensors of one shape.
template <std::int32_t kBesideCmsisNn>
std::int32_t arithmetic(const Node& node) {
  const bool is_tuned = stock_has_cmsis_nn() && is_quantized(node.input_dtype(0)) &&
                        node.input(0).shape() == node.input(1).shape();
  return is_tuned ? kBesideCmsisNn : by_dtype(node);
}

/// For ops of which CMSIS-NN has an i8 kernel.
template <std::int32_t kBesideCmsisNn, std::int32_t kOtherwise>
std::int32_t beside_cmsis_nn(const Node& node) {
  return stock_has_cmsis_nn() && node.input_dtype(0) == Dtype::i8 ? kBesideCmsisNn : kOtherwise;
}

/// With Helium, CMSIS-NN's maximum and minimum are the same loops as pluck's.
inline std::int32_t extreme(const Node& node) {
#ifdef __ARM_FEATURE_MVE
  return beside_cmsis_nn<kNever, kPlain>(node);
#else
  return from<kPlain>(node);
#endif
}

/// A 32-bit core gains nothing on i64.
inline std::int32_t comparing(const Node& node) {
  return sizeof(void*) == 4 && node.input_dtype(0) == Dtype::i64 ? kNever : kPlain;
}

}  // namespace pluck::detail::tflm::break_even
