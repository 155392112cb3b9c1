#include <pluck/scatter.h>

#include "kernels/bindings/registry/adapter.h"

namespace pluck::detail {

template <>
struct Words<Reduce> {
  static constexpr const char* kList[] = {"replace", "add", "mul", "min", "max", "mean"};
};

PLUCK_FIELDS(ScatterOptions, PLUCK_FIELD(reduce));
PLUCK_FIELDS(ScatterElementsOptions, PLUCK_FIELD(reduce), PLUCK_FIELD(include_self));

PLUCK_REGISTER_IN_PLACE(scatter_elements, 1, "data", "indices", "updates", "axis", "out");
PLUCK_REGISTER_IN_PLACE(scatter_slices, 1, "data", "indices", "updates", "axis", "out");
PLUCK_REGISTER_IN_PLACE(scatter_nd, 1, "data", "indices", "updates", "out");
PLUCK_REGISTER_IN_PLACE(index_put, 1, "data", "values", "indices", "axes", "out");

}  // namespace pluck::detail
