// SPDX-License-Identifier: Apache-2.0
#include <pluck/registry.h>

#include "kernels/bindings/registry/generated/registry_entries.h"
#include "kernels/bindings/registry/same_text.h"

namespace pluck {
inline namespace PLUCK_RANK_NAMESPACE {

Span<const KernelInfo* const> all_kernels() { return detail::registry_entries(); }

const KernelInfo* find_kernel(const char* name) {
  for (const KernelInfo* kernel : all_kernels()) {
    if (detail::same_text(name, kernel->name())) return kernel;
  }
  return nullptr;
}

Error call_kernel(KernelContext& ctx, const char* name, const KernelArguments& arguments) {
  const KernelInfo* const kernel = find_kernel(name);
  if (kernel != nullptr) return kernel->run(ctx, arguments);
  // The caller's string may not outlive the context, so the failure does not keep it.
  Failure failure;
  failure.code = Error::unknown_kernel;
  return ctx.fail(failure);
}

}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck
