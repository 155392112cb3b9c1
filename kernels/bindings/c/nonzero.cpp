#include <pluck/c/nonzero.h>
#include <pluck/nonzero.h>

#include "kernels/bindings/c/bridge.h"

PLUCK_SAME_VALUE(PLUCK_NONZERO_ROWS, NonzeroLayout::rows);
PLUCK_SAME_VALUE(PLUCK_NONZERO_COLUMNS, NonzeroLayout::columns);

using namespace pluck;
using namespace pluck::detail;

static NonzeroOptions to_options(const pluck_nonzero_options& given) {
  return NonzeroOptions()
      .set_layout(static_cast<NonzeroLayout>(given.layout))
      .set_size(if_given(given.has_size, given.size))
      .set_fill(given.fill);
}

pluck_error pluck_nonzero_out(pluck_context* ctx, const pluck_view* data, pluck_tensor* indices,
                              pluck_tensor* count, const pluck_nonzero_options* options) {
  return run_kernel<nonzero_out>(ctx, data, indices, count, options);
}
pluck_nonzero_shapes pluck_nonzero_shape(const pluck_view* data,
                                         const pluck_nonzero_options* options) {
  return run_shapes_query<pluck_nonzero_shapes, nonzero_shape>(data, options);
}
pluck_scratch_size pluck_nonzero_scratch(const pluck_view* data,
                                         const pluck_nonzero_options* options) {
  return run_query<nonzero_scratch>(data, options);
}
