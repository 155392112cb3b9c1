// Kernels by name. The table is constant, and using it links every kernel.
#pragma once

#include <pluck/context.h>
#include <pluck/kernel_info.h>

namespace pluck {
inline namespace PLUCK_RANK_NAMESPACE {

/// Every kernel, in no promised order.
Span<const KernelInfo* const> all_kernels();

/// The kernel called `name`, such as "gather"; null if there is none or `name` is null.
const KernelInfo* find_kernel(const char* name);

/// Finds and runs a kernel. Fails with `unknown_kernel` if there is none of that name.
Error call_kernel(KernelContext& ctx, const char* name, const KernelArguments& arguments);

}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck
