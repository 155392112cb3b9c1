#include <pluck/copy.h>

#include "kernels/bindings/registry/adapter.h"

namespace pluck::detail {

PLUCK_REGISTER(copy, "data", "out");
PLUCK_REGISTER(transpose, "data", "perm", "out");
PLUCK_REGISTER_IN_PLACE(where, 0b111, "mask", "a", "b", "out");

}  // namespace pluck::detail
