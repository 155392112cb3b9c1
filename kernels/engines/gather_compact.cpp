#include "kernels/engines/gather_compact.h"

#include "kernels/engines/flat_elements.h"
#include "kernels/micro/index_values.h"

namespace pluck::detail {

void gather_compactly(const Indexing& indexing, const TensorView& data, const Tensor& out,
                      bool by_elements) {
  const TensorView& indices = *indexing.indices;
  const int axis = indexing.axis;
  const std::ptrdiff_t width = width_of(data);
  // The elements of the data after the axis, those between the batch and the axis, and the batches.
  std::ptrdiff_t sizes[3] = {1, 1, 1};
  for (int i = 0; i < data.rank(); ++i) {
    if (i != axis) sizes[i > axis ? 0 : (i >= indexing.batch_dims ? 1 : 2)] *= data.shape()[i];
  }
  const auto [inner, outer, batches] = sizes;
  const std::ptrdiff_t run = !by_elements && data.is_dense() && out.is_dense() ? inner : 1;
  for (std::ptrdiff_t done = 0; done < out.count(); done += run) {
    std::ptrdiff_t entry = done;
    std::ptrdiff_t source = 0;
    if (by_elements) {
      for (std::ptrdiff_t rest = done, i = out.rank() - 1; rest != 0;
           rest /= out.shape().begin()[i--]) {
        if (i != axis) source += rest % out.shape().begin()[i] * Access::strides(data)[i] * width;
      }
    } else {
      const std::ptrdiff_t picks = indices.count() / batches;
      const std::ptrdiff_t row = done / inner / picks;
      entry = row / outer * picks + done / inner % picks;
      source = offset_of_index(data, row * inner + done % inner, axis);
    }
    const std::ptrdiff_t position = resolve_index(
        load_saturated(bytes_of(indices) + offset_of_index(indices, entry), indices.dtype()),
        axis_size(data, axis), indexing.policy);
    Byte* const to = bytes_of(out) + offset_of_index(out, done);
    for (std::ptrdiff_t i = 0; i < run * width; ++i) {
      to[i] = position < 0 ? 0 : bytes_of(data)[source + position * axis_step(data, axis) + i];
    }
  }
}

}  // namespace pluck::detail
