// SPDX-License-Identifier: Apache-2.0
// What the adapter owes a node, stated apart from its own checks.
#pragma once

#include <string>

#include "tests/tflm/fuzz/node_spec.h"

namespace pluck::test {

// Why `Prepare` must not take `node`, a mutation of `valid`; or null if it may.
const char* reason_to_reject(const NodeSpec& node, const NodeSpec& valid);

// Whether the tensors have, in `Invoke`, the shapes that `Prepare` saw, and sound memory.
bool is_undisturbed(const NodeSpec& node);

// Whether a tensor of the node has elements at an address that does not suit them.
bool has_misaligned_data(const NodeSpec& node);

// Whether `log` blames a value of an input, which only `Invoke` can see.
bool blames_a_value(const NodeSpec& node, const std::string& log);

}  // namespace pluck::test
