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
  const Shape table{count, limits.coordinates};
  if (!call.place(coordinates, table, coordinates_name) ||
      !place_list(call, scores, count, "scores") || !place_list(call, classes, count, "classes") ||
      (dropped != nullptr && !call.place(*dropped, Shape(), "dropped"))) {
    return false;
  }
  set_shape(coordinates, table);
  set_length(scores, count);
  set_length(classes, count);
  if (dropped != nullptr) write_scalar(*dropped, found - count);
  return true;
}

}  // namespace pluck::detail
