#include <pluck/pluck_c.h>

#include "check.h"

static const float kData[] = {3, 1, 2, 0, 5, 4};
static const int32_t kPicks[] = {1, 0};
static const int8_t kMask[] = {1, 0, 1};

static unsigned char arena[8192];
static float floats[2][16];
static int32_t integers[3][16];
static int8_t bytes[16];

static pluck_context ctx;
static pluck_view data, row, pair, picks, mask;
static pluck_tensor f, g, i, j, k, b;

// Calls a kernel's three functions. `last` is the last element of its first output, which lies in
// `memory`, and `shape` leads from the shape query's result to that output's.
#define CALL(name, arguments, outputs, want, options, shape, out, memory, last)                  \
  CHECK(pluck_##name##_shape(UNWRAP arguments UNWRAP options) shape.error == PLUCK_OK);          \
  CHECK(pluck_##name##_scratch(UNWRAP arguments UNWRAP want UNWRAP options).error == PLUCK_OK);  \
  CHECK(pluck_##name##_out(&ctx, UNWRAP arguments, UNWRAP outputs UNWRAP options) == PLUCK_OK && \
        (memory)[pluck_view_count(&(out).view) - 1] == (last))
#define TO_FLOATS(name, arguments, outputs, options, last) \
  CALL(name, arguments, outputs, (), options, , f, floats[0], last)
#define TO_INTEGERS(name, arguments, outputs, options, last) \
  CALL(name, arguments, outputs, (), options, , i, integers[0], last)

static void use_indexing(void) {
  pluck_index_options index = PLUCK_INDEX_OPTIONS_INIT;
  pluck_gather_options gather = PLUCK_GATHER_OPTIONS_INIT;
  pluck_scatter_options scatter = PLUCK_SCATTER_OPTIONS_INIT;
  pluck_scatter_elements_options elements = PLUCK_SCATTER_ELEMENTS_OPTIONS_INIT;
  const pluck_view column = pluck_view_unsqueeze(&picks, 1);
  index.wrap_negative = false;
  index.out_of_range = PLUCK_OUT_OF_RANGE_CLAMP;
  gather.batch_dims = 0;
  scatter.reduce = PLUCK_REDUCE_ADD;
  elements.include_self = false;
  TO_FLOATS(gather, (&row, &picks, 0), (&f), (, &gather), 3);
  TO_FLOATS(gather_elements, (&row, &picks, 0), (&f), (, &index), 3);
  TO_FLOATS(gather_nd, (&data, &picks), (&f), (, NULL), 0);
  TO_FLOATS(index, (&row, PLUCK_VIEWS(&picks), PLUCK_LIST(0)), (&f), (, NULL), 3);
  TO_FLOATS(one_hot, (&picks, &pair, 2, -1), (&f), (, NULL), 3);
  TO_INTEGERS(unravel_index, (&picks, PLUCK_LIST(2, 3)), (&i), (), 0);
  TO_INTEGERS(ravel_index, (&picks, PLUCK_LIST(2, 3)), (&i), (), 3);
  TO_FLOATS(transpose, (&data, PLUCK_LIST(1, 0)), (&f), (), 4);
  TO_FLOATS(copy, (&row), (&f), (), 2);
  TO_FLOATS(scatter_elements, (&pair, &picks, &pair, 0), (&f), (, &elements), 3);
  TO_FLOATS(scatter_slices, (&pair, &picks, &pair, 0), (&f), (, &scatter), 4);
  TO_FLOATS(scatter_nd, (&pair, &column, &pair), (&f), (, NULL), 3);
  TO_FLOATS(index_put, (&pair, &pair, PLUCK_VIEWS(&picks), PLUCK_LIST(0)), (&f), (, &scatter), 4);
  TO_FLOATS(where, (&mask, &row, &data), (&f), (), 2);
  TO_FLOATS(masked_scatter, (&row, &mask, &pair), (&f), (), 1);
}

static void use_selection(void) {
  static const float kCorners[] = {0, 0, 2, 2, 0, 0, 2, 2};
  const pluck_view boxes = pluck_view_dense(kCorners, PLUCK_F32, 8, PLUCK_SHAPE(2, 4));
  pluck_nonzero_options nonzero = PLUCK_NONZERO_OPTIONS_INIT;
  pluck_unique_options unique = PLUCK_UNIQUE_OPTIONS_INIT;
  pluck_nms_options nms = PLUCK_NMS_OPTIONS_INIT;
  nonzero.layout = PLUCK_NONZERO_COLUMNS;
  nonzero.has_size = true;
  nonzero.size = 3;
  nonzero.fill = 9;
  unique.sorted = false;
  nms.has_score_threshold = nms.has_max_output = true;
  nms.score_threshold = 0;
  nms.max_output = 2;
  CALL(nonzero, (&mask), (&i, &j), (), (, &nonzero), .indices, i, integers[0], 9);
  TO_FLOATS(masked_select, (&row, &mask), (&f), (), 2);
  TO_FLOATS(compress, (&data, &mask, PLUCK_AXIS(1)), (&f), (), 4);
  CALL(topk_above, (&data, 3, 3.5), (&f, &i), (, PLUCK_WANT_BOTH), (), , f, floats[0], 4);
  CALL(unique, (&row, PLUCK_ALL_AXES), (&f, &i, &j, &k), (), (, &unique), .values, f, floats[0], 2);
  TO_FLOATS(unique_consecutive, (&row), (&f, NULL), (), 2);
  TO_INTEGERS(nms, (&boxes, &pair, &picks, 0.5), (&i), (, &nms), 1);
}

static void use_ordering(void) {
  pluck_extreme_options extreme = PLUCK_EXTREME_OPTIONS_INIT;
  pluck_topk_options topk = PLUCK_TOPK_OPTIONS_INIT;
  pluck_sort_options sort = PLUCK_SORT_OPTIONS_INIT;
  pluck_kthvalue_options kth = PLUCK_KTHVALUE_OPTIONS_INIT;
  pluck_searchsorted_options search = PLUCK_SEARCHSORTED_OPTIONS_INIT;
  pluck_cumsum_options cumsum = PLUCK_CUMSUM_OPTIONS_INIT;
  const pluck_view table = pluck_view_narrow(&row, 0, 1, 2);
  extreme.keepdims = extreme.select_last = kth.keepdims = search.right = true;
  topk.axis = sort.axis = kth.axis = 0;
  topk.largest = cumsum.reverse = false;
  sort.descending = cumsum.exclusive = true;
  TO_INTEGERS(argmax, (&data, PLUCK_AXIS(1)), (&i), (, &extreme), 1);
  TO_INTEGERS(argmin, (&data, PLUCK_ALL_AXES), (&i), (, NULL), 3);
  TO_FLOATS(max, (&data, PLUCK_AXIS(0)), (&f, NULL), (, NULL), 4);
  TO_FLOATS(min, (&data, PLUCK_AXIS(0)), (&f, &i), (, NULL), 2);
  CALL(topk, (&row, 2), (&f, NULL), (, PLUCK_WANT_VALUES), (, &topk), , f, floats[0], 2);
  CALL(sort, (&row), (NULL, &i), (, PLUCK_WANT_INDICES), (, &sort), , i, integers[0], 1);
  TO_FLOATS(kthvalue, (&row, 2), (&f, &i), (, &kth), 2);
  TO_INTEGERS(searchsorted, (&table, &row), (&i), (, &search), 2);
  TO_INTEGERS(bincount, (&picks, 2), (&i), (, NULL), 1);
  TO_FLOATS(cumsum, (&row, 0), (&f), (, &cumsum), 4);
}

static void use_conversions(void) {
  const pluck_quantization real = PLUCK_QUANTIZATION_INIT;
  const pluck_axis_quantization along = {0, &pair, &picks};
  const pluck_view one = pluck_view_narrow(&row, 0, 0, 1);
  pluck_softmax_options softmax = PLUCK_SOFTMAX_OPTIONS_INIT;
  softmax.axis = 0;
  softmax.temperature = 2;
  TO_INTEGERS(cast, (&row), (&i), (), 2);
  CALL(compare, (&row, &data, PLUCK_RELATION_LESS), (&b), (), (), , b, bytes, 1);
  CALL(compare_scalar, (&row, 2.0, PLUCK_RELATION_NOT_EQUAL), (&b), (), (), , b, bytes, 0);
  CALL(quantize, (&row, PLUCK_QUANTIZATION(0.5F, 1)), (&b), (), (), , b, bytes, 5);
  TO_FLOATS(dequantize, (&b.view, PLUCK_QUANTIZATION(0.5F, 1)), (&f), (), 2);
  CALL(quantize_per_axis, (&pair, along), (&b), (), (), , b, bytes, 1);
  TO_FLOATS(dequantize_per_axis, (&b.view, along), (&f), (), 1);
  TO_FLOATS(softmax, (&one, real), (&f), (, &softmax), 1);
}

static void use_heads(void) {
  static const float kPrediction[] = {4, 4, 2, 2, 0.75F};
  static const float kOffsets[4] = {0};
  const pluck_view prediction = pluck_view_dense(kPrediction, PLUCK_F32, 5, PLUCK_SHAPE(1, 5));
  const pluck_view anchor = pluck_view_narrow(&prediction, 1, 0, 4);
  const pluck_view score = pluck_view_narrow(&prediction, 1, 4, 1);
  const pluck_view offsets = pluck_view_dense(kOffsets, PLUCK_F32, 4, PLUCK_SHAPE(1, 4));
  const pluck_view maps = pluck_view_unsqueeze(&data, 2);
  const pluck_quantization real = PLUCK_QUANTIZATION_INIT;
  const pluck_ssd_coding coding = PLUCK_SSD_CODING_INIT;
  const pluck_keypoint_options keypoints = PLUCK_KEYPOINT_OPTIONS_INIT;
  pluck_classify_options classify = PLUCK_CLASSIFY_OPTIONS_INIT;
  pluck_ctc_options ctc = PLUCK_CTC_OPTIONS_INIT;
  pluck_sample_options sample = PLUCK_SAMPLE_OPTIONS_INIT;
  pluck_heatmap_options heat = PLUCK_HEATMAP_OPTIONS_INIT;
  pluck_detect_options detect = PLUCK_DETECT_OPTIONS_INIT;
  classify.activation = PLUCK_ACTIVATION_SIGMOID;
  ctc.blank = 1;
  sample.temperature = 0;
  heat.threshold = 4.5F;
  detect.fit = PLUCK_FIT_CORNER;
  TO_INTEGERS(classify, (&row, real, 2), (&i, &f), (, &classify), 2);
  CALL(segment, (&data, -1), (&i, &j), (), (), .labels, i, integers[0], 1);
  CALL(ctc, (&data, NULL), (&i, &j, &k), (), (, &ctc), .tokens, i, integers[0], 0);
  TO_INTEGERS(sample, (&row, real, 0.5F), (&i, NULL), (, &sample), 0);
  CALL(heatmap_keypoints, (&maps, real), (&i, &f), (), (, &keypoints), .points, i, integers[0], 1);
  CALL(heatmap_peaks, (&maps, real, 2), (&i, &f, &j, &k), (), (, &heat), .points, i, integers[0],
       1);
  CALL(heatmap_regions, (&maps, real, 2), (&i, &f, &j, &k), (), (, &heat), .boxes, i, integers[0],
       2);
  CALL(detect, (&prediction, real, PLUCK_YOLO_V8_TRANSPOSED), (&f, &g, &i, &j), (), (, &detect),
       .boxes, f, floats[0], 5);
  CALL(detect_ssd, (&offsets, &score, &anchor, &coding), (&f, &g, &i, NULL), (), (, NULL), .boxes,
       f, floats[0], 5);
}

void use_c_kernels(void) {
  ctx = pluck_context_make(arena, sizeof arena);
  data = pluck_view_dense(kData, PLUCK_F32, 6, PLUCK_SHAPE(2, 3));
  row = pluck_view_select(&data, 0, 0);
  pair = pluck_view_narrow(&row, 0, 0, 2);
  picks = pluck_view_dense(kPicks, PLUCK_I32, 2, PLUCK_SHAPE(2));
  mask = pluck_view_dense(kMask, PLUCK_I8, 3, PLUCK_SHAPE(3));
  f = pluck_tensor_room(floats[0], PLUCK_F32, 16);
  g = pluck_tensor_room(floats[1], PLUCK_F32, 16);
  i = pluck_tensor_room(integers[0], PLUCK_I32, 16);
  j = pluck_tensor_room(integers[1], PLUCK_I32, 16);
  k = pluck_tensor_room(integers[2], PLUCK_I32, 16);
  b = pluck_tensor_room(bytes, PLUCK_I8, 16);
  use_indexing();
  use_selection();
  use_ordering();
  use_conversions();
  use_heads();
}
