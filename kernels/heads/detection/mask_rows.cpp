// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/detection/mask_rows.h"

#include "kernels/common/running_address.h"

#define PLUCK_ISA_SOURCE "kernels/heads/detection/mask_rows.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {
namespace {

template <class Read>
PLUCK_ALWAYS_INLINE void fill_by_floats(const MaskRow row, Read read) {
  const auto [depth, plane_step] = row.prototypes.axis[0];
  for (std::ptrdiff_t x = 0; x < row.count; ++x) {
    const Byte* at = row.first + x * row.prototypes.axis[2].step;
    float sum = 0;
    for (std::ptrdiff_t k = 0; k < depth; ++k, at = advanced(at, plane_step)) {
      sum += rounded(load<float>(row.coefficients + 4 * k) * read(at));
    }
    row.out[x * row.out_step] = bits_of(sum) > 0 && !is_nan(sum) ? 1 : 0;
  }
}

}  // namespace

void fill_mask_row(Isa isa, const MaskRow& row) {
  const Dtype dtype = row.prototypes.dtype;
  if (row.is_exact && is_built_among<PLUCK_BUILD_I8>(dtype)) {
    PLUCK_FOR_ISA(isa, fill_exactly<std::int8_t>)(row);
  } else if (row.is_exact && is_built_among<PLUCK_BUILD_U8>(dtype)) {
    PLUCK_FOR_ISA(isa, fill_exactly<std::uint8_t>)(row);
  } else if (!kPreferSize && is_built_among<PLUCK_BUILD_F32>(dtype)) {
    fill_by_floats(row, [](const Byte* at) { return load<float>(at); });
  } else {
    fill_by_floats(row, [&](const Byte* at) { return row.prototypes.value(at); });
  }
}

}  // namespace pluck::detail
