// SPDX-License-Identifier: Apache-2.0
// Makes a view from any shape, strides and offset, derives others from it, and checks each.
#pragma once

#include <string>

#include "tests/support/random.h"

namespace pluck::test {

/// Returns the steps that led to a wrong view, or nothing if all were right.
std::string fuzz_views(Random& random);

}  // namespace pluck::test
