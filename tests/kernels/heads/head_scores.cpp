// SPDX-License-Identifier: Apache-2.0
#include "tests/kernels/heads/head_scores.h"

#include "kernels/elementwise/loops/exponential.h"
#include "tests/reference/stable_order.h"

namespace pluck::test {
namespace {

const Array& score_input(Evaluation& e, Int input) {
  require(is_score(e.input(input).type), kInvalidDtype);
  return e.input(input);
}

}  // namespace

Ints head_sizes(const Array& scores, Int rank) {
  require(is_score(scores.type), kInvalidDtype);
  require(scores.rank() >= rank, kShapeMismatch);
  for (Int axis = 0; axis < scores.rank() - rank; ++axis) {
    require(scores.size(axis) == 1, kShapeMismatch);
  }
  return slice(scores.shape, scores.rank() - rank);
}

HeadScores::HeadScores(Evaluation& e, Int input, Int rank, bool are_logits,
                       const std::string& prefix)
    : Quantized(e, score_input(e, input), prefix),
      sizes(head_sizes(array, rank)),
      logits(are_logits) {}

float HeadScores::score(Int index) const {
  return logits ? detail::sigmoid(value(index)) : value(index);
}

bool passes(float score, float threshold) {
  return to_real(Type::f32, bits_of(score)) > to_real(Type::f32, bits_of(threshold));
}

Ints descending_order(const Array& array) {
  return stable_order(
      array.count(), [&](Int a, Int b) { return compare(array.type, array.get(b), array.get(a)); });
}

Int count_attribute(Evaluation& e, const char* name, Int least, Int fallback) {
  const Int count = e.integer(name, fallback);
  require(count >= least, kInvalidArgument);
  return count;
}

void write_findings(Evaluation& e, const std::vector<float>& scores, const Ints& classes,
                    Int class_count, Int dropped, Int most_dropped) {
  for (Int required = 0; required < 3; ++required) e.output_type(required);
  const Int count = static_cast<Int>(scores.size());
  Array& reals = e.values(1, Type::f32, {count});
  Array& labels = e.indices(2, {count}, class_count - 1);
  for (Int i = 0; i < count; ++i) {
    set_single(reals, i, scores[to_size(i)]);
    labels.set_integer(i, classes[to_size(i)]);
  }
  e.indices(3, {}, most_dropped).set_integer(0, dropped);
}

}  // namespace pluck::test
