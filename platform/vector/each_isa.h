// SPDX-License-Identifier: Apache-2.0
// Compiles the file named by PLUCK_ISA_SOURCE once for each instruction set of this build:
//
//     #define PLUCK_ISA_SOURCE "kernels/layout/loops/example.isa.h"
//     #include "platform/vector/each_isa.h"
//     ...
//     PLUCK_FOR_ISA(ctx.isa(), example)(arguments);
//
// That file includes nothing and opens no namespace, and what it defines is private to the file
// that includes this one. PLUCK_NOW_AVX2 tells the two x86 passes apart. Attributes select AVX2,
// not compiler flags, so no shared inline function is ever built with it by accident.
#include "platform/vector/vector.h"

#define PLUCK_NOW_AVX2 0
namespace pluck::detail::baseline {
namespace {
#include PLUCK_ISA_SOURCE
}  // namespace
}  // namespace pluck::detail::baseline
#undef PLUCK_NOW_AVX2

#if PLUCK_HAS_AVX2_PATH
#define PLUCK_NOW_AVX2 1
PLUCK_BEGIN_AVX2
namespace pluck::detail::avx2 {
namespace {
#include PLUCK_ISA_SOURCE
}  // namespace
}  // namespace pluck::detail::avx2
PLUCK_END_AVX2
#undef PLUCK_NOW_AVX2
#endif

#undef PLUCK_ISA_SOURCE
