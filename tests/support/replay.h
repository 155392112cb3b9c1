// SPDX-License-Identifier: Apache-2.0
// Runs a case through the registry in many forms that must all give the same outcome.
#pragma once

#include <pluck/context.h>
#include <pluck/kernel_info.h>

#include <string>
#include <vector>

#include "tests/support/case.h"
#include "tests/support/placement.h"

namespace pluck::test {

/// Where a replay's memory comes from and how its kernel is reached. Override `run` to go through
/// another API or to change the CPU's mode, and `allocate` to place memory against guard pages.
class Harness {
 public:
  virtual ~Harness() = default;
  /// Called before each replay; the memory of the one before is no longer in use.
  virtual void reset() {}
  /// Memory that is writable outside `run`, or null for heap memory between guard bytes.
  virtual unsigned char* allocate(std::size_t /*bytes*/, bool /*read_only*/) { return nullptr; }
  virtual Error run(const KernelInfo& kernel, KernelContext& ctx,
                    const KernelArguments& arguments) {
    return kernel.run(ctx, arguments);
  }
};

enum class Room { exact, ample, fixed };
enum class Scratch { least, best, between, one_byte_short };

/// One form of a call.
struct Replay {
  static constexpr int kAnyOffset = -1;
  static constexpr int kNotInPlace = -1;

  const char* name = "dense";
  Layout inputs = Layout::dense;
  Room room = Room::exact;
  Layout outputs = Layout::dense;  // Of fixed outputs.
  Scratch scratch = Scratch::least;
  int offset = 0;  // Of each buffer from the vector alignment, in elements.
  bool split = false;
  int in_place = kNotInPlace;  // The input that is also an output.
  Isa isa = best_isa();
  Harness* harness = nullptr;
  Bits seed = 0;
};

enum class Effort { quick, full };

/// The replays that a case of `kernel` gets. Some may not apply to it, and are passed over.
std::vector<Replay> standard_replays(const KernelInfo& kernel, Effort effort);

std::vector<Isa> available_isas();

/// Whether the shape query gives only an upper bound for this call.
bool size_depends_on_data(const Call& call);

struct Verdict {
  enum Status { passed, failed, skipped };

  Status status = passed;
  std::string reason;
};

/// Stops at the first difference. Skips a case that is over this build's rank limit, or that is
/// rightly refused with dtype_not_built. An unknown kernel fails, unless the case expects that.
Verdict replay_case(const Case& test_case, const std::vector<Replay>& replays);
Verdict replay_case(const Case& test_case, Effort effort = Effort::full);

}  // namespace pluck::test
