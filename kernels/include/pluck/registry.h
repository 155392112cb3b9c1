// SPDX-License-Identifier: Apache-2.0
/// @file
/// Looks up and calls kernels by name.
///
/// The table of kernels is constant data. Using it links every kernel into the program.
#pragma once

#include <pluck/context.h>
#include <pluck/kernel_info.h>

namespace pluck {
inline namespace PLUCK_RANK_NAMESPACE {

/// Returns all kernels, in an unspecified order.
Span<const KernelInfo* const> all_kernels();

/// Returns the kernel called `name`, such as "gather". Returns null if there is none or `name` is
/// null.
const KernelInfo* find_kernel(const char* name);

/// Looks up a kernel and runs it. Returns `unknown_kernel` if no kernel has that name.
Error call_kernel(KernelContext& ctx, const char* name, const KernelArguments& arguments);

}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck
