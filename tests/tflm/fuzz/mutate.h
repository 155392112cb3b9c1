// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "tests/support/random.h"
#include "tests/tflm/fuzz/node_spec.h"

namespace pluck::test {

// Makes one random change, of those that a model file or a full arena can bring about.
void mutate(NodeSpec& node, Random& random);

}  // namespace pluck::test
