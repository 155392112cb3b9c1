// Serves ExecuTorch's operators with pluck.
#pragma once

#include <executorch/runtime/kernel/operator_registry.h>
#include <pluck/context.h>

namespace pluck::et {

/// The indexing, selection and ordering operators, for the last argument of `Program::load_method`.
/// ExecuTorch searches them before its global registry, which this library never changes. A call
/// for which pluck lacks a dtype, a rank or temp memory goes to the kernel in the global registry,
/// if there is one.
executorch::runtime::Span<const executorch::runtime::Kernel> kernels();

/// Those, and the arithmetic, activation, reduction, norm, pooling, padding, concatenation and
/// quantization operators. Any call of these that pluck refuses goes to the global registry.
executorch::runtime::Span<const executorch::runtime::Kernel> all_kernels();

/// Gets the context of each operator before it runs. The library's definition is weak and does
/// nothing: define your own to set an executor or a profile hook.
void prepare_context(KernelContext& ctx);

}  // namespace pluck::et
