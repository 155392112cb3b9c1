#include "kernels/indexing/gather_compact.h"

#include "kernels/indexing/loops/index_values.h"

namespace pluck::detail {
namespace {

// The strides of the data and of the indices along an axis of the output.
struct Strides {
  std::ptrdiff_t data;
  std::ptrdiff_t indices;
};

PLUCK_NOINLINE void map_axes(const Indexing& indexing, const TensorView& data, int rank,
                             bool by_elements, Strides* strides) {
  const TensorView& indices = *indexing.indices;
  const std::ptrdiff_t* of_data = Access::strides(data);
  const std::ptrdiff_t* of_indices = Access::strides(indices);
  const int after = indexing.axis + (by_elements ? 1 : indices.rank() - indexing.batch_dims);
  for (int axis = 0; axis < rank; ++axis) {
    const bool is_picked = axis >= indexing.axis && axis < after;
    if (axis == indexing.axis) ++of_data;
    strides[axis].data = is_picked ? 0 : *of_data++;
    strides[axis].indices =
        is_picked || by_elements || axis < indexing.batch_dims ? *of_indices++ : 0;
  }
}

}  // namespace

void gather_compactly(const Indexing& indexing, const TensorView& data, const Tensor& out,
                      bool by_elements) {
  Strides strides[kMaxRank];
  map_axes(indexing, data, out.rank(), by_elements, strides);
  // Dense slices move whole.
  const std::ptrdiff_t stride = Access::strides(data)[indexing.axis];
  const std::ptrdiff_t run =
      !by_elements && data.is_dense() && out.is_dense() && stride != 0 ? stride : 1;
  for (std::ptrdiff_t done = 0; done < out.count(); done += run) {
    std::ptrdiff_t source = 0;
    std::ptrdiff_t entry = 0;
    std::ptrdiff_t target = 0;
    for (std::ptrdiff_t rest = done, axis = out.rank() - 1; rest != 0; --axis) {
      const std::ptrdiff_t size = out.shape().begin()[axis];
      source += rest % size * strides[axis].data;
      entry += rest % size * strides[axis].indices;
      target += rest % size * Access::strides(out)[axis];
      rest /= size;
    }
    const TensorView& indices = *indexing.indices;
    const std::ptrdiff_t position = resolve_index(
        load_saturated(bytes_of(indices) + entry * width_of(indices), indices.dtype()),
        axis_size(data, indexing.axis), indexing.policy);
    const std::ptrdiff_t width = width_of(data);
    for (std::ptrdiff_t i = 0; i < run * width; ++i) {
      bytes_of(out)[target * width + i] =
          position < 0 ? 0 : bytes_of(data)[(source + position * stride) * width + i];
    }
  }
}

}  // namespace pluck::detail
