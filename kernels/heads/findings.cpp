#include "kernels/heads/findings.h"

#include "kernels/micro/element_bits.h"

namespace pluck::detail {

Shape table_of(std::ptrdiff_t rows, std::ptrdiff_t columns) { return {rows, columns}; }

void make_list(Shape& shape, std::ptrdiff_t count) { shape = list_of(count); }

void make_scalar(Shape& shape) { shape = Shape(); }

void write_index(const Tensor& out, std::ptrdiff_t i, std::ptrdiff_t value) {
  store_index(bytes_of(out) + i * axis_step(out, 0), width_of(out), value);
}

void write_place(const Tensor& places, std::ptrdiff_t i,
                 std::initializer_list<std::ptrdiff_t> coordinates) {
  int which = 0;
  for (const std::ptrdiff_t value : coordinates)
    store_index(place_of(places, i, which++), width_of(places), value);
}

bool place_scalar(Call& call, const Tensor& out, std::ptrdiff_t largest, Name name,
                  InputSet may_alias) {
  return call.index_output_dtype(out, largest, name) && call.place(out, Shape(), name, may_alias);
}

void write_scalar(Tensor& out, std::ptrdiff_t value) {
  set_shape(out, Shape());
  write_index(out, 0, value);
}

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
