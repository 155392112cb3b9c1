// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/checks/attribute_checks.h"

namespace pluck::detail {

bool check_range(Call& call, std::ptrdiff_t value, std::ptrdiff_t least, std::ptrdiff_t most,
                 Name name) {
  return (value >= least && value <= most) ||
         call.fail(Error::invalid_argument, name, value, value < least ? least : most);
}

}  // namespace pluck::detail
