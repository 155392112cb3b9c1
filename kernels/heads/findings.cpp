#include "kernels/heads/findings.h"

#include "runtime/room.h"

namespace pluck::detail {

std::array<Shape, 4> FindingLimits::shapes(const Query& query) const {
  const Shape list = query.answer(list_of(results));
  return {query.answer(table_of(results, coordinates)), list, list, query.answer(Shape())};
}

bool Findings::prepare(Call& call, const FindingLimits& limits, ScratchArena& granted) const {
  std::ptrdiff_t numbers = 0;
  if (!multiply_sizes(limits.results, limits.coordinates, numbers)) numbers = PTRDIFF_MAX;
  return call.output_dtype(scores, exactly(Dtype::f32), "scores") &&
         call.index_output_dtype(classes, limits.classes - 1, "classes") &&
         (dropped == nullptr || call.index_output_dtype(*dropped, limits.candidates, "dropped")) &&
         call.scratch(limits.scratch(), granted) && check_apart(call, granted, places, numbers) &&
         check_apart(call, granted, scores, limits.results) &&
         check_apart(call, granted, classes, limits.results) &&
         (dropped == nullptr || check_apart(call, granted, *dropped, 1));
}

void Findings::shape_all(const FindingLimits& limits, std::ptrdiff_t count,
                         std::ptrdiff_t dropped_count) const {
  set_shape(places, table_of(count, limits.coordinates));
  set_shape(scores, list_of(count));
  set_shape(classes, list_of(count));
  if (dropped != nullptr) write_scalar(*dropped, dropped_count);
}

void Findings::write(std::ptrdiff_t i, float score, std::ptrdiff_t label) const {
  write_real(scores, i, score);
  write_index(classes, i, label);
}

}  // namespace pluck::detail
