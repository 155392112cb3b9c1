// Build settings, for C and C++. Each is a macro with a default, so the sources build with a bare
// compiler command. Define them alike for the library and for the programs that use it.
#pragma once

#define PLUCK_VERSION_MAJOR 0
#define PLUCK_VERSION_MINOR 2
#define PLUCK_VERSION_PATCH 0

/// The most axes that a tensor may have, as a plain decimal number. A program built with another
/// limit than its library fails to link.
#ifndef PLUCK_MAX_RANK
#define PLUCK_MAX_RANK 8
#endif
#if PLUCK_MAX_RANK < 2 || PLUCK_MAX_RANK > 32
#error "PLUCK_MAX_RANK must lie between 2 and 32"
#endif

/// 1 uses no vector instructions, whatever the target offers.
#ifndef PLUCK_FORCE_SCALAR
#define PLUCK_FORCE_SCALAR 0
#endif

/// 1 leaves out the fast paths that cost the most flash. Results are the same.
#ifndef PLUCK_PREFER_SIZE
#define PLUCK_PREFER_SIZE 0
#endif

/// 1 drops the names of arguments and the wording of failures. Codes and numbers stay.
#ifndef PLUCK_NO_MESSAGES
#define PLUCK_NO_MESSAGES 0
#endif

/// Values for PLUCK_MEMORY_PROFILE.
#define PLUCK_MEMORY_SMALL 1
#define PLUCK_MEMORY_LARGE 2

/// How much stack the kernels spend on buffers. The small profile is the default without an
/// operating system. Results and scratch sizes are the same in both.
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

/// Bits for PLUCK_DATA_DTYPES and PLUCK_INDEX_DTYPES.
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
#define PLUCK_BUILD_INTEGERS 0x01FE
#define PLUCK_BUILD_ALL 0x1FFF

/// The dtypes that data may have. A call with another one fails with `dtype_not_built`. Masks are
/// always built.
#ifndef PLUCK_DATA_DTYPES
#define PLUCK_DATA_DTYPES PLUCK_BUILD_ALL
#endif

/// Likewise for indices and counts, as inputs and as outputs.
#ifndef PLUCK_INDEX_DTYPES
#define PLUCK_INDEX_DTYPES PLUCK_BUILD_INTEGERS
#endif

/// 1 makes it a compile error, in C++, to view elements of a type that is in neither list. Masks
/// and f32, which boxes, scores and scales have in any build, are always allowed. Unlike the other
/// settings, only your own code needs it.
#ifndef PLUCK_STRICT_DTYPES
#define PLUCK_STRICT_DTYPES 0
#endif

/// `name` with the rank limit appended: what turns a mismatched limit into a link error.
#define PLUCK_RANKED(name) PLUCK_RANKED_EXPAND(name, PLUCK_MAX_RANK)
#define PLUCK_RANKED_EXPAND(name, rank) PLUCK_RANKED_PASTE(name, rank)
#define PLUCK_RANKED_PASTE(name, rank) name##_##rank

/// The inline namespace of the C++ types whose size depends on the rank limit.
#define PLUCK_RANK_NAMESPACE PLUCK_RANKED(max_rank)
