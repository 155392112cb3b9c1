// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/detections.h"

namespace pluck::detail {

std::array<Shape, 4> DetectionLimits::shapes(const Query& query) const {
  const Shape list = query.answer(list_of(results));
  return {query.answer(Shape{results, coordinates}), list, list, query.answer(Shape())};
}

bool Detections::reserve(Call& call, const DetectionLimits& limits, ScratchArena& granted) const {
  std::ptrdiff_t numbers = 0;
  if (!multiply_sizes(limits.results, limits.coordinates, numbers)) numbers = PTRDIFF_MAX;
  return call.output_dtype(scores, exactly(Dtype::f32), "scores") &&
         call.index_output_dtype(classes, limits.classes - 1, "classes") &&
         (dropped == nullptr || call.index_output_dtype(*dropped, limits.candidates, "dropped")) &&
         call.scratch(fixed_size(limits.scratch), granted) &&
         check_apart(call, granted, coordinates, numbers) &&
         check_apart(call, granted, scores, limits.results) &&
         check_apart(call, granted, classes, limits.results) &&
         (dropped == nullptr || check_apart(call, granted, *dropped, 1));
}

bool Detections::commit(Call& call, const DetectionLimits& limits, std::ptrdiff_t count,
                        std::ptrdiff_t found) const {
  // The other shapes are the leading axes of this one, which spares their time and stack.
  Shape shape = table_of(count, limits.coordinates);
  if (!call.place(coordinates, shape, coordinates_name)) return false;
  Access::rank(shape) = 1;
  Access::count(shape) = count;
  if (!call.place(scores, shape, "scores") || !call.place(classes, shape, "classes")) return false;
  Access::rank(shape) = 0;
  Access::count(shape) = 1;
  if (dropped != nullptr) {
    if (!call.place(*dropped, shape, "dropped")) return false;
    set_shape(*dropped, shape);
    store_index(bytes_of(*dropped), width_of(*dropped), found - count);
  }
  Access::rank(shape) = 2;
  Access::count(shape) = count * limits.coordinates;
  set_shape(coordinates, shape);
  set_length(scores, count);
  set_length(classes, count);
  return true;
}

}  // namespace pluck::detail
