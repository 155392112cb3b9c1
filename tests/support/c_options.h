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
// clang-format on

#undef POLICY
#undef FLAGGED
#undef FIELD
#undef C_OPTIONS

}  // namespace pluck::test
