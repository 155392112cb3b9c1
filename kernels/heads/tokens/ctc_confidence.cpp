// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/ctc.h>

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/heads/outputs.h"
#include "kernels/heads/scores.h"
#include "kernels/indexing/index_check.h"
#include "kernels/reduction/load_f32.h"
#include "kernels/reduction/softmax/softmax_weights.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& view, Quantization quantization,
                            const TensorView& frames, Activation activation, Scores& scores) {
  scores.logits = activation == Activation::sigmoid;
  return scores.read(call, view, 2, "scores", quantization) &&
         check_at_least(call, scores.axis[1].size, 1, "scores") &&
         call.input(frames, kIndices, "frames") && call.same_rank(frames.rank(), 1, "frames") &&
         check_enum(call, activation, Activation::identity, "activation");
}

void write_confidences(Isa isa, const Scores& scores, const TensorView& frames,
                       Activation activation, const Tensor& confidences) {
  std::ptrdiff_t token = 0;
  ExtremeLines row = scores.rows(isa, 0, 1, &token);
  const ExtremeLoop find_best = choose_extreme_loop<Order::greatest_first>(row);
  for (std::ptrdiff_t i = 0; i != frames.count(); ++i) {
    row.data = scores.at(read_index(frames, i), 0);
    find_best(row);
    const KeyRun run = scores.run(row.data, 1);
    if (activation != Activation::softmax) {
      write_float(confidences, i, scores.score(run.at(token)));
      continue;
    }
    const float peak = load_as_f32(run.at(token), run.dtype);
    write_float(confidences, i, peak_probability(isa, run, peak, scores.quantization.scale));
  }
}

}  // namespace
}  // namespace detail

using namespace detail;

Error ctc_confidence_out(KernelContext& ctx, const TensorView& scores, const TensorView& frames,
                         Quantization quantization, Output confidences,
                         const ClassifyOptions& options) {
  Call call(ctx, "ctc_confidence");
  Scores input;
  IndexValidity validity = IndexValidity::in_range;
  if (plan(call, scores, quantization, frames, options.activation, input) &&
      call.output(*confidences, frames.shape(), exactly(Dtype::f32), "confidences") &&
      check_indices(call, frames, input.axis[0].size, {false, OutOfRange::error}, validity,
                    "frames")) {
    set_length(*confidences, frames.count());
    if (frames.count() != 0) {
      write_confidences(ctx.isa(), input, frames, options.activation, *confidences);
    }
  }
  return call.finish();
}

Shape ctc_confidence_shape(const TensorView& scores, const TensorView& frames,
                           Quantization quantization, const ClassifyOptions& options) {
  Query query;
  Scores input;
  plan(query.call(), scores, quantization, frames, options.activation, input);
  return query.answer(frames.shape());
}

ScratchSize ctc_confidence_scratch(const TensorView& scores, const TensorView& frames,
                                   Quantization quantization, const ClassifyOptions& options) {
  return no_scratch(ctc_confidence_shape(scores, frames, quantization, options));
}

}  // namespace pluck
