// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>

#include "tests/kernels/heads/head_scores.h"
#include "tests/kernels/heads/random_scores.h"

namespace pluck::test {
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
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const bool in_nucleus = top_p == 1 || before < top_p * total * slack;
      // Weights below 2^-95 count as 0.
      const bool is_likely =
          weights[i] * slack >= min_p && final_weights[i] >= std::ldexp(slack * slack, -95);
      if (kept.empty() || (in_nucleus && is_likely)) kept.push_back(final_weights[i]);
      before += weights[i];
    }
    const bool truncated = static_cast<Int>(kept.size()) > cap;
    if (truncated) kept.resize(to_size(cap));
    double target = 0;
    for (const double weight : kept) target += weight * random * slack;
    std::size_t place = 0;
    while (place + 1 < kept.size() && (target -= kept[place]) >= 0) ++place;
    return {static_cast<Int>(place), truncated};
  }

  // Those that the filters see, and those of the draw.
  std::vector<double> weights, final_weights;
  double random, top_p, min_p;
  Int cap;
};

void evaluate_classify(Evaluation& e) {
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

void generate_classify(Generator& g) {
  const Int count = add_scores(g, g.shape(1, 1)).count();
  g.call.set("k", std::min(count, g.random.pick<Int>({5, 0, 1, 5, 31, 32, 70, 200})));
  g.word("activation", {"softmax", "sigmoid", "identity"});
  g.index_output(count - 1);
  g.output(Type::f32, !g.random.one_in(4));
}

PLUCK_MODEL(classify)
    .may_be_serial()
    .rounds_floats()
    .valid_call("scores=i8[1,128] k=1 labels=i8 probabilities=f32")
    .invalid_argument({"k=-1", "k=129", "scale=0", "zero_point=128"})
    .shape_mismatch({"scores=i8[]", "scores=i8[2,3]"})
    .invalid_dtype({"scores=bool[3]", "labels=i8 scores=i8[129]", "probabilities=i8"})
    .accepts({"k=0", "k=128"});

void evaluate_segment(Evaluation& e) {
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

void generate_segment(Generator& g) {
  const Type type = suitable_type(g, is_score);
  const Array scores = g.input(g.data(type, g.shape()));
  const Lines lines(scores.shape, g.axis(scores.rank()));
  g.index_output(lines.length - 1);
  g.index_output(lines.count(), !g.random.one_in(4));
}

PLUCK_MODEL(segment)
    .valid_call("scores=i8[2,3] axis=1 labels=i8 counts=i8")
    .invalid_argument({"axis=1 scores=i8[2,0]"})
    .invalid_axis({"axis=2", "axis=-3"})
    .invalid_dtype({"scores=bool[2,3]", "labels=i8 scores=i8[2,129]", "counts=i8 scores=i8[128,2]"})
    .accepts({"scores=i8[2,128]", "scores=i8[127,2]"});

void evaluate_ctc(Evaluation& e) {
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

void generate_ctc(Generator& g) {
  const Ints sizes = g.shape(2, 2);
  add_scores(g, sizes, nullptr);
  if (g.random.one_in(2)) g.call.set("blank", g.random.between(-sizes[1], sizes[1] - 1));
  const bool resumes = !g.random.one_in(3);
  const Type state = resumes ? g.input(g.indices({}, {sizes[1]})).type : Type::i32;
  g.index_output(sizes[1] - 1);
  g.output(holds(state, sizes[1] - 1) ? state : Type::i32, !g.random.one_in(4));
  g.index_output(sizes[0] - 1, g.random.one_in(2));
}

PLUCK_MODEL(ctc)
    .may_be_serial()
    .sized_by_data()
    .valid_call("scores=i8[2,3] previous=i32[] tokens=i8 last=i8 frames=i8")
    .invalid_argument({"blank=3", "blank=-4"})
    .shape_mismatch({"scores=i8[3]", "scores=i8[2,2,3]", "previous=i32[1]"})
    .invalid_dtype({"previous=f32[]", "tokens=i8 scores=i8[2,129]",
                    "last=i8 tokens=u8 scores=i8[2,129]", "frames=i8 scores=i8[129,2]"})
    .accepts({"blank=2", "blank=-3", "scores=i8[2,128]", "scores=i8[128,2]"});

void evaluate_ctc_confidence(Evaluation& e) {
  const std::string activation = e.word("activation", {"softmax", "sigmoid", "identity"});
  const HeadScores scores(e, 0, 2, activation == "sigmoid");
  const Lines lines(scores.sizes, 1);
  require(lines.length > 0, kInvalidArgument);
  const Array& frames = e.index_input(1);
  require(frames.rank() == 1, kShapeMismatch);
  e.output_type(0);
  Array& confidences = e.values(0, Type::f32, frames.shape);
  if (activation == "softmax") confidences.tolerance = 1e-6;
  for (Int i = 0; i < frames.count(); ++i) {
    const Int frame = frames.integer(i);
    if (frame < 0 || frame >= lines.count()) return e.note_bad_index();
    const Int best = lines.index(frame, best_position(scores.array, lines, frame));
    double total = 0;
    for (Int token = 0; token < lines.length; ++token) {
      total += std::exp((scores.array.real(lines.index(frame, token)) - scores.array.real(best)) *
                        scores.scale);
    }
    set_single(confidences, i,
               activation == "softmax" ? static_cast<float>(1 / total) : scores.score(best));
  }
}

void generate_ctc_confidence(Generator& g) {
  const Ints sizes = g.shape(2, 2);
  add_scores(g, sizes);
  g.input(g.indices({g.random.below(std::min<Int>(sizes[0], 12) + 1)}, {sizes[0]}));
  g.word("activation", {"softmax", "sigmoid", "identity"});
  g.output(Type::f32);
}

PLUCK_MODEL(ctc_confidence)
    .may_be_serial()
    .rounds_floats()
    .valid_call("scores=i8[2,3] frames=i32[2] confidences=f32")
    .invalid_argument({"scores=i8[2,0]", "scale=0", "zero_point=128"})
    .shape_mismatch({"scores=i8[3]", "frames=i32[]", "frames=i32[1,2]"})
    .invalid_dtype({"scores=bool[2,3]", "frames=f32[2]", "confidences=i8"})
    .accepts({"frames=i32[0]"});

// Draws from the logits `raw` times `scale`. Limits may be off by the share `rounding`.
void draw_token(Evaluation& e, const Array& raw, double scale, bool temperature_last,
                double rounding) {
  require(e.has("random") && raw.count() > 0, kInvalidArgument);
  const float temperature = single(e, "temperature", 1);
  if (temperature != 0) require_scale(temperature);
  const Int top_k = count_attribute(e, "top_k", 1, INT64_MAX);
  const Int cap = count_attribute(e, "max_candidates", 1, 64);
  Sampling sampling{{},
                    {},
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
    const auto weight = [&](double divisor) {
      return raw.real(i) == peak ? 1 : std::exp((raw.real(i) - peak) * scale / divisor);
    };
    sampling.weights.push_back(weight(temperature_last ? 1 : temperature));
    sampling.final_weights.push_back(weight(temperature));
  }
  const Ints drawn = sampling.draw(1);
  token.set_integer(0, tokens[to_size(drawn[0])]);
  truncated.set_integer(0, drawn[1]);
  // Where rounding decides, either answer is right.
  for (const double slack : {1 - rounding, 1 + rounding}) {
    const Ints other = sampling.draw(slack);
    if (other[0] != drawn[0]) token.tolerance = static_cast<double>(raw.count());
    if (other[1] != drawn[1]) truncated.tolerance = 1;
  }
}

void evaluate_sample(Evaluation& e) {
  const HeadScores scores(e, 0, 1, false);
  draw_token(e, scores.array, scores.scale, false, 1e-5);
}

void choose_sampling(Generator& g, Int count) {
  g.call.set_real("random", g.random.one_in(8) ? g.random.pick({0.0, 1.0})
                                               : static_cast<double>(g.random.below(9973)) / 9973);
  maybe_real(g, "temperature", {0, 0.7, 2, 50, 1e-3, 1e-30});
  maybe_count(g, "top_k", {1, 2, 40, INT32_MAX});
  maybe_real(g, "top_p", {0, 0.31, 0.93, 0.93, 1});
  if (g.random.one_in(2)) maybe_real(g, "min_p", {0.05, 0.5, 1});
  maybe_count(g, "max_candidates", {1, 3, 200});
  g.index_output(count - 1);
  g.index_output(1, !g.random.one_in(4));
}

void generate_sample(Generator& g) { choose_sampling(g, add_scores(g, g.shape(1, 1)).count()); }

PLUCK_MODEL(sample)
    .may_be_serial()
    .rounds_floats()
    .valid_call("scores=i8[128] random=0.5 token=i8 truncated=i8")
    .invalid_argument({"scores=i8[0]", "scores=f32[3]0x7fc00000", "random=-0.1", "random=1.1",
                       "temperature=-1", "top_k=0", "top_p=1.1", "min_p=nan", "max_candidates=0",
                       "scale=0", "zero_point=128"})
    .shape_mismatch({"scores=i8[2,3]"})
    .invalid_dtype({"token=i8 scores=i8[129]", "truncated=f32"})
    .accepts({"temperature=0", "top_k=1", "max_candidates=1"});

void evaluate_sample_penalized(Evaluation& e) {
  const HeadScores scores(e, 0, 1, false);
  require(scores.scale <= 0x1p110F, kInvalidArgument);
  const float repetition = require_scale(single(e, "repetition_penalty", 1));
  const float frequency = single(e, "frequency_penalty", 0);
  const float presence = single(e, "presence_penalty", 0);
  require(std::isfinite(frequency) && std::isfinite(presence), kInvalidArgument);
  const Int count = scores.array.count();
  Ints occurrences(to_size(count));
  bool has_bad_token = false;
  const Array& history = e.index_input(1);
  require(history.rank() == 1, kShapeMismatch);
  for (Int i = 0; i < history.count(); ++i) {
    const Int token = history.integer(i);
    has_bad_token = has_bad_token || token < 0 || token >= count;
    if (!has_bad_token) ++occurrences[to_size(token)];
  }
  Array logits(Type::f32, {count});
  if (has_bad_token) e.note_bad_index();
  // A bad token is found before a lack of tokens to draw, so the logits then stay 0.
  for (Int i = 0; i < count && !has_bad_token; ++i) {
    float logit = scores.value(i);
    if (const Int times = occurrences[to_size(i)]; times > 0) {
      logit = logit > 0 ? logit / repetition : logit * repetition;
      logit -= static_cast<float>(times) * frequency + presence;
    }
    set_single(logits, i, logit);
  }
  // The total of a whole vocabulary comes from the stored logits, which f32 has not rounded.
  draw_token(e, logits, 1, e.flag("temperature_last"), 1e-3);
}

void generate_sample_penalized(Generator& g) {
  const Array scores = add_scores(g, g.shape(1, 1));
  const Int count = scores.count();
  if (attribute(g, "scale", 1) > 1e30) g.call.set_real("scale", 0x1p110);
  Array history = g.indices({count == 0 ? 0 : g.random.pick<Int>({0, 1, 3, 8, 70})}, {count});
  // Penalties show only among the best tokens.
  const Ints best = descending_order(scores);
  for (Int i = 0; i < history.count(); ++i) {
    const Int token = best[to_size(g.random.below(std::min<Int>(count, 6)))];
    if (g.random.one_in(2) && holds(history.type, token)) history.set_integer(i, token);
  }
  g.input(history);
  maybe_real(g, "repetition_penalty", {1.1, 2, 0.5, 1e38});
  maybe_real(g, "frequency_penalty", {0, 0.3, -0.5, 4, 3e38});
  maybe_real(g, "presence_penalty", {0, 0.6, -2, 100});
  g.flags({"temperature_last"});
  choose_sampling(g, count);
}

PLUCK_MODEL(sample_penalized)
    .may_be_serial()
    .rounds_floats()
    .valid_call("scores=i8[128] history=u8[2] random=0.5 token=i8 truncated=i8")
    .invalid_argument({"scores=i8[0]", "scores=f32[3]0x7fc00000", "random=1.1", "temperature=-1",
                       "top_k=0", "scale=0", "scale=1.3e33", "repetition_penalty=0",
                       "frequency_penalty=inf", "presence_penalty=-inf"})
    .shape_mismatch({"scores=i8[2,3]", "history=u8[]", "history=u8[1,2]"})
    .invalid_dtype({"token=i8 scores=i8[129]", "history=f32[2]", "truncated=f32"})
    .accepts({"history=u8[0]", "scale=1.29e33", "frequency_penalty=-3e38"});

}  // namespace
}  // namespace pluck::test
