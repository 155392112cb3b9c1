// SPDX-License-Identifier: Apache-2.0
// The table of the indexing operators. A program that uses only this one links no arithmetic.
#include "integrations/executorch/indexing_operators.h"

namespace pluck::et {

executorch::runtime::Span<const Kernel> kernels() {
  static constexpr auto kKernels = box<kIndexingOperators, HandOver::when_lacking>();
  return {kKernels.data(), kKernels.size()};
}

}  // namespace pluck::et
