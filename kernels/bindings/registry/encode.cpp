#include <pluck/encode.h>

#include "kernels/bindings/registry/adapter.h"

namespace pluck::detail {

PLUCK_REGISTER(one_hot, "indices", "values", "depth", "axis", "out");
PLUCK_REGISTER(bincount, "indices", "size", "counts");
PLUCK_REGISTER(unravel_index, "flat", "shape", "coordinates");
PLUCK_REGISTER(ravel_index, "coordinates", "shape", "flat");

}  // namespace pluck::detail
