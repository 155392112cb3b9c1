// SPDX-License-Identifier: Apache-2.0
// Copies to and from a part of a tensor that was worked out in `prepare`. Streaming models have
// many small slices and joins, whose views would cost several times as much as their bytes.
#pragma once

#include "integrations/tflm/node.h"

namespace pluck::detail::tflm {

/// `count` runs of equal length in a dense tensor. `offset` and `step` are in bytes.
struct Rows {
  std::ptrdiff_t count;
  std::ptrdiff_t offset;
  std::ptrdiff_t step;
};

/// The rows that any range of positions along `axis` has, if it starts at the first.
Rows rows_along(const TensorView& whole, int axis);

/// The rows of `view`, which starts `offset` elements into a dense tensor. Their count is 0 if it
/// is empty or has another form.
Rows rows_of(const TensorView& view, std::ptrdiff_t offset);

enum class Direction : std::uint8_t { into_whole, into_part };

/// Copies between the dense `part` and the `rows` of `whole`, and returns the bytes of a row. A
/// failure is left in `ctx`.
std::ptrdiff_t copy_rows(KernelContext& ctx, const Memory& whole, const Rows& rows,
                         const Memory& part, Direction direction);

}  // namespace pluck::detail::tflm
