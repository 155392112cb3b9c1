// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/classify.h>

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/common/tuning.h"
#include "kernels/elementwise/loops/exponential.h"
#include "kernels/heads/outputs.h"
#include "kernels/heads/ranking.h"
#include "kernels/heads/scores.h"
#include "kernels/reduction/load_f32.h"
#include "kernels/reduction/softmax/softmax_weights.h"
#include "kernels/sorting/loops/key_search.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& view, Quantization quantization,
                            std::ptrdiff_t k, const ClassifyOptions& options, Scores& scores) {
  scores.logits = options.activation == Activation::sigmoid;
  return scores.read(call, view, 1, "scores", quantization) &&
         check_enum(call, options.activation, Activation::identity, "activation") &&
         check_at_least(call, k, 0, "k") && check_at_most(call, k, view.count(), "k");
}

ScratchSize scratch_for(std::ptrdiff_t k) {
  if (k == 0) return {};
  return {Ranking::layout(lesser(k, tuning::kClassifyLeastBatch)).bytes(),
          Ranking::layout(k).bytes()};
}

// Writes the best labels, a batch at a time. Each batch resumes after the last label of the one
// before.
void write_labels(Isa isa, const KeyRun& run, const ScratchArena& granted, const Tensor& labels) {
  const std::ptrdiff_t k = labels.count();
  const auto batch = static_cast<std::ptrdiff_t>(granted.available() / 8);
  KeyRange rest;
  for (std::ptrdiff_t done = 0; done != k;) {
    Ranking ranking(granted, lesser(batch, k - done));
    ranking.best.offer_run(isa, run, rest);
    ranking.best.sort();
    const std::ptrdiff_t last = ranking.best.size() - 1;
    for (std::ptrdiff_t i = 0; i <= last; ++i) write_index(labels, done++, ranking.position(i));
    if (done == k) return;
    const std::uint32_t key = ranking.key(last);
    for (std::ptrdiff_t tie = ranking.position(last);
         done != k && (tie = find_in_range(isa, run, tie + 1, {key, key})) != run.count;) {
      write_index(labels, done++, tie);
    }
    rest.most = key - 1;
  }
}

void write_probabilities(Isa isa, const Scores& scores, Activation activation, const Tensor& labels,
                         const Tensor& probabilities) {
  const KeyRun run = scores.run(scores.first, 0);
  const auto element = [&](std::ptrdiff_t i) { return run.at(read_index(labels, i)); };
  const std::ptrdiff_t k = labels.count();
  if (activation != Activation::softmax || k == 0) {
    for (std::ptrdiff_t i = 0; i != k; ++i) write_float(probabilities, i, scores.score(element(i)));
    return;
  }
  const float factor = scores.quantization.scale;
  const float peak = load_as_f32(element(0), run.dtype);
  const float reciprocal = peak_probability(isa, run, peak, factor);
  write_float(probabilities, 0, reciprocal);
  for (std::ptrdiff_t i = 1; i != k; ++i) {
    write_float(probabilities, i,
                weight_of(load_as_f32(element(i), run.dtype), peak, factor) * reciprocal);
  }
}

}  // namespace
}  // namespace detail

using namespace detail;

Error classify_out(KernelContext& ctx, const TensorView& scores, Quantization quantization,
                   std::ptrdiff_t k, Output labels, OptionalOutput probabilities,
                   const ClassifyOptions& options) {
  Call call(ctx, "classify");
  Scores input;
  ScratchArena granted;
  const Shape shape = list_of(k);
  if (plan(call, scores, quantization, k, options, input) &&
      call.index_output_dtype(*labels, scores.count() - 1, "labels") &&
      call.place(*labels, shape, "labels") &&
      (!probabilities ||
       call.output(*probabilities, shape, exactly(Dtype::f32), "probabilities")) &&
      call.scratch(scratch_for(k), granted)) {
    set_length(*labels, k);
    const KeyRun run = input.run(input.first, 0);
    if (k != 0 && list_best(ctx.isa(), run, k, kAllKeys, list_slots(&*labels)) < 0) {
      write_labels(ctx.isa(), run, granted, *labels);
    }
    if (probabilities) {
      set_length(*probabilities, k);
      write_probabilities(ctx.isa(), input, options.activation, *labels, *probabilities);
    }
  }
  return call.finish();
}

Shape classify_shape(const TensorView& scores, Quantization quantization, std::ptrdiff_t k,
                     const ClassifyOptions& options) {
  Query query;
  Scores input;
  plan(query.call(), scores, quantization, k, options, input);
  return query.answer(list_of(k));
}

ScratchSize classify_scratch(const TensorView& scores, Quantization quantization, std::ptrdiff_t k,
                             const ClassifyOptions& options) {
  const Shape shape = classify_shape(scores, quantization, k, options);
  return shape.ok() ? scratch_for(k) : no_scratch(shape);
}

}  // namespace pluck
