// C: masks from comparisons. The full contracts are in <pluck/compare.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t pluck_relation;
enum {
  PLUCK_RELATION_EQUAL,
  PLUCK_RELATION_NOT_EQUAL,
  PLUCK_RELATION_LESS,
  PLUCK_RELATION_LESS_EQUAL,
  PLUCK_RELATION_GREATER,
  PLUCK_RELATION_GREATER_EQUAL
};

/// Where `a relation b` holds. Both have one dtype, and broadcast together.
pluck_error pluck_compare_out(pluck_context* ctx, const pluck_view* a, const pluck_view* b,
                              pluck_relation relation, pluck_tensor* mask);
pluck_shape pluck_compare_shape(const pluck_view* a, const pluck_view* b, pluck_relation relation);
pluck_scratch_size pluck_compare_scratch(const pluck_view* a, const pluck_view* b,
                                         pluck_relation relation);

/// Where `a relation value` holds between real numbers.
pluck_error pluck_compare_scalar_out(pluck_context* ctx, const pluck_view* a, double value,
                                     pluck_relation relation, pluck_tensor* mask);
pluck_shape pluck_compare_scalar_shape(const pluck_view* a, double value, pluck_relation relation);
pluck_scratch_size pluck_compare_scalar_scratch(const pluck_view* a, double value,
                                                pluck_relation relation);

#ifdef __cplusplus
}
#endif
