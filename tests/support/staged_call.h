// SPDX-License-Identifier: Apache-2.0
// One replay of a case, laid out in memory and ready to run.
#pragma once

#include <pluck/context.h>

#include <string>
#include <vector>

#include "tests/support/bound_call.h"
#include "tests/support/replay.h"

namespace pluck::test {

/// A case with what the kernel's queries say about it.
struct QueriedCase {
  QueriedCase(const KernelInfo& kernel_info, const Case& queried);

  const KernelInfo& kernel;
  const Case& test_case;
  BoundCall bound;
  std::vector<Shape> shapes;  // One for each output.
  ScratchSize scratch;
};

/// Whether the case can take this form: in place needs an input like the result, for example.
bool applies(const Replay& replay, const QueriedCase& queried);

class StagedCall {
 public:
  /// Assigns the tensors of `queried.bound`, which a test may then tamper with.
  StagedCall(QueriedCase& queried, const Replay& replay);
  StagedCall(const StagedCall&) = delete;
  StagedCall& operator=(const StagedCall&) = delete;

  /// Runs the kernel once, and describes the first broken promise; empty if there is none. The
  /// outcome must be `expected`, and nothing but results and scratch may change.
  std::string run(const Outcome& expected);

  KernelContext ctx;

 private:
  struct Slot {
    Placement placement;
    Block block;
    std::vector<unsigned char> before;
  };

  Block allocate(std::size_t bytes, std::size_t width, bool read_only);
  Slot& add_slot(Placement placement, bool read_only);
  void stage_output(std::size_t output);
  std::string take_result(std::size_t output, Array& result);
  std::string check_memory() const;

  QueriedCase& queried_;
  const Replay& replay_;
  Random random_;
  unsigned char filler_;
  bool has_scratch_ = false;
  Executor executor_;
  std::vector<Slot> slots_;  // The inputs first, and scratch last.
  std::vector<std::size_t> output_slots_;
};

}  // namespace pluck::test
