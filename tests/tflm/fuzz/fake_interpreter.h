// SPDX-License-Identifier: Apache-2.0
// Takes one node through the steps of TFLM's interpreter. Each tensor, list, struct of options and
// piece of the arena is a heap block of exactly its size, so AddressSanitizer sees any overrun.
#pragma once

#include <string>
#include <vector>

#include "tests/tflm/fuzz/node_spec.h"

namespace pluck::test {

enum class Verdict { rejected, exceeds_arena, failed, ran };

struct Outcome {
  Verdict verdict = Verdict::rejected;
  // What `MicroPrintf` got.
  std::string log;
  // The first rule of the interpreter that the adapter broke, or null.
  const char* violation = nullptr;
  // The bytes of all outputs, if the node ran.
  std::string results;
};

// Outputs and arena memory start out filled with `paint`.
Outcome interpret(const NodeSpec& node, unsigned char paint);

}  // namespace pluck::test
