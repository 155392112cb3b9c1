// The references of the heads that pick among classes or tokens: classify, segment, ctc and sample.
#include <algorithm>
#include <cmath>

#include "tests/reference/head_scores.h"

namespace pluck::test::reference {
namespace {

Int best_position(const Array& scores, const Lines& lines, Int line) {
  Int best = 0;
  for (Int i = 1; i < lines.length; ++i) {
    const Bits leader = scores.get(lines.index(line, best));
    if (test::compare(scores.type, scores.get(lines.index(line, i)), leader) > 0) best = i;
  }
  return best;
}

void write_list(Evaluation& e, Int output, const Ints& list, Int largest) {
  Array& out = e.indices(output, {static_cast<Int>(list.size())}, largest);
  for (Int i = 0; i < out.count(); ++i) out.set_integer(i, list[to_size(i)]);
}

double fraction(Evaluation& e, const char* name, float fallback) {
  const float value = single(e, name, fallback);
  require(value >= 0 && value <= 1, kInvalidArgument);
  return value;
}

struct Sampling {
  // The place drawn, and whether the cap cut anything off. `slack` scales each limit.
  Ints draw(double slack) const {
    double total = 0;
    for (const double weight : weights) total += weight;
    std::vector<double> kept;
    double before = 0;
    for (const double weight : weights) {
      const bool in_nucleus = top_p == 1 || before < top_p * total * slack;
      // Weights below 2^-95 count as 0.
      const bool is_likely =
          weight * slack >= std::max(min_p, std::ldexp(slack, -95) * slack * slack);
      if (kept.empty() || (in_nucleus && is_likely)) kept.push_back(weight);
      before += weight;
    }
    const bool truncated = static_cast<Int>(kept.size()) > cap;
    if (truncated) kept.resize(to_size(cap));
    double target = 0;
    for (const double weight : kept) target += weight * random * slack;
    std::size_t place = 0;
    while (place + 1 < kept.size() && (target -= kept[place]) >= 0) ++place;
    return {static_cast<Int>(place), truncated};
  }

  std::vector<double> weights;
  double random, top_p, min_p;
  Int cap;
};

}  // namespace

void classify(Evaluation& e) {
  const std::string activation = e.word("activation", {"softmax", "sigmoid", "identity"});
  const HeadScores scores(e, 0, 1, activation == "sigmoid");
  const Array& raw = scores.array;
  const Int k = e.integer("k");
  require(k >= 0 && k <= raw.count(), kInvalidArgument);
  const Ints labels = slice(descending_order(raw), 0, k);
  e.output_type(0);
  write_list(e, 0, labels, raw.count() - 1);
  Array& probabilities = e.values(1, Type::f32, {k});
  if (k == 0) return;
  const auto weight = [&](Int i) {
    return std::exp((raw.real(i) - raw.real(labels[0])) * scores.scale);
  };
  double total = 0;
  for (Int i = 0; i < raw.count(); ++i) total += weight(i);
  if (activation == "softmax") probabilities.tolerance = 1e-6;
  for (Int i = 0; i < k; ++i) {
    const Int label = labels[to_size(i)];
    set_single(
        probabilities, i,
        activation == "softmax" ? static_cast<float>(weight(label) / total) : scores.score(label));
  }
}

void segment(Evaluation& e) {
  const Array& scores = e.input(0);
  require(is_score(scores.type), kInvalidDtype);
  const Int axis = resolve_axis(e.integer("axis"), scores.rank());
  const Lines lines(scores.shape, axis);
  require(lines.length > 0, kInvalidArgument);
  e.output_type(0);
  Array& labels = e.indices(0, join(slice(scores.shape, 0, axis), slice(scores.shape, axis + 1)),
                            lines.length - 1);
  Ints counts(to_size(lines.length));
  for (Int line = 0; line < lines.count(); ++line) {
    labels.set_integer(line, best_position(scores, lines, line));
    ++counts[to_size(labels.integer(line))];
  }
  write_list(e, 1, counts, lines.count());
}

void ctc(Evaluation& e) {
  const Array& scores = e.input(0);
  const Lines lines(head_sizes(scores, 2), 1);
  Int blank = e.integer("blank", 0);
  require(blank >= -lines.length && blank < lines.length, kInvalidArgument);
  if (blank < 0) blank += lines.length;
  Int last = blank;
  if (e.input_count() > 1) {
    require(e.index_input(1).rank() == 0, kShapeMismatch);
    last = e.input(1).integer(0);
    if (last < 0 || last >= lines.length) e.note_bad_index();
  }
  Ints tokens, frames;
  for (Int frame = 0; frame < lines.count(); ++frame) {
    const Int token = best_position(scores, lines, frame);
    if (token != last && token != blank) {
      tokens.push_back(token);
      frames.push_back(frame);
    }
    last = token;
  }
  e.output_type(0);
  write_list(e, 0, tokens, lines.length - 1);
  e.indices(1, {}, lines.length - 1).set_integer(0, last);
  write_list(e, 2, frames, lines.count() - 1);
}

void sample(Evaluation& e) {
  const HeadScores scores(e, 0, 1, false);
  const Array& raw = scores.array;
  require(e.has("random") && raw.count() > 0, kInvalidArgument);
  const float temperature = single(e, "temperature", 1);
  if (temperature != 0) require_scale(temperature);
  const Int top_k = count_attribute(e, "top_k", 1, INT64_MAX);
  const Int cap = count_attribute(e, "max_candidates", 1, 64);
  Sampling sampling{{},
                    fraction(e, "random", 0),
                    fraction(e, "top_p", 1),
                    fraction(e, "min_p", 0),
                    e.has("top_k") ? INT64_MAX : cap};
  e.output_type(0);
  Array& token = e.indices(0, {}, raw.count() - 1);
  Array& truncated = e.indices(1, {}, 1);
  Ints tokens;
  for (const Int i : descending_order(raw)) {
    if (raw.real(i) > -INFINITY) tokens.push_back(i);
  }
  require(!tokens.empty(), kInvalidArgument);
  const double peak = raw.real(tokens[0]);
  for (const Int i : slice(tokens, 0, temperature == 0 ? 1 : top_k)) {
    sampling.weights.push_back(
        raw.real(i) == peak ? 1 : std::exp((raw.real(i) - peak) * scores.scale / temperature));
  }
  const Ints drawn = sampling.draw(1);
  token.set_integer(0, tokens[to_size(drawn[0])]);
  truncated.set_integer(0, drawn[1]);
  // Where rounding decides, either answer is right.
  for (const double slack : {1 - 1e-5, 1 + 1e-5}) {
    const Ints other = sampling.draw(slack);
    if (other[0] != drawn[0]) token.tolerance = static_cast<double>(raw.count());
    if (other[1] != drawn[1]) truncated.tolerance = 1;
  }
}

}  // namespace pluck::test::reference
