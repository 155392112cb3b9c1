#include "kernels/micro/column_maxima.h"

#include "platform/vector/word.h"

#if PLUCK_HAS_VECTORS || defined(PLUCK_ISA_DSP)

#define PLUCK_ISA_SOURCE "kernels/micro/column_maxima.isa.h"
#include "platform/vector/each_isa.h"

std::ptrdiff_t pluck::detail::column_maxima(Isa isa, const ByteTable& table, Byte* maxima) {
  return PLUCK_FOR_ISA(isa, column_maxima)(table, maxima);
}

#else

std::ptrdiff_t pluck::detail::column_maxima(Isa /*isa*/, const ByteTable& /*table*/,
                                            Byte* /*maxima*/) {
  return 0;
}

#endif
