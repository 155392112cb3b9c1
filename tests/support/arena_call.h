// SPDX-License-Identifier: Apache-2.0
// A call whose tensors and scratch lie in one buffer, where they can be made to overlap.
#pragma once

#include <pluck/context.h>

#include <string>
#include <vector>

#include "tests/support/staged_call.h"

namespace pluck::test {

class ArenaCall {
 public:
  struct Site {
    std::size_t end() const { return start + placement.bytes(); }

    Placement placement;
    std::size_t start;  // In bytes; a multiple of the element width.
    bool is_room;
  };

  /// Starts with everything dense and apart, exact room and the least scratch. `valid_case` must
  /// expect success.
  ArenaCall(const KernelInfo& kernel, const Case& valid_case);

  /// Stores the inputs, runs the call, and describes the first broken promise; empty if none. What
  /// must happen is worked out byte by byte, from the sites and from what the inputs then hold.
  std::string run();

  std::vector<Site> inputs;
  std::vector<Site> outputs;  // Those left out are ignored.
  Site scratch;
  KernelContext ctx;

 private:
  // Bytes in common must be refused; ranges that only interleave may be.
  enum class Overlap { none, of_ranges, of_bytes };

  bool is_in_place(std::size_t output, std::size_t input, const Ints& shape) const;
  Site usable_room(std::size_t output) const;
  static Overlap overlap_of(const Site& a, const Site& b);
  Overlap overlap_of_scratch(const Outcome& outcome) const;
  Overlap overlap_of_outputs(const Outcome& outcome) const;

  QueriedCase queried_;
};

}  // namespace pluck::test
