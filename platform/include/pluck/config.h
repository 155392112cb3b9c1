// SPDX-License-Identifier: Apache-2.0
/// @file
/// Build settings, for C and C++.
///
/// Each setting is a macro with a default, so the sources build with a plain compiler command. Give
/// a setting the same value in the library and in every program that uses it.
#pragma once

/// The first number of the library's version.
#define PLUCK_VERSION_MAJOR 0
/// The second number of the library's version.
#define PLUCK_VERSION_MINOR 2
/// The third number of the library's version.
#define PLUCK_VERSION_PATCH 0

/// The maximum number of axes of a tensor, from 2 to 32, written as a plain decimal number. A
/// program that is built with a different value than the library fails to link.
#ifndef PLUCK_MAX_RANK
#define PLUCK_MAX_RANK 8
#endif
#if PLUCK_MAX_RANK < 2 || PLUCK_MAX_RANK > 32
#error "PLUCK_MAX_RANK must lie between 2 and 32"
#endif

/// Set to 1 to use no vector instructions, even if the target has them.
#ifndef PLUCK_FORCE_SCALAR
#define PLUCK_FORCE_SCALAR 0
#endif

/// Set to 1 for a size-optimized build, which leaves out the fast paths that take the most flash.
/// Results that are specified as exact stay the same.
#ifndef PLUCK_PREFER_SIZE
#define PLUCK_PREFER_SIZE 0
#endif

/// Set to 1 to leave argument names and message text out of failures. Error codes and numbers are
/// still reported.
#ifndef PLUCK_NO_MESSAGES
#define PLUCK_NO_MESSAGES 0
#endif

/// The value of PLUCK_MEMORY_PROFILE for microcontrollers: small buffers on the stack.
#define PLUCK_MEMORY_SMALL 1
/// The value of PLUCK_MEMORY_PROFILE that uses more stack to run faster on long inputs.
#define PLUCK_MEMORY_LARGE 2

/// How much stack the kernels use for buffers. The default is PLUCK_MEMORY_LARGE on Linux, macOS,
/// Windows, the BSDs and QNX, and PLUCK_MEMORY_SMALL elsewhere. The last digits of a float sum, and
/// the scratch size at which a call is fastest, may differ between the two.
#ifndef PLUCK_MEMORY_PROFILE
#if defined(__linux__) || defined(__APPLE__) || defined(_WIN32) || defined(__FreeBSD__) || \
    defined(__NetBSD__) || defined(__OpenBSD__) || defined(__QNX__)
#define PLUCK_MEMORY_PROFILE PLUCK_MEMORY_LARGE
#else
#define PLUCK_MEMORY_PROFILE PLUCK_MEMORY_SMALL
#endif
#endif
#if PLUCK_MEMORY_PROFILE != PLUCK_MEMORY_SMALL && PLUCK_MEMORY_PROFILE != PLUCK_MEMORY_LARGE
#error "PLUCK_MEMORY_PROFILE must be PLUCK_MEMORY_SMALL or PLUCK_MEMORY_LARGE"
#endif

/// One bit for each dtype. Combine them to make PLUCK_DATA_DTYPES and PLUCK_INDEX_DTYPES.
#define PLUCK_BUILD_BOOL 0x0001
#define PLUCK_BUILD_I8 0x0002
#define PLUCK_BUILD_U8 0x0004
#define PLUCK_BUILD_I16 0x0008
#define PLUCK_BUILD_U16 0x0010
#define PLUCK_BUILD_I32 0x0020
#define PLUCK_BUILD_U32 0x0040
#define PLUCK_BUILD_I64 0x0080
#define PLUCK_BUILD_U64 0x0100
#define PLUCK_BUILD_F16 0x0200
#define PLUCK_BUILD_BF16 0x0400
#define PLUCK_BUILD_F32 0x0800
#define PLUCK_BUILD_F64 0x1000
/// The bits of all integer dtypes.
#define PLUCK_BUILD_INTEGERS 0x01FE
/// The bits of all dtypes.
#define PLUCK_BUILD_ALL 0x1FFF

/// The data dtypes that the build supports. A call with any other returns `dtype_not_built`. Masks
/// are always supported.
#ifndef PLUCK_DATA_DTYPES
#define PLUCK_DATA_DTYPES PLUCK_BUILD_ALL
#endif

/// The dtypes that the build supports for indices and counts, both as inputs and as outputs.
#ifndef PLUCK_INDEX_DTYPES
#define PLUCK_INDEX_DTYPES PLUCK_BUILD_INTEGERS
#endif

/// Set to 1 to make it a compile error, in C++, to create a view of an element type that is in
/// neither PLUCK_DATA_DTYPES nor PLUCK_INDEX_DTYPES. The mask types are always allowed, and so is
/// f32, which every build uses for boxes, scores and scales. Unlike the other settings, this one is
/// needed only in your own code.
#ifndef PLUCK_STRICT_DTYPES
#define PLUCK_STRICT_DTYPES 0
#endif

/// Appends PLUCK_MAX_RANK to `name`, so that a mismatched limit causes a link error.
#define PLUCK_RANKED(name) PLUCK_RANKED_EXPAND(name, PLUCK_MAX_RANK)
#define PLUCK_RANKED_EXPAND(name, rank) PLUCK_RANKED_PASTE(name, rank)
#define PLUCK_RANKED_PASTE(name, rank) name##_##rank

/// The inline namespace of the C++ types whose size depends on PLUCK_MAX_RANK.
#define PLUCK_RANK_NAMESPACE PLUCK_RANKED(max_rank)
