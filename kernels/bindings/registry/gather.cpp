#include <pluck/gather.h>

#include "kernels/bindings/registry/adapter.h"

namespace pluck::detail {

PLUCK_FIELDS(GatherOptions, PLUCK_FIELD(batch_dims));

PLUCK_REGISTER(gather, "data", "indices", "axis", "out");
PLUCK_REGISTER(gather_elements, "data", "indices", "axis", "out");
PLUCK_REGISTER(gather_nd, "data", "indices", "out");
PLUCK_REGISTER(index, "data", "indices", "axes", "out");

}  // namespace pluck::detail
