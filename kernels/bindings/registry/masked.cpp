#include <pluck/masked.h>

#include "kernels/bindings/registry/adapter.h"

namespace pluck::detail {

PLUCK_REGISTER(masked_select, "data", "mask", "out");
PLUCK_REGISTER(compress, "data", "mask", "axis", "out");
PLUCK_REGISTER_IN_PLACE(masked_scatter, 1, "data", "mask", "source", "out");
PLUCK_REGISTER(unique_consecutive, "data", "values", "counts");

}  // namespace pluck::detail
