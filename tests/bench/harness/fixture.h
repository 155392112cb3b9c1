// SPDX-License-Identifier: Apache-2.0
// The memory and views of one workload, and the check of its result.
#pragma once

#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "tests/bench/harness/workload.h"

namespace pluck::bench {

class Fixture {
 public:
  /// Generates the inputs and works out the expected result. Throws if the call is not valid.
  explicit Fixture(const Workload& workload);

  /// Fresh inputs, outputs and context.
  Arguments& reset();

  /// Throw unless the outputs are right. A rival sets no shapes, so only its data is compared.
  void check_kernel();
  void check_rival(double tolerance = 0) const;

  /// The bytes that the call must read and write.
  double bytes_touched() const;

 private:
  struct Free {
    void operator()(void* block) const { std::free(block); }
  };

  unsigned char* allocate(std::size_t bytes);
  Tensor place(const Array& array, Layout layout, Int padding);
  Int room_for(std::size_t output) const;

  const Workload& workload_;
  test::Call call_;
  std::vector<Array> expected_;
  std::vector<std::unique_ptr<unsigned char, Free>> blocks_;
  Arguments arguments_;
};

}  // namespace pluck::bench
