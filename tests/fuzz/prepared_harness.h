// SPDX-License-Identifier: Apache-2.0
// Runs a call by name through its kernel's `name_prepare` and `name_run`.
#pragma once

#include "tests/support/random.h"
#include "tests/support/replay.h"

namespace pluck::test {

bool has_prepared_form(const KernelInfo& kernel);

class PreparedHarness : public Harness {
 public:
  /// What `name_run` is given.
  enum class Struct {
    intact,
    other_dtype,   // One prepared for another dtype, which must be rejected.
    other_kernel,  // One that is zeroed or has another kernel's tag, which must be rejected.
    scrambled,     // Any words after the tag. The result's values are then unspecified.
  };

  PreparedHarness(Struct given, Random random) : given_(given), random_(random) {}

  /// Whether the C++ functions can be given this call: it has all its tensors, and no attribute
  /// that is unknown or does not fit its parameter. `run` takes no other.
  static bool can_express(const KernelInfo& kernel, const Call& call);

  Error run(const KernelInfo& kernel, KernelContext& ctx,
            const KernelArguments& arguments) override;

 private:
  template <class Prepared, class Prepare, class Run>
  Error prepare_and_run(Dtype dtype, Prepare prepare, Run run_prepared);

  Struct given_;
  Random random_;
};

}  // namespace pluck::test
