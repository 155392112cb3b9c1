#include <pluck/cumsum.h>

#include "kernels/bindings/registry/adapter.h"

namespace pluck::detail {

PLUCK_FIELDS(CumsumOptions, PLUCK_FIELD(exclusive), PLUCK_FIELD(reverse));

PLUCK_REGISTER_IN_PLACE(cumsum, 1, "data", "axis", "out");

}  // namespace pluck::detail
