#include "kernels/reduction/loops/byte_maxima.h"

#include <utility>

#include "platform/vector/word.h"

#if defined(PLUCK_USES_DSP)
#include "kernels/reduction/loops/byte_maxima_dsp.h"
#endif

#if PLUCK_HAS_VECTORS || defined(PLUCK_USES_DSP)

#define PLUCK_ISA_SOURCE "kernels/reduction/loops/byte_maxima.isa.h"
#include "platform/vector/each_isa.h"

std::ptrdiff_t pluck::detail::byte_maxima(const ExtremeLines& lines, Byte* maxima) {
  return PLUCK_FOR_ISA(lines.rule.isa, byte_maxima)(lines, maxima);
}

#else

std::ptrdiff_t pluck::detail::byte_maxima(const ExtremeLines& /*lines*/, Byte* /*maxima*/) {
  return 0;
}

#endif
