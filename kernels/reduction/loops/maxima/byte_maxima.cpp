// SPDX-License-Identifier: Apache-2.0
#include "kernels/reduction/loops/maxima/byte_maxima.h"

#include <utility>

#include "kernels/common/running_address.h"
#include "platform/vector/vector.h"
#include "platform/vector/word.h"

#if defined(PLUCK_USES_HELIUM)
#include "kernels/reduction/loops/maxima/byte_maxima_helium.h"
#endif
#if defined(PLUCK_USES_DSP)
#include "kernels/reduction/loops/maxima/byte_maxima_dsp.h"
#endif

#if PLUCK_HAS_VECTORS || defined(PLUCK_USES_DSP)

#define PLUCK_ISA_SOURCE "kernels/reduction/loops/maxima/byte_maxima.isa.h"
#include "platform/vector/each_isa.h"

std::ptrdiff_t pluck::detail::byte_maxima(const ExtremeLines& lines, Byte* maxima) {
  return PLUCK_FOR_ISA(lines.rule.isa, find_maxima)(lines, maxima);
}

#else

std::ptrdiff_t pluck::detail::byte_maxima(const ExtremeLines& /*lines*/, Byte* /*maxima*/) {
  return 0;
}

#endif

std::ptrdiff_t pluck::detail::position_of_byte(const Byte* row,
                                               [[maybe_unused]] std::ptrdiff_t length, Byte byte) {
  std::ptrdiff_t i = 0;
#if PLUCK_HAS_VECTORS
  using namespace baseline;
  for (; length - i >= kVectorBytes; i += kVectorBytes) {
    const MaskBits hits =
        mask_bits(vequal(vload<std::uint8_t>(row + i), splat<std::uint8_t>(byte)));
    if (hits != 0) return i + first_lane<std::uint8_t>(hits);
  }
#endif
  while (row[i] != byte) ++i;
  return i;
}
