// SPDX-License-Identifier: Apache-2.0
// What the references of the heads share.
#pragma once

#include "tests/reference/quantized.h"

namespace pluck::test {

inline bool is_score(Type type) {
  return type == Type::i8 || type == Type::u8 || type == Type::i16 || type == Type::f16 ||
         type == Type::bf16 || type == Type::f32;
}

/// The sizes of a head's input after its batch axes; refuses the call unless there are `rank`.
Ints head_sizes(const Array& scores, Int rank);

/// A head's input.
struct HeadScores : Quantized {
  HeadScores(Evaluation& e, Int input, Int rank, bool are_logits, const std::string& prefix = "");

  /// Which elements pass a threshold hangs on the last bit of the sigmoid, so this one is the
  /// library's. tests/kernels/reduction/exponential_test.cpp holds it against libm.
  float score(Int index) const;

  Ints sizes;
  bool logits;
};

/// Whether `score` is above `threshold`, whatever the FPU's flush mode.
bool passes(float score, float threshold);

/// The positions of `array` from the greatest element to the least, ties in order.
Ints descending_order(const Array& array);

/// An attribute that is a count of at least `least`.
Int count_attribute(Evaluation& e, const char* name, Int least, Int fallback);

/// Writes the outputs `scores`, `classes` and `dropped`, which are numbers 1 to 3.
void write_findings(Evaluation& e, const std::vector<float>& scores, const Ints& classes,
                    Int class_count, Int dropped, Int most_dropped);

}  // namespace pluck::test
