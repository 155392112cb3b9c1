// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/activations/loops/byte_lookup.h"

#include "kernels/elementwise/activations/loops/dense_lookup.h"

namespace pluck::detail {

MapLoop byte_lookup_loop(Isa isa, Dtype data) {
  return PLUCK_FOR_ISA(isa, dense_lookup_loop<uint8_t>)(data);
}

}  // namespace pluck::detail
