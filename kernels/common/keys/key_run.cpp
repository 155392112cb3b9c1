// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/keys/key_run.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/keys/key_screen.h"

#define PLUCK_ISA_SOURCE "kernels/common/keys/key_run.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

void make_keys(Isa isa, const KeyRun& run, std::ptrdiff_t from, std::ptrdiff_t count,
               std::uint32_t* keys, bool upper) {
  PLUCK_ASSERT(from >= 0 && count > 0 && count <= run.count - from);
  with_width(static_cast<std::ptrdiff_t>(dtype_size(run.dtype)), [&](auto bits) {
    PLUCK_FOR_ISA(isa, keys_of<decltype(bits)>)(run, from, count, keys, upper);
  });
}

}  // namespace pluck::detail
