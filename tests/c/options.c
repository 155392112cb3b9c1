// SPDX-License-Identifier: Apache-2.0
// The macros that name only some fields of an options struct.
#include "tests/c/check.h"

#ifdef HAS_THREAD_POOL
#include <pluck/c/thread_pool.h>
#endif

static void other_fields_keep_their_defaults(void) {
  const pluck_detect_options detect =
      PLUCK_DETECT_OPTIONS(.iou_threshold = 0.5F, .score_threshold = 0.3F);
  CHECK(detect.score_threshold == 0.3F && detect.iou_threshold == 0.5F);
  CHECK(detect.max_candidates == 100 && !detect.has_max_detections);

  const pluck_scatter_elements_options scatter =
      PLUCK_SCATTER_ELEMENTS_OPTIONS(.reduce = PLUCK_REDUCE_MAX);
  CHECK(scatter.reduce == PLUCK_REDUCE_MAX && scatter.wrap_negative && scatter.include_self);

  const pluck_ssd_coding coding = PLUCK_SSD_CODING(.anchors = PLUCK_QUANTIZATION(0.5F, 3));
  CHECK(coding.anchors.scale == 0.5F && coding.anchors.zero_point == 3);
  CHECK(coding.offsets.scale == 1 && coding.center_scale == 10 && coding.size_scale == 5);
}

static void a_named_zero_counts(void) {
  const pluck_topk_options topk = PLUCK_TOPK_OPTIONS(.largest = false, .axis = 0);
  CHECK(topk.axis == 0 && !topk.largest);
  const pluck_nms_options nms = PLUCK_NMS_OPTIONS(.score_threshold = 0);
  CHECK(nms.has_score_threshold && nms.score_threshold == 0 && !nms.has_max_output);
#ifdef HAS_THREAD_POOL
  const pluck_thread_pool_options defaults = PLUCK_THREAD_POOL_OPTIONS_INIT;
  const pluck_thread_pool_options pool = PLUCK_THREAD_POOL_OPTIONS(.spin_microseconds = 0);
  CHECK(pool.spin_microseconds == 0 && pool.min_chunk_cost == defaults.min_chunk_cost);
#endif
}

static void every_field_may_be_named(void) {
  int next = 1;
  const pluck_detect_options all =
      PLUCK_DETECT_OPTIONS(.image_height = 4, .image_width = 3, .model_height = 2,
                           .model_width = next++, .fit = PLUCK_FIT_CORNER, .normalized = true,
                           .class_agnostic = true, .multi_label = true, .logits = true,
                           .max_detections = 5, .max_candidates = 6, .iou_threshold = 0.125F,
                           .score_threshold = 0.75F);
  CHECK(next == 2 && all.model_width == 1 && all.model_height == 2 && all.image_height == 4);
  CHECK(all.has_max_detections && all.max_detections == 5 && all.max_candidates == 6);
  CHECK(all.fit == PLUCK_FIT_CORNER && all.logits && all.score_threshold == 0.75F);
}

static const int8_t scores[4] = {2, 3, 1, 2};

static int32_t first_of_topk(const pluck_topk_options* options) {
  int32_t index[1] = {-1};
  pluck_context ctx = pluck_context_make(NULL, 0);
  const pluck_view in = PLUCK_VIEW(scores, PLUCK_SHAPE(4));
  pluck_tensor out = PLUCK_ROOM(index);
  pluck_topk_out(&ctx, &in, 1, NULL, &out, options);
  return index[0];
}

// The draw falls on the least likely token that is kept.
static int32_t last_token(const pluck_sample_options* options) {
  static unsigned char scratch[64];
  int32_t token[1] = {-1};
  pluck_context ctx = PLUCK_CONTEXT(scratch);
  const pluck_view in = PLUCK_VIEW(scores, PLUCK_SHAPE(4));
  pluck_tensor out = PLUCK_ROOM(token);
  pluck_sample_out(&ctx, &in, PLUCK_QUANTIZATION(1, 0), 0.999F, &out, NULL, options);
  return token[0];
}

static void kernels_see_what_was_named(void) {
  CHECK(first_of_topk(&PLUCK_TOPK_OPTIONS(.axis = -1)) == 1);
  CHECK(first_of_topk(&PLUCK_TOPK_OPTIONS(.largest = false)) == 2);
  CHECK(last_token(NULL) == 2);
  CHECK(last_token(&PLUCK_SAMPLE_OPTIONS(.top_k = 1)) == 1);
}

// Programs ask for the least elements with a zero, and turn a limit off by its flag alone.
static void released_meanings_stay(void) {
  const pluck_topk_options least = {-1, false};
  CHECK(first_of_topk(&least) == 2);
  pluck_sample_options sample = PLUCK_SAMPLE_OPTIONS(.top_k = 1);
  sample.has_top_k = false;
  CHECK(last_token(&sample) == 2);
}

void test_options(void) {
  other_fields_keep_their_defaults();
  a_named_zero_counts();
  every_field_may_be_named();
  kernels_see_what_was_named();
  released_meanings_stay();
}
