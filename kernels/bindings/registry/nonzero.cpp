#include <pluck/nonzero.h>

#include "kernels/bindings/registry/adapter.h"

namespace pluck::detail {

template <>
struct Words<NonzeroLayout> {
  static constexpr const char* kList[] = {"rows", "columns"};
};

PLUCK_FIELDS(NonzeroOptions, PLUCK_FIELD(layout), PLUCK_FIELD(size), PLUCK_FIELD(fill));

PLUCK_REGISTER(nonzero, "data", "indices", "count");

}  // namespace pluck::detail
