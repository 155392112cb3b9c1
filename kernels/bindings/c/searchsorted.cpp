#include <pluck/c/searchsorted.h>
#include <pluck/searchsorted.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

static SearchsortedOptions to_options(const pluck_searchsorted_options& given) {
  return SearchsortedOptions().set_right(given.right);
}

pluck_error pluck_searchsorted_out(pluck_context* ctx, const pluck_view* table,
                                   const pluck_view* values, pluck_tensor* indices,
                                   const pluck_searchsorted_options* options) {
  return run_kernel<searchsorted_out>(ctx, table, values, indices, options);
}
pluck_shape pluck_searchsorted_shape(const pluck_view* table, const pluck_view* values,
                                     const pluck_searchsorted_options* options) {
  return run_query<searchsorted_shape>(table, values, options);
}
pluck_scratch_size pluck_searchsorted_scratch(const pluck_view* table, const pluck_view* values,
                                              const pluck_searchsorted_options* options) {
  return run_query<searchsorted_scratch>(table, values, options);
}
