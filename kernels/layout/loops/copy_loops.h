// SPDX-License-Identifier: Apache-2.0
// The loops that copy_block.cpp chooses from.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/layout/loops/copy_block.h"
#include "platform/vector/word.h"

namespace pluck::detail {

// Helium has gathers and scatters but no shuffles, so it copies a transpose as strided lines.
#if defined(PLUCK_USES_HELIUM)
inline constexpr bool kCopiesByGathers = !kPreferSize;
#else
inline constexpr bool kCopiesByGathers = false;
#endif
inline constexpr bool kTransposesInRegisters =
    !kPreferSize && !kCopiesByGathers && (PLUCK_HAS_VECTORS || PLUCK_HAS_WORDS);

// For lines along `inner` of `bytes` bytes that are contiguous on both sides.
CopyLoop run_loop(std::ptrdiff_t bytes);

// Likewise, on Helium, for those of at least a vector.
CopyLoop vector_run_loop(std::ptrdiff_t bytes);

// Likewise, for short ones on cores without vectors.
CopyLoop short_run_loop(const CopyBlock& block);

// For lines that are contiguous in `to`, and repeat one element of `from`.
CopyLoop fill_loop(const CopyBlock& block);

// For any lines.
CopyLoop line_loop(const CopyBlock& block);

// With kTransposesInRegisters: for a block that is contiguous along `inner` in `to` and along
// `outer` in `from`. Null if there is nothing better for it than `line_loop`.
CopyLoop transpose_loop(Isa isa, const CopyBlock& block, std::uintptr_t address_bits);

// With kCopiesByGathers: for lines that fill a vector. Null for any others.
CopyLoop gather_loop(const CopyBlock& block);

}  // namespace pluck::detail
