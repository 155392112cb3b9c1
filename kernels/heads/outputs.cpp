#include "kernels/heads/outputs.h"

#include "kernels/common/element_bits.h"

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
  for (const std::ptrdiff_t value : coordinates) {
    store_index(place_of(places, i, which++), width_of(places), value);
  }
}

bool place_scalar(Call& call, const Tensor& out, std::ptrdiff_t largest, Name name,
                  InputSet may_alias) {
  return call.index_output_dtype(out, largest, name) && call.place(out, Shape(), name, may_alias);
}

void write_scalar(Tensor& out, std::ptrdiff_t value) {
  set_shape(out, Shape());
  write_index(out, 0, value);
}

}  // namespace pluck::detail
