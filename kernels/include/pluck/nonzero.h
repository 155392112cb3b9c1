// Where a tensor is not zero.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace pluck {

enum class NonzeroLayout : std::uint8_t {
  rows,     ///< [n, rank], as in PyTorch.
  columns,  ///< [rank, n], as in ONNX.
};

struct NonzeroOptions {
  NonzeroLayout layout = NonzeroLayout::rows;
  /// Fixes n: the list is cut to this length, or padded with `fill`.
  std::optional<std::ptrdiff_t> size;
  /// With `size`, the dtype of `indices` must be able to hold it.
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

/// The coordinates of the n non-zero elements, in row-major order. NaN and subnormals are non-zero,
/// and -0 is zero. `indices` needs room only for what is found; room for every element saves a
/// counting pass. The 0-d `count` is the number of hits before any cut. Needs no scratch.
/// @size size
Error nonzero_out(KernelContext& ctx, const TensorView& data, Output indices,
                  OptionalOutput count = none, const NonzeroOptions& options = {});
/// The shapes of `indices`, as if every element were a hit, and of `count`.
std::array<Shape, 2> nonzero_shape(const TensorView& data, const NonzeroOptions& options = {});
ScratchSize nonzero_scratch(const TensorView& data, const NonzeroOptions& options = {});

}  // namespace pluck
