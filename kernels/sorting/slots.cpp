// SPDX-License-Identifier: Apache-2.0
#include "kernels/sorting/slots.h"

namespace pluck::detail {

std::ptrdiff_t Slots::get(std::ptrdiff_t i) const {
  const Byte* const from = at(i);
  std::ptrdiff_t position = 0;
  with_width<kPositionDtypes>(width, [&](auto bits) {
    position = static_cast<std::ptrdiff_t>(load<decltype(bits)>(from));
  });
  return position;
}

void Slots::set(std::ptrdiff_t i, std::ptrdiff_t position) const {
  Byte* const to = at(i);
  with_width<kPositionDtypes>(width,
                              [&](auto bits) { store(to, static_cast<decltype(bits)>(position)); });
}

}  // namespace pluck::detail
