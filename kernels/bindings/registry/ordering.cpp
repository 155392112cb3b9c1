#include <pluck/nms.h>
#include <pluck/ordering.h>
#include <pluck/unique.h>

#include "kernels/bindings/registry/adapter.h"

namespace pluck::detail {

PLUCK_FIELDS(TopkOptions, PLUCK_FIELD(axis), PLUCK_FIELD(largest));
PLUCK_FIELDS(SortOptions, PLUCK_FIELD(axis), PLUCK_FIELD(descending));
PLUCK_FIELDS(KthvalueOptions, PLUCK_FIELD(axis), PLUCK_FIELD(keepdims));
PLUCK_FIELDS(UniqueOptions, PLUCK_FIELD(sorted));
PLUCK_FIELDS(NmsOptions, PLUCK_FIELD(score_threshold), PLUCK_FIELD(max_output));

PLUCK_REGISTER(topk, "data", "k", "values", "indices");
PLUCK_REGISTER(topk_above, "data", "k", "threshold", "values", "indices");
PLUCK_REGISTER_IN_PLACE(sort, 1, "data", "values", "indices");
PLUCK_REGISTER(kthvalue, "data", "k", "values", "indices");
PLUCK_REGISTER(unique, "data", "axis", "values", "first", "inverse", "counts");
PLUCK_REGISTER(nms, "boxes", "scores", "classes", "iou_threshold", "indices");

}  // namespace pluck::detail
