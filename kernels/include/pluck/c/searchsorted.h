// C: where values belong in a sorted table. The full contracts are in <pluck/searchsorted.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pluck_searchsorted_options {
  /// Whether entries equal to the value count too, so that it goes after them.
  bool right;
} pluck_searchsorted_options;
#define PLUCK_SEARCHSORTED_OPTIONS_INIT \
  { false }

/// For each value, how many entries of the ascending `table` are less than it.
pluck_error pluck_searchsorted_out(pluck_context* ctx, const pluck_view* table,
                                   const pluck_view* values, pluck_tensor* indices,
                                   const pluck_searchsorted_options* options);
pluck_shape pluck_searchsorted_shape(const pluck_view* table, const pluck_view* values,
                                     const pluck_searchsorted_options* options);
pluck_scratch_size pluck_searchsorted_scratch(const pluck_view* table, const pluck_view* values,
                                              const pluck_searchsorted_options* options);

#ifdef __cplusplus
}
#endif
