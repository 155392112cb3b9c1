// SPDX-License-Identifier: Apache-2.0
// A test's call in the form that the registry takes.
#pragma once

#include <pluck/kernel_info.h>

#include <vector>

#include "tests/support/case.h"

namespace pluck::test {

/// Refers to `call`, which must outlive it. The tensors start without data, fit for queries;
/// assign real ones to `inputs` and `outputs` before running.
class BoundCall {
 public:
  BoundCall(const KernelInfo& kernel, const Call& call);
  BoundCall(const BoundCall&) = delete;
  BoundCall& operator=(const BoundCall&) = delete;

  KernelArguments arguments() const;

  std::vector<TensorView> inputs;
  std::vector<Tensor> outputs;

 private:
  std::vector<Ints> lists_;
  std::vector<Attribute> attributes_;
  std::vector<const TensorView*> input_pointers_;
  std::vector<Tensor*> output_pointers_;
};

}  // namespace pluck::test
