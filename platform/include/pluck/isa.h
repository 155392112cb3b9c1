// SPDX-License-Identifier: Apache-2.0
/// @file
/// Selects the vector instruction set that kernels use.
#pragma once

#include <cstdint>

namespace pluck {

/// An instruction set for which the kernels have a code path. Results that are specified as exact
/// are the same on all of them.
enum class Isa : std::uint8_t {
  scalar,  ///< One element at a time.
  swar,    ///< Several elements per general-purpose register: Cortex-M0, M3, M23, other cores.
  dsp,     ///< Arm's 32-bit SIMD instructions: Cortex-M4, M7, M33.
  helium,  ///< Arm MVE: Cortex-M52, M55, M85.
  neon,    ///< Arm NEON: AArch64 and Armv7-A.
  sse2,    ///< The x86 baseline.
  avx2,    ///< x86 CPUs that have AVX2.
};

/// Returns the fastest code path that this build has for this CPU. Compiler flags decide it, except
/// on x86, where AVX2 is detected at run time.
Isa best_isa();

/// Returns whether this build includes the code path and this CPU can run it.
bool isa_available(Isa isa);

/// Returns the enumerator's name, such as "helium", or "unknown" for any other value.
const char* isa_name(Isa isa);

}  // namespace pluck
