// SPDX-License-Identifier: Apache-2.0
// Chooses the instruction set from the compiler's macros.
#pragma once

#include <pluck/config.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "pluck supports little-endian targets only"
#endif
#if defined(__i386__) && !defined(__SSE2_MATH__)
#error "Build with -msse2 -mfpmath=sse: x87 arithmetic rounds differently from every other target"
#endif

// The path that every CPU of this build can run. Exactly one PLUCK_USES_* is defined.
#if PLUCK_FORCE_SCALAR
#define PLUCK_USES_SCALAR 1
#define PLUCK_BASELINE_ISA scalar
#elif defined(__ARM_FEATURE_MVE)
#define PLUCK_USES_HELIUM 1
#define PLUCK_BASELINE_ISA helium
#elif defined(__ARM_NEON)
#define PLUCK_USES_NEON 1
#define PLUCK_BASELINE_ISA neon
#elif defined(__ARM_FEATURE_SIMD32)
#define PLUCK_USES_DSP 1
#define PLUCK_BASELINE_ISA dsp
#elif defined(__SSE2__)
#define PLUCK_USES_SSE2 1
#define PLUCK_BASELINE_ISA sse2
#else
#define PLUCK_USES_SWAR 1
#define PLUCK_BASELINE_ISA swar
#endif

// x86 also builds every micro-kernel for AVX2, and chooses at run time.
#if defined(PLUCK_USES_SSE2)
#define PLUCK_HAS_AVX2_PATH 1
#else
#define PLUCK_HAS_AVX2_PATH 0
#endif

// Thumb-1 (Cortex-M0, M23): eight usable registers, no scaled or post-indexed addressing.
#if defined(__thumb__) && !defined(__thumb2__)
#define PLUCK_THUMB1 1
#else
#define PLUCK_THUMB1 0
#endif

// Whether the core predicts branches and overlaps independent instructions, so that a loop gains by
// being branch-free or interleaved. On the others, time follows the instruction count. Tests
// define it, to run a microcontroller's loops on a host.
#if defined(PLUCK_SUPERSCALAR)
#elif defined(__x86_64__) || defined(__i386__) || defined(__LP64__) || defined(_WIN64) || \
    (defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'A')
#define PLUCK_SUPERSCALAR 1
#else
#define PLUCK_SUPERSCALAR 0
#endif

// The constraint of inline assembly for the registers that hold floats.
#if defined(__aarch64__)
#define PLUCK_FLOAT_REGISTER "w"
#elif defined(__ARM_FP)
#define PLUCK_FLOAT_REGISTER "t"
#elif defined(__SSE2_MATH__)
#define PLUCK_FLOAT_REGISTER "x"
#else
#define PLUCK_FLOAT_REGISTER "r"
#endif

// Whether the vector layer of platform/vector/vector.h exists. SWAR and DSP have word.h instead.
#if defined(PLUCK_USES_HELIUM) || defined(PLUCK_USES_NEON) || defined(PLUCK_USES_SSE2)
#define PLUCK_HAS_VECTORS 1
#else
#define PLUCK_HAS_VECTORS 0
#endif
