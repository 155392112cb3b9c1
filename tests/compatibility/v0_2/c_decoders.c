// SPDX-License-Identifier: Apache-2.0
// Pose, segmentation, CTC and sampling.
#include "c_calls.h"

// One keypoint, whose peak is in the second of two cells. The offsets there are 0.25 and 0.5.
static const float kMap[] = {0.25F, 0.75F};
static const int8_t kOffsets[] = {0, 0, 1, 2};
static const pluck_quantization kQuarters = {0.25F, 0};

static bool finds_keypoint(pluck_pose_options options, double x, double y, double score) {
  const pluck_view maps = PLUCK_VIEW(kMap, PLUCK_SHAPE(1, 2, 1));
  const pluck_view offsets = PLUCK_VIEW(kOffsets, PLUCK_SHAPE(1, 2, 2));
  pluck_context ctx =
      context_for(pluck_pose_scratch(&maps, &offsets, UNSCALED, kQuarters, NULL, &options));
  pluck_pose_out(&ctx, &maps, &offsets, UNSCALED, kQuarters, NULL, &floats, &more_floats, &options);
  const pluck_pose_shapes shapes =
      pluck_pose_shape(&maps, &offsets, UNSCALED, kQuarters, NULL, &options);
  return pluck_context_error(&ctx) == PLUCK_OK && has_shape(&floats, shapes.points) &&
         has_shape(&more_floats, shapes.scores) && HOLDS(floats, x, y) && HOLDS(more_floats, score);
}

static void use_pose(void) {
  const pluck_pose_options defaults = PLUCK_POSE_OPTIONS_INIT;
  const pluck_offset_layout layout = defaults.offset_layout;
  CHECK(layout == PLUCK_OFFSET_LAYOUT_XY && finds_keypoint(defaults, 1.25, 0.5, 0.75));
  CHECK(
      finds_keypoint(PLUCK_POSE_OPTIONS(.offset_layout = PLUCK_OFFSET_LAYOUT_YX), 1.5, 0.25, 0.75));
  CHECK(finds_keypoint(PLUCK_POSE_OPTIONS(.offset_layout = PLUCK_OFFSET_LAYOUT_Y_THEN_X), 1.5, 0.25,
                       0.75));
  CHECK(
      finds_keypoint(PLUCK_POSE_OPTIONS(.stride = 8, .offsets_in_pixels = true), 8.25, 0.5, 0.75));
  CHECK(finds_keypoint(PLUCK_POSE_OPTIONS(.logits = true), 1.25, 0.5, 0.67918));
}

static void use_movenet(void) {
  const float person[] = {1, 0};
  const float zeros[4] = {0};
  const pluck_view center = PLUCK_VIEW(person, PLUCK_SHAPE(1, 2, 1));
  const pluck_view maps = PLUCK_VIEW(kMap, PLUCK_SHAPE(1, 2, 1));
  const pluck_view regressions = PLUCK_VIEW(zeros, PLUCK_SHAPE(1, 2, 2));
  const pluck_view offsets = PLUCK_VIEW(kOffsets, PLUCK_SHAPE(1, 2, 2));
  pluck_context ctx = context_for(pluck_movenet_scratch(
      &center, &maps, &regressions, &offsets, UNSCALED, UNSCALED, UNSCALED, kQuarters, NULL));
  pluck_movenet_out(&ctx, &center, &maps, &regressions, &offsets, UNSCALED, UNSCALED, UNSCALED,
                    kQuarters, NULL, &floats, &more_floats, &integers, &more_integers);
  CHECK(HOLDS(floats, 1.5, 0.25) && HOLDS(more_floats, 0.75));
  CHECK(HOLDS(integers, 1) && HOLDS(more_integers, 0));
  const pluck_movenet_shapes shapes = pluck_movenet_shape(
      &center, &maps, &regressions, &offsets, UNSCALED, UNSCALED, UNSCALED, kQuarters, NULL);
  CHECK(has_shape(&floats, shapes.points) && has_shape(&more_floats, shapes.scores));
  CHECK(has_shape(&integers, shapes.cells) && has_shape(&more_integers, shapes.center_cell));
}

static void use_segment_resized(void) {
  // Class 0 falls from 8 to 0, and class 1 rises from 0 to 1.
  const float values[] = {8, 0, 0, 1};
  const pluck_view scores = PLUCK_VIEW(values, PLUCK_SHAPE(1, 2, 2));
  const pluck_segment_resized_options edges = PLUCK_SEGMENT_RESIZED_OPTIONS_INIT;
  const pluck_segment_resized_options corners =
      PLUCK_SEGMENT_RESIZED_OPTIONS(.align_corners = true);
  pluck_context ctx = context_for(pluck_segment_resized_scratch(&scores, 1, 8, &edges));
  pluck_segment_resized_out(&ctx, &scores, 1, 8, &bytes, NULL, &edges);
  CHECK(HOLDS(bytes, 0, 0, 0, 0, 0, 0, 1, 1));
  ctx = context_for(pluck_segment_resized_scratch(&scores, 1, 8, &corners));
  pluck_segment_resized_out(&ctx, &scores, 1, 8, &bytes, &integers, &corners);
  CHECK(HOLDS(bytes, 0, 0, 0, 0, 0, 0, 0, 1) && HOLDS(integers, 7, 1));
  const pluck_segment_resized_shapes shapes = pluck_segment_resized_shape(&scores, 1, 8, &corners);
  CHECK(has_shape(&bytes, shapes.labels) && has_shape(&integers, shapes.counts));
}

static void use_ctc_confidence(void) {
  const int32_t second[] = {1};
  const pluck_view scores = PLUCK_VIEW(kOffsets, PLUCK_SHAPE(2, 2));
  const pluck_view frames = VECTOR(second);
  const pluck_classify_options identity =
      PLUCK_CLASSIFY_OPTIONS(.activation = PLUCK_ACTIVATION_IDENTITY);
  GIVES_WITH(ctc_confidence, (&scores, &frames, kQuarters), floats, &identity, 0.5);
}

// Token 0 leads by 1, and is twice in the history.
static bool draws(pluck_sample_penalties penalties, const pluck_sample_options* options,
                  double token) {
  const float values[] = {2, 1, 0, -1};
  const int32_t tokens[] = {0, 0};
  const pluck_view logits = VECTOR(values);
  const pluck_view history = VECTOR(tokens);
  pluck_context ctx = context_for(
      pluck_sample_penalized_scratch(&logits, &history, UNSCALED, 0.99F, &penalties, options));
  pluck_sample_penalized_out(&ctx, &logits, &history, UNSCALED, 0.99F, &penalties, &integers, NULL,
                             options);
  const pluck_shape shape =
      pluck_sample_penalized_shape(&logits, &history, UNSCALED, 0.99F, &penalties, options);
  return pluck_context_error(&ctx) == PLUCK_OK && has_shape(&integers, shape) &&
         HOLDS(integers, token);
}

static void use_penalties(void) {
  const pluck_sample_options greedy = PLUCK_SAMPLE_OPTIONS(.temperature = 0);
  CHECK(draws(PLUCK_SAMPLE_PENALTIES(.repetition_penalty = 4), &greedy, 1));
  CHECK(draws(PLUCK_SAMPLE_PENALTIES(.presence_penalty = 0.75F), &greedy, 0));
  CHECK(draws(PLUCK_SAMPLE_PENALTIES(.frequency_penalty = 0.75F), &greedy, 1));

  // It takes three tokens to reach 0.8 after this temperature, and two before it.
  const pluck_sample_options warm = PLUCK_SAMPLE_OPTIONS(.temperature = 2, .top_p = 0.8F);
  const pluck_sample_penalties defaults = PLUCK_SAMPLE_PENALTIES_INIT;
  CHECK(!defaults.has_repetition_penalty && draws(defaults, &warm, 2));
  CHECK(draws(PLUCK_SAMPLE_PENALTIES(.temperature_last = true), &warm, 1));
}

void use_decoders(void) {
  use_pose();
  use_movenet();
  use_segment_resized();
  use_ctc_confidence();
  use_penalties();
}
