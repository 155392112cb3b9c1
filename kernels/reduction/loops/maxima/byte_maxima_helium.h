// SPDX-License-Identifier: Apache-2.0
// The maxima of rows shorter than a vector, by predicated loads.
#pragma once

#include <type_traits>

#include "kernels/reduction/loops/extreme_lines.h"
#include "platform/vector/vector.h"

namespace pluck::detail::baseline {

template <class T>
std::ptrdiff_t short_row_maxima(const ExtremeLines& lines, Byte* maxima) {
  const ExtremeLines rows = lines;
  const mve_pred16_t lanes = vctp8q(static_cast<std::uint32_t>(rows.length));
  for (std::ptrdiff_t i = 0; i < rows.count; ++i) {
    const T* const row = reinterpret_cast<const T*>(rows.data + i * rows.line_step);
    if constexpr (std::is_signed_v<T>) {
      store(maxima + i, vmaxvq_p_s8(INT8_MIN, vldrbq_z_s8(row, lanes), lanes));
    } else {
      store(maxima + i, vmaxvq_u8(0, vldrbq_z_u8(row, lanes)));
    }
  }
  return rows.count;
}

}  // namespace pluck::detail::baseline
