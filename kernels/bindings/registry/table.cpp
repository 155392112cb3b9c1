#include <pluck/registry.h>

#include "runtime/by_name.h"

namespace pluck {
namespace detail {

#define PLUCK_KERNEL(name) extern const KernelInfo name##_entry;
#include "kernels/bindings/registry/kernel_list.h"
#undef PLUCK_KERNEL

constexpr const KernelInfo* kKernels[] = {
#define PLUCK_KERNEL(name) &name##_entry,
#include "kernels/bindings/registry/kernel_list.h"
#undef PLUCK_KERNEL
};

}  // namespace detail

inline namespace PLUCK_RANK_NAMESPACE {

Span<const KernelInfo* const> all_kernels() { return detail::kKernels; }

const KernelInfo* find_kernel(const char* name) {
  for (const KernelInfo* kernel : detail::kKernels) {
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
