// SPDX-License-Identifier: Apache-2.0
// The reducers of sums, products and masks. Each of these functions sets all that depends on the
// terms' dtype, which is built, and links only its own loops.
#pragma once

#include "kernels/common/keys/order_keys.h"
#include "kernels/reduction/sums/loops/reducer.h"

namespace pluck::detail {

// For `terms` terms to a result, after `out_width` is set.
void choose_sum(Reducer& reducer, Dtype dtype, std::ptrdiff_t terms, Isa isa);
void choose_product(Reducer& reducer, Dtype dtype, std::ptrdiff_t terms, Isa isa);
void choose_mean(Reducer& reducer, Dtype dtype, std::ptrdiff_t terms, Isa isa);
void choose_any(Reducer& reducer, Dtype dtype, std::ptrdiff_t terms, Isa isa);
void choose_all(Reducer& reducer, Dtype dtype, std::ptrdiff_t terms, Isa isa);

// Sums of i8, as i32. It leaves `store` to the caller.
void choose_i8_sum(Reducer& reducer, Isa isa);

// The `store` that keeps the low bytes of each result.
void store_low_bytes(const Reducer& reducer, const Byte* results, std::ptrdiff_t count, Byte* out,
                     std::ptrdiff_t step);

// Finds the first in `kOrder` of each line, if they are rows of i8 or u8 that this target has a
// fast way for. Returns whether it did.
template <Order kOrder>
bool fold_byte_extremes(const FoldLines& lines);

}  // namespace pluck::detail
