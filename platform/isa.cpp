// SPDX-License-Identifier: Apache-2.0
#include <pluck/isa.h>

#include "platform/target.h"

namespace pluck {

Isa best_isa() {
#if PLUCK_HAS_AVX2_PATH
  // A context may be made by a static constructor that runs before the compiler's own.
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("popcnt")) {
    return Isa::avx2;
  }
#endif
  return Isa::PLUCK_BASELINE_ISA;
}

bool isa_available(Isa isa) { return isa == Isa::PLUCK_BASELINE_ISA || isa == best_isa(); }

const char* isa_name(Isa isa) {
  switch (isa) {
    case Isa::scalar: return "scalar";
    case Isa::swar: return "swar";
    case Isa::dsp: return "dsp";
    case Isa::helium: return "helium";
    case Isa::neon: return "neon";
    case Isa::sse2: return "sse2";
    case Isa::avx2: return "avx2";
  }
  return "unknown";
}

}  // namespace pluck
