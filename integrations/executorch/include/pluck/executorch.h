// SPDX-License-Identifier: Apache-2.0
// Runs ExecuTorch's operators on pluck's kernels. See docs/executorch.md.
#pragma once

#include <executorch/runtime/kernel/operator_registry.h>
#include <pluck/context.h>

namespace pluck::et {

/// A kernel table of the indexing, selection and ordering operators, to pass as the last argument
/// of `Program::load_method`. ExecuTorch searches it before its global registry, which this library
/// never changes. If pluck lacks the dtype, rank or temp memory for a call, the call falls back to
/// the kernel in the global registry, if there is one. The table is static and constant.
executorch::runtime::Span<const executorch::runtime::Kernel> kernels();

/// A table of all of `kernels()`, and of the arithmetic, activation, reduction, normalization,
/// pooling, resizing, padding, concatenation and quantization operators. For these further
/// operators, any call that pluck rejects falls back to the global registry.
executorch::runtime::Span<const executorch::runtime::Kernel> all_kernels();

/// Called with each operator's context before the operator runs. The library's definition is weak
/// and does nothing. Define your own to set an executor or a profile hook.
void prepare_context(KernelContext& ctx);

}  // namespace pluck::et
