#include <pluck/c/compare.h>
#include <pluck/compare.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

PLUCK_SAME_VALUE(PLUCK_RELATION_EQUAL, Relation::equal);
PLUCK_SAME_VALUE(PLUCK_RELATION_NOT_EQUAL, Relation::not_equal);
PLUCK_SAME_VALUE(PLUCK_RELATION_LESS, Relation::less);
PLUCK_SAME_VALUE(PLUCK_RELATION_LESS_EQUAL, Relation::less_equal);
PLUCK_SAME_VALUE(PLUCK_RELATION_GREATER, Relation::greater);
PLUCK_SAME_VALUE(PLUCK_RELATION_GREATER_EQUAL, Relation::greater_equal);

pluck_error pluck_compare_out(pluck_context* ctx, const pluck_view* a, const pluck_view* b,
                              pluck_relation relation, pluck_tensor* mask) {
  return run_kernel<compare_out>(ctx, a, b, relation, mask);
}
pluck_shape pluck_compare_shape(const pluck_view* a, const pluck_view* b, pluck_relation relation) {
  return run_query<compare_shape>(a, b, relation);
}
pluck_scratch_size pluck_compare_scratch(const pluck_view* a, const pluck_view* b,
                                         pluck_relation relation) {
  return run_query<compare_scratch>(a, b, relation);
}

pluck_error pluck_compare_scalar_out(pluck_context* ctx, const pluck_view* a, double value,
                                     pluck_relation relation, pluck_tensor* mask) {
  return run_kernel<compare_scalar_out>(ctx, a, value, relation, mask);
}
pluck_shape pluck_compare_scalar_shape(const pluck_view* a, double value, pluck_relation relation) {
  return run_query<compare_scalar_shape>(a, value, relation);
}
pluck_scratch_size pluck_compare_scalar_scratch(const pluck_view* a, double value,
                                                pluck_relation relation) {
  return run_query<compare_scalar_scratch>(a, value, relation);
}
