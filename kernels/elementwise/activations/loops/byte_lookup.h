// SPDX-License-Identifier: Apache-2.0
// The loop that replaces each byte by its entry in a table of 256 bytes.
#pragma once

#include "kernels/common/map.h"

namespace pluck::detail {

inline constexpr int kTableEntries = 256;

// The parameters of the loop. Entries run from the data's least value to its greatest.
struct LookupTable {
  const Byte* first;
};

// For data of i8 or u8, and a dense table. It may work in place.
MapLoop byte_lookup_loop(Isa isa, Dtype data);

}  // namespace pluck::detail
