// SPDX-License-Identifier: Apache-2.0
// The loops of hits.isa.h, for each instruction set.
#pragma once

#include <utility>

#include "kernels/common/tuning.h"
#include "kernels/masking/loops/hit_predicates.h"
#include "platform/vector/word.h"

namespace pluck::detail {

// For each byte, where its set bits are and how many. Only NEON and x86 use it.
struct SetBits {
  alignas(16) Hit positions[256][8] = {};
  std::uint8_t counts[256] = {};

  constexpr SetBits() {
    for (unsigned byte = 0; byte < 256; ++byte) {
      for (Hit bit = 0; bit < 8; ++bit) {
        if ((byte >> bit & 1U) != 0) positions[byte][counts[byte]++] = bit;
      }
    }
  }
};
inline constexpr SetBits kSetBits;

}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/masking/loops/hits.isa.h"
#include "platform/vector/each_isa.h"
