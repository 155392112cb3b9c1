// The fields of the C options structs, by their attributes' names.
#pragma once

#include <pluck/pluck_c.h>

namespace pluck::test {

// `visit_fields(options, visit)` sets `options` to its INIT macro, then calls `visit(name, field)`
// for each field, or `visit(name, field, flag)` for one that may be absent.
#define C_OPTIONS(Type, init, ...)                 \
  template <class Visit>                           \
  void visit_fields(Type& options, Visit& visit) { \
    options = init;                                \
    __VA_ARGS__;                                   \
  }
#define FIELD(name) visit(#name, options.name)
#define FLAGGED(name) visit(#name, options.name, options.has_##name)
#define QUANTIZATION(name) \
  visit(#name "_scale", options.name.scale), visit(#name "_zero_point", options.name.zero_point)
#define POLICY FIELD(wrap_negative), FIELD(out_of_range)

// clang-format off
C_OPTIONS(pluck_cumsum_options, PLUCK_CUMSUM_OPTIONS_INIT, FIELD(exclusive), FIELD(reverse))
C_OPTIONS(pluck_extreme_options, PLUCK_EXTREME_OPTIONS_INIT, FIELD(keepdims), FIELD(select_last))
C_OPTIONS(pluck_gather_options, PLUCK_GATHER_OPTIONS_INIT, POLICY, FIELD(batch_dims))
C_OPTIONS(pluck_index_options, PLUCK_INDEX_OPTIONS_INIT, POLICY)
C_OPTIONS(pluck_kthvalue_options, PLUCK_KTHVALUE_OPTIONS_INIT, FIELD(axis), FIELD(keepdims))
C_OPTIONS(pluck_nms_options, PLUCK_NMS_OPTIONS_INIT, FLAGGED(score_threshold), FLAGGED(max_output))
C_OPTIONS(pluck_nonzero_options, PLUCK_NONZERO_OPTIONS_INIT,
          FIELD(layout), FLAGGED(size), FIELD(fill))
C_OPTIONS(pluck_scatter_elements_options, PLUCK_SCATTER_ELEMENTS_OPTIONS_INIT,
          POLICY, FIELD(reduce), FIELD(include_self))
C_OPTIONS(pluck_scatter_options, PLUCK_SCATTER_OPTIONS_INIT, POLICY, FIELD(reduce))
C_OPTIONS(pluck_searchsorted_options, PLUCK_SEARCHSORTED_OPTIONS_INIT, FIELD(right))
C_OPTIONS(pluck_sort_options, PLUCK_SORT_OPTIONS_INIT, FIELD(axis), FIELD(descending))
C_OPTIONS(pluck_topk_options, PLUCK_TOPK_OPTIONS_INIT, FIELD(axis), FIELD(largest))
C_OPTIONS(pluck_unique_options, PLUCK_UNIQUE_OPTIONS_INIT, FIELD(sorted))
C_OPTIONS(pluck_softmax_options, PLUCK_SOFTMAX_OPTIONS_INIT, FIELD(axis), FIELD(temperature))
C_OPTIONS(pluck_classify_options, PLUCK_CLASSIFY_OPTIONS_INIT, FIELD(activation))
C_OPTIONS(pluck_ctc_options, PLUCK_CTC_OPTIONS_INIT, FIELD(blank))
C_OPTIONS(pluck_sample_options, PLUCK_SAMPLE_OPTIONS_INIT, FIELD(temperature), FLAGGED(top_k),
          FIELD(top_p), FIELD(min_p), FIELD(max_candidates))
C_OPTIONS(pluck_keypoint_options, PLUCK_KEYPOINT_OPTIONS_INIT, FIELD(logits))
C_OPTIONS(pluck_heatmap_options, PLUCK_HEATMAP_OPTIONS_INIT, FIELD(threshold), FIELD(logits),
          FIELD(diagonals))
C_OPTIONS(pluck_detect_options, PLUCK_DETECT_OPTIONS_INIT, FIELD(score_threshold),
          FIELD(iou_threshold), FIELD(max_candidates), FLAGGED(max_detections), FIELD(logits),
          FIELD(multi_label), FIELD(class_agnostic), FIELD(normalized), FIELD(fit),
          FIELD(model_width), FIELD(model_height), FIELD(image_width), FIELD(image_height))
C_OPTIONS(pluck_ssd_coding, PLUCK_SSD_CODING_INIT, QUANTIZATION(offsets),
          QUANTIZATION(class_scores), QUANTIZATION(anchors), FIELD(center_scale), FIELD(size_scale))
// clang-format on

#undef POLICY
#undef QUANTIZATION
#undef FLAGGED
#undef FIELD
#undef C_OPTIONS

}  // namespace pluck::test
