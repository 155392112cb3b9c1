// Which vector instructions the kernels use.
#pragma once

#include <cstdint>

namespace pluck {

/// An instruction set that kernels have a path for. Exact results are the same on all.
enum class Isa : std::uint8_t {
  scalar,  ///< One element at a time.
  swar,    ///< Several elements in a general register: Cortex-M0, M3, M23, unknown cores.
  dsp,     ///< Arm's 32-bit SIMD: Cortex-M4, M7, M33.
  helium,  ///< Arm MVE: Cortex-M52, M55, M85.
  neon,    ///< AArch64 and Armv7-A.
  sse2,
  avx2,
};

/// The fastest path that this build has for this CPU. Compiler flags decide it, except that x86
/// looks for AVX2 at run time.
Isa best_isa();

/// Whether this build has the path and this CPU can run it.
bool isa_available(Isa isa);

/// The enumerator's name, such as "helium"; "unknown" for any other value.
const char* isa_name(Isa isa);

}  // namespace pluck
