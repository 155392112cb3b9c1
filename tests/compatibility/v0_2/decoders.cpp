// SPDX-License-Identifier: Apache-2.0
// Pose, segmentation, CTC and sampling.
#include "calls.h"

static_assert(!PoseOptions().logits && PoseOptions().offset_layout == OffsetLayout::xy);
static_assert(!PoseOptions().offsets_in_pixels && PoseOptions().stride == 0);
static_assert(!SegmentResizedOptions().align_corners);
static_assert(SamplePenalties().repetition_penalty == 1 &&
              SamplePenalties().frequency_penalty == 0);
static_assert(SamplePenalties().presence_penalty == 0 && !SamplePenalties().temperature_last);

namespace {

// One keypoint, whose peak is in the second of two cells. The offsets there are 0.25 and 0.5.
const float kMap[] = {0.25F, 0.75F};
const std::int8_t kOffsets[] = {0, 0, 1, 2};
constexpr Quantization kQuarters = {0.25F, 0};

bool finds_keypoint(const PoseOptions& options, double x, double y, double score) {
  const TensorView maps(kMap, {1, 2, 1});
  const TensorView offsets(kOffsets, {1, 2, 2});
  Result<float> points;
  Result<float> scores;
  KernelContext ctx = context_for(pose_scratch(maps, offsets, {}, kQuarters, {}, options));
  pose_out(ctx, maps, offsets, {}, kQuarters, {}, points, scores, options);
  const auto shapes = pose_shape(maps, offsets, {}, kQuarters, {}, options);
  return ctx.ok() && shapes[0] == Shape(1, 2) && shapes[1] == Shape(1) && holds(points, {x, y}) &&
         holds(scores, {score});
}

void use_pose() {
  CHECK(finds_keypoint({}, 1.25, 0.5, 0.75));
  CHECK(finds_keypoint(PoseOptions().set_offset_layout(OffsetLayout::yx), 1.5, 0.25, 0.75));
  CHECK(finds_keypoint(PoseOptions().set_offset_layout(OffsetLayout::y_then_x), 1.5, 0.25, 0.75));
  CHECK(finds_keypoint(PoseOptions().set_stride(8).set_offsets_in_pixels(true), 8.25, 0.5, 0.75));
  CHECK(finds_keypoint(PoseOptions().set_logits(true), 1.25, 0.5, 0.67918));
}

void use_movenet() {
  const float person[] = {1, 0};
  const float zeros[4] = {};
  const TensorView center(person, {1, 2, 1});
  const TensorView maps(kMap, {1, 2, 1});
  const TensorView regressions(zeros, {1, 2, 2});
  const TensorView offsets(kOffsets, {1, 2, 2});
  Result<float> points;
  Result<float> scores;
  Result<std::int32_t> cells;
  Result<std::int32_t> center_cell;
  KernelContext ctx =
      context_for(movenet_scratch(center, maps, regressions, offsets, {}, {}, {}, kQuarters, {}));
  movenet_out(ctx, center, maps, regressions, offsets, {}, {}, {}, kQuarters, {}, points, scores,
              cells, center_cell);
  CHECK(ctx.ok() && holds(points, {1.5, 0.25}) && holds(scores, {0.75}));
  CHECK(holds(cells, {1}) && holds(center_cell, {0}));
  CHECK(movenet_shape(center, maps, regressions, offsets, {}, {}, {}, kQuarters, {})[0] ==
        Shape(1, 2));
}

void use_segment_resized() {
  // Class 0 falls from 8 to 0, and class 1 rises from 0 to 1.
  const float values[] = {8, 0, 0, 1};
  const TensorView scores(values, {1, 2, 2});
  const auto corners = SegmentResizedOptions().set_align_corners(true);
  Result<std::uint8_t> labels;
  Result<std::int32_t> counts;
  KernelContext ctx = context_for(segment_resized_scratch(scores, 1, 8, corners));
  segment_resized_out(ctx, scores, 1, 8, labels, counts, corners);
  CHECK(ctx.ok() && holds(labels, {0, 0, 0, 0, 0, 0, 0, 1}) && holds(counts, {7, 1}));
  ctx = context_for(segment_resized_scratch(scores, 1, 8));
  segment_resized_out(ctx, scores, 1, 8, labels);
  CHECK(ctx.ok() && holds(labels, {0, 0, 0, 0, 0, 0, 1, 1}));
  CHECK(segment_resized_shape(scores, 1, 8, corners)[0] == Shape(1, 8));
}

void use_ctc_confidence() {
  const std::int32_t frames[] = {1};
  const auto identity = ClassifyOptions().set_activation(Activation::identity);
  Result<float> confidences;
  GIVES_WITH(ctc_confidence, (TensorView(kOffsets, {2, 2}), vector_of(frames), kQuarters),
             confidences, identity, 0.5);
}

void use_penalties() {
  // Token 0 leads by 1, and is twice in the history.
  const float values[] = {2, 1, 0, -1};
  const std::int32_t tokens[] = {0, 0};
  const TensorView logits = vector_of(values);
  const TensorView history = vector_of(tokens);
  const auto greedy = SampleOptions().set_temperature(0);
  Result<std::int32_t> token;
  const auto draws = [&](const SamplePenalties& penalties, const SampleOptions& options,
                         double expected) {
    KernelContext ctx =
        context_for(sample_penalized_scratch(logits, history, {}, 0.99F, penalties, options));
    sample_penalized_out(ctx, logits, history, {}, 0.99F, penalties, token, none, options);
    return ctx.ok() && holds(token, {expected}) &&
           sample_penalized_shape(logits, history, {}, 0.99F, penalties, options) == Shape();
  };
  CHECK(draws(SamplePenalties().set_repetition_penalty(4), greedy, 1));
  CHECK(draws(SamplePenalties().set_presence_penalty(0.75F), greedy, 0));
  CHECK(draws(SamplePenalties().set_frequency_penalty(0.75F), greedy, 1));

  // It takes three tokens to reach 0.8 after this temperature, and two before it.
  const auto warm = SampleOptions().set_temperature(2).set_top_p(0.8F);
  CHECK(draws({}, warm, 2));
  CHECK(draws(SamplePenalties().set_temperature_last(true), warm, 1));
}

void use_scores_of_16_bit_floats() {
  const Half halves[] = {Half::from_float(0.25F), Half::from_float(0.75F)};
  const BFloat16 brains[] = {BFloat16::from_float(0.75F), BFloat16::from_float(0.25F)};
  Result<std::int32_t> label;
  GIVES(classify, (vector_of(halves), {}, 1), label, 1);
  GIVES(classify, (vector_of(brains), {}, 1), label, 0);
}

}  // namespace

void use_decoders() {
  use_pose();
  use_movenet();
  use_segment_resized();
  use_ctc_confidence();
  use_penalties();
  use_scores_of_16_bit_floats();
}
