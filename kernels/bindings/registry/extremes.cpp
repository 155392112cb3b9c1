#include <pluck/extremes.h>

#include "kernels/bindings/registry/adapter.h"

namespace pluck::detail {

PLUCK_FIELDS(ExtremeOptions, PLUCK_FIELD(keepdims), PLUCK_FIELD(select_last));

PLUCK_REGISTER(argmax, "data", "axis", "indices");
PLUCK_REGISTER(argmin, "data", "axis", "indices");
PLUCK_REGISTER(max, "data", "axis", "values", "indices");
PLUCK_REGISTER(min, "data", "axis", "values", "indices");

}  // namespace pluck::detail
