// SPDX-License-Identifier: Apache-2.0
// The four ways to index a tensor. A read and the write that mirrors it share one.
#pragma once

#include <functional>

#include "tests/reference/evaluation.h"

namespace pluck::test {

inline constexpr Int kSkipped = -1;

/// The attributes wrap_negative and out_of_range.
class IndexRule {
 public:
  explicit IndexRule(Evaluation& evaluation);
  /// The position in [0, size) that `index` names, or kSkipped.
  Int resolve(Int index, Int size) const;

 private:
  Evaluation& evaluation_;
  bool wrap_negative_;
  std::string out_of_range_;
};

/// For each element of a read's result, the flat index of the data that it names, or kSkipped.
/// They are found on demand, as a call that is about to be refused may name millions.
struct Addresses {
  Ints shape;
  std::function<Int(Int)> flat;
};

Addresses address_slices(Evaluation& evaluation, Int batch_dims);
Addresses address_elements(Evaluation& evaluation);
Addresses address_tuples(Evaluation& evaluation, Int batch_dims);
/// The index tensors are the inputs from `first_index_input` on.
Addresses address_axes(Evaluation& evaluation, Int first_index_input);

}  // namespace pluck::test
