// SPDX-License-Identifier: Apache-2.0
#include "kernels/reduction/softmax_quantized/softmax_rows.h"

#include "kernels/reduction/softmax_quantized/row_divider.h"

#if defined(PLUCK_USES_HELIUM)
#include "kernels/reduction/softmax_quantized/gather_weights_helium.h"
#elif defined(PLUCK_USES_DSP)
#include "kernels/reduction/loops/maxima/byte_maxima_dsp.h"
#endif

#define PLUCK_ISA_SOURCE "kernels/reduction/softmax_quantized/weights.isa.h"
#include "platform/vector/each_isa.h"
#define PLUCK_ISA_SOURCE "kernels/reduction/softmax_quantized/softmax_rows.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

void fill_weights(Isa isa, Multiplier factor, std::uint32_t* table) {
  PLUCK_FOR_ISA(isa, fill_table)(factor, table);
}

void softmax_by_table(Isa isa, const LineBlock& rows, const std::uint32_t* table) {
  PLUCK_FOR_ISA(isa, rows_by_table)(rows, table);
}

void softmax_by_factor(Isa isa, const LineBlock& rows, Multiplier factor) {
  PLUCK_FOR_ISA(isa, rows_by_factor)(rows, factor);
}

}  // namespace pluck::detail
