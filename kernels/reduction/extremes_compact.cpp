// The engine of extremes.cpp for the size-first build. It finds each line by division, which takes
// far less flash than a loop nest, and uses no threads.
#include "kernels/common/element_bits.h"
#include "kernels/common/flat_elements.h"
#include "kernels/reduction/extreme_search.h"

#if PLUCK_PREFER_SIZE

namespace pluck::detail {

static_assert(kAllAxes == kNoAxis);

void search_extremes(const KernelContext& /*ctx*/, const ExtremeSearch& search) {
  const TensorView& data = search.data;
  const bool is_flat = search.axis == kAllAxes;
  const std::ptrdiff_t length = is_flat ? data.count() : data.shape()[search.axis];
  for (std::ptrdiff_t line = 0; line * length < data.count(); ++line) {
    const Byte* const start = bytes_of(data) + offset_of_index(data, line, search.axis);
    const Byte* best = nullptr;
    std::ptrdiff_t best_position = 0;
    AnyKey best_key = 0;
    for (std::ptrdiff_t i = 0; i < length;) {
      const std::ptrdiff_t position = search.last ? length - 1 - i : i;
      const Byte* element = start;
      if (is_flat) {
        element += offset_of_index(data, position);
        i = next_distinct(data, i);
      } else {
        const std::ptrdiff_t step = step_of(data, search.axis);
        element += position * step;
        i = step != 0 ? i + 1 : length;
      }
      const AnyKey key = key_at(element, data.dtype(), search.order);
      if (best != nullptr && key <= best_key) continue;
      best = element;
      best_key = key;
      best_position = position;
    }
    if (const Tensor* const out = search.indices; out != nullptr) {
      store_index(bytes_of(*out) + offset_of_index(*out, line), width_of(*out), best_position);
    }
    if (const Tensor* const out = search.values; out != nullptr) {
      copy_element(bytes_of(*out) + offset_of_index(*out, line), best, width_of(*out));
    }
  }
}

}  // namespace pluck::detail

#endif
