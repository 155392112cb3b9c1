#include <pluck/searchsorted.h>

#include "kernels/bindings/registry/adapter.h"

namespace pluck::detail {

PLUCK_FIELDS(SearchsortedOptions, PLUCK_FIELD(right));

PLUCK_REGISTER(searchsorted, "table", "values", "indices");

}  // namespace pluck::detail
