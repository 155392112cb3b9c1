// SPDX-License-Identifier: Apache-2.0
/// @file
/// Finds the coordinates of nonzero elements.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace pluck {

/// How the coordinates of n elements are arranged in the result.
enum class NonzeroLayout : std::uint8_t {
  rows,     ///< Shape [n, rank], as in PyTorch.
  columns,  ///< Shape [rank, n], as in ONNX.
};

/// Options for `nonzero_out`.
struct NonzeroOptions {
  /// How the coordinates are arranged.
  NonzeroLayout layout = NonzeroLayout::rows;
  /// If set, the result has exactly this many coordinates: the list is truncated, or padded with
  /// `fill`.
  std::optional<std::ptrdiff_t> size;
  /// The padding value. If `size` is set, the dtype of `indices` must be able to hold it.
  std::int64_t fill = -1;

  constexpr NonzeroOptions& set_layout(NonzeroLayout value) {
    layout = value;
    return *this;
  }
  constexpr NonzeroOptions& set_size(std::optional<std::ptrdiff_t> value) {
    size = value;
    return *this;
  }
  constexpr NonzeroOptions& set_fill(std::int64_t value) {
    fill = value;
    return *this;
  }
};

/// Writes the coordinates of the nonzero elements, in row-major order. NaN and subnormal values are
/// nonzero, and -0 is zero.
///
/// `indices` needs capacity only for the coordinates that are found, but capacity for every element
/// saves a counting pass. The scalar `count` receives the number of nonzero elements, before any
/// truncation. Needs no scratch memory.
/// @size size
Error nonzero_out(KernelContext& ctx, const TensorView& data, Output indices,
                  OptionalOutput count = none, const NonzeroOptions& options = {});
/// Returns the shapes of `indices` and `count` in the worst case, where every element is nonzero.
std::array<Shape, 2> nonzero_shape(const TensorView& data, const NonzeroOptions& options = {});
ScratchSize nonzero_scratch(const TensorView& data, const NonzeroOptions& options = {});

}  // namespace pluck
