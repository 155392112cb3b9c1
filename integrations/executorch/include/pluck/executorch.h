// Serves ExecuTorch's indexing, selection and ordering operators with pluck.
#pragma once

#include <executorch/runtime/kernel/operator_registry.h>
#include <pluck/context.h>

namespace pluck::et {

/// The operators, for the last argument of `Program::load_method`. ExecuTorch searches them before
/// its global registry, which this library never touches. A call with a dtype or rank that this
/// build of pluck lacks goes to the kernel in the global registry, if there is one.
executorch::runtime::Span<const executorch::runtime::Kernel> kernels();

/// Gets the context of each operator before it runs. The library's definition is weak and does
/// nothing: define your own to set an executor or a profile hook.
void prepare_context(KernelContext& ctx);

}  // namespace pluck::et
