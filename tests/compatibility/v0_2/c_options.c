// SPDX-License-Identifier: Apache-2.0
// The macros that name fields, for the options of release 0.1. A named field counts, even as 0, and
// the others keep their defaults.
#include "c_calls.h"

static void use_options_of_kernels(void) {
  const pluck_index_options index = PLUCK_INDEX_OPTIONS(.out_of_range = PLUCK_OUT_OF_RANGE_SKIP);
  CHECK(index.out_of_range == PLUCK_OUT_OF_RANGE_SKIP && index.wrap_negative);
  const pluck_gather_options gather = PLUCK_GATHER_OPTIONS(.batch_dims = 1);
  CHECK(gather.batch_dims == 1 && gather.wrap_negative);
  const pluck_scatter_options scatter = PLUCK_SCATTER_OPTIONS(.reduce = PLUCK_REDUCE_ADD);
  CHECK(scatter.reduce == PLUCK_REDUCE_ADD && scatter.wrap_negative);
  const pluck_scatter_elements_options elements =
      PLUCK_SCATTER_ELEMENTS_OPTIONS(.wrap_negative = false);
  CHECK(!elements.wrap_negative && elements.include_self);
  const pluck_cumsum_options cumsum = PLUCK_CUMSUM_OPTIONS(.reverse = true);
  CHECK(cumsum.reverse && !cumsum.exclusive);
  const pluck_extreme_options extreme = PLUCK_EXTREME_OPTIONS(.select_last = true);
  CHECK(extreme.select_last && !extreme.keepdims);
  const pluck_nonzero_options nonzero = PLUCK_NONZERO_OPTIONS(.size = 0);
  CHECK(nonzero.has_size && nonzero.size == 0 && nonzero.fill == -1);
  const pluck_nms_options nms = PLUCK_NMS_OPTIONS(.max_output = 3);
  CHECK(nms.has_max_output && nms.max_output == 3 && !nms.has_score_threshold);
  const pluck_sort_options sort = PLUCK_SORT_OPTIONS(.descending = true);
  CHECK(sort.descending && sort.axis == -1);
  const pluck_kthvalue_options kthvalue = PLUCK_KTHVALUE_OPTIONS(.keepdims = true);
  CHECK(kthvalue.keepdims && kthvalue.axis == -1);
  const pluck_softmax_options softmax = PLUCK_SOFTMAX_OPTIONS(.axis = 0);
  CHECK(softmax.axis == 0 && softmax.temperature == 1);
  CHECK(PLUCK_SEARCHSORTED_OPTIONS(.right = true).right);
  CHECK(!PLUCK_UNIQUE_OPTIONS(.sorted = false).sorted);

  const float values[] = {1, 3, 2};
  const pluck_view data = VECTOR(values);
  pluck_context ctx = PLUCK_CONTEXT(arena);
  pluck_topk_out(&ctx, &data, 2, &floats, NULL, &PLUCK_TOPK_OPTIONS(.axis = 0));
  CHECK(pluck_context_error(&ctx) == PLUCK_OK && HOLDS(floats, 3, 2));
}

static void use_options_of_decoders(void) {
  const pluck_detect_options detect = PLUCK_DETECT_OPTIONS(.num_classes = 80, .score_threshold = 0);
  CHECK(detect.num_classes == 80 && detect.score_threshold == 0 && detect.max_candidates == 100);
  const pluck_ssd_coding coding = PLUCK_SSD_CODING(.anchors = PLUCK_QUANTIZATION(0.5F, 3));
  CHECK(coding.anchors.zero_point == 3 && coding.offsets.scale == 1 && coding.center_scale == 10);
  const pluck_heatmap_options heatmap = PLUCK_HEATMAP_OPTIONS(.logits = true);
  CHECK(heatmap.logits && heatmap.diagonals && heatmap.threshold == 0.5F);
  const pluck_sample_options sample = PLUCK_SAMPLE_OPTIONS(.top_k = 1);
  CHECK(sample.has_top_k && sample.top_k == 1 && sample.temperature == 1);
  CHECK(PLUCK_KEYPOINT_OPTIONS(.logits = true).logits);
  CHECK(PLUCK_CTC_OPTIONS(.blank = -1).blank == -1);
}

void use_options(void) {
  use_options_of_kernels();
  use_options_of_decoders();
}
