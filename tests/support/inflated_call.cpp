// SPDX-License-Identifier: Apache-2.0
#include "tests/support/inflated_call.h"

#include "tests/support/staged_call.h"

namespace pluck::test {

std::string check_inflated(const KernelInfo& kernel, const Case& valid_case, Int size, Int huge,
                           Int& refusals) {
  QueriedCase queried(kernel, valid_case);
  const Replay dense;
  StagedCall staged(queried, dense);
  bool all_valid = true;
  for (TensorView& input : queried.bound.inputs) {
    Ints shape = to_ints(input.shape());
    IntList strides;
    for (int axis = 0; axis < input.rank(); ++axis) {
      const bool inflates = input.size(axis) == size;
      strides.push_back(inflates ? 0 : input.stride(axis));
      if (inflates) shape[to_size(axis)] = huge;
    }
    const std::size_t length = to_size(input.count());
    input = TensorView({input.data(), input.dtype(), length}, to_shape(shape), strides);
    all_valid = all_valid && input.ok();
    const Int width = static_cast<Int>(dtype_size(input.dtype()));
    if (input.ok() && element_count(shape) > PTRDIFF_MAX / width) return "a view is too large";
  }

  const KernelArguments arguments = queried.bound.arguments();
  const ScratchSize scratch = kernel.scratch(arguments);
  if (scratch.best < scratch.least) return "the best scratch is below the least";
  bool doomed = false;
  for (std::size_t i = 0; i < queried.bound.outputs.size(); ++i) {
    if (!valid_case.call.outputs[i].given) continue;
    const Shape shape = kernel.output_shape(arguments, i);
    if (shape.ok() && !all_valid) return "the shape query accepts an invalid view";
    // A bound that overflows does not rule out a small result.
    doomed = doomed || !all_valid ||
             (size_depends_on_data(valid_case.call)
                  ? !shape.ok() && shape.error() != Error::invalid_tensor
                  : !shape.ok() || shape.count() > queried.bound.outputs[i].capacity());
  }
  if (!doomed) return "";
  ++refusals;
  return staged.run({"a refusal", {}, true});
}

}  // namespace pluck::test
