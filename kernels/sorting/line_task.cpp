// SPDX-License-Identifier: Apache-2.0
#include "kernels/sorting/line_task.h"

namespace pluck::detail {

void write_line(const LineTask& line, std::ptrdiff_t count, const void* order,
                std::ptrdiff_t step) {
  const auto position = [=](std::ptrdiff_t i) {
    return load<std::int32_t>(static_cast<const Byte*>(order) + i * step);
  };
  if (const Slots values = line.values; values.is_given()) {
    with_width(values.width, [&, run = line.run](auto bits) {
      for (std::ptrdiff_t i = count; i-- > 0;) {
        store(values.at(i), load<decltype(bits)>(run.at(position(i))));
      }
    });
  }
  if (const Slots indices = line.indices; indices.is_given()) {
    with_width<kBuiltIndices>(indices.width, [&](auto bits) {
      for (std::ptrdiff_t i = count; i-- > 0;) {
        store(indices.at(i), static_cast<decltype(bits)>(position(i)));
      }
    });
  }
}

}  // namespace pluck::detail
