#include "tests/reference/addressing.h"
#include "tests/reference/kernels.h"

namespace pluck::test::reference {
namespace {

void read(Evaluation& e, const Addresses& addresses) {
  const Array& data = e.input(0);
  Array& out = e.values(0, data.type, addresses.shape);
  for (Int i = 0, count = out.count(); i < count; ++i) {
    const Int source = addresses.flat(i);
    out.set(i, source == kSkipped ? 0 : data.get(source));
  }
}

Ints shape_attribute(Evaluation& e) {
  const Ints shape = e.list("shape");
  for (const Int size : shape) require(size >= 0, kInvalidArgument);
  Int product = element_count(shape) == 0 ? 0 : 1;
  for (const Int size : shape) {
    require(!__builtin_mul_overflow(product, size, &product), kInvalidArgument);
  }
  return shape;
}

}  // namespace

void gather(Evaluation& e) { read(e, address_slices(e, e.integer("batch_dims", 0))); }
void gather_elements(Evaluation& e) { read(e, address_elements(e)); }
void gather_nd(Evaluation& e) { read(e, address_tuples(e, e.integer("batch_dims", 0))); }
void index(Evaluation& e) { read(e, address_axes(e, 1)); }

void one_hot(Evaluation& e) {
  const Array& indices = e.index_input(0);
  const Array& values = e.input(1);
  const IndexRule rule(e);
  const Int depth = e.integer("depth");
  const Int axis = resolve_axis(e.integer("axis"), indices.rank() + 1);
  require(depth >= 0, kInvalidArgument);
  require(values.shape == Ints{2}, kShapeMismatch);
  Array& out = e.values(0, values.type,
                        join(slice(indices.shape, 0, axis), {depth}, slice(indices.shape, axis)));
  const Lines lines(out.shape, axis);
  for (Int line = 0; line < indices.count(); ++line) {
    const Int hot = rule.resolve(indices.integer(line), depth);
    for (Int i = 0; i < depth; ++i) out.set(lines.index(line, i), values.get(i == hot));
  }
}

void unravel_index(Evaluation& e) {
  const Array& flat = e.index_input(0);
  const Ints shape = shape_attribute(e);
  Int largest = -1;
  for (const Int size : shape) largest = size - 1 > largest ? size - 1 : largest;
  Array& out = e.indices(0, join(flat.shape, {static_cast<Int>(shape.size())}), largest);
  for (Int i = 0, next = 0; i < flat.count(); ++i) {
    const Int index = flat.integer(i);
    if (index < 0 || index >= element_count(shape)) return e.note_bad_index();
    for (const Int position : coordinate_of(index, shape)) out.set_integer(next++, position);
  }
}

void ravel_index(Evaluation& e) {
  const Array& coordinates = e.index_input(0);
  const Ints shape = shape_attribute(e);
  require(coordinates.rank() >= 1 && coordinates.shape.back() == static_cast<Int>(shape.size()),
          kShapeMismatch);
  Array& out =
      e.indices(0, slice(coordinates.shape, 0, coordinates.rank() - 1), element_count(shape) - 1);
  for (Int i = 0, next = 0; i < out.count(); ++i) {
    Ints coordinate;
    for (const Int size : shape) {
      coordinate.push_back(coordinates.integer(next++));
      if (coordinate.back() < 0 || coordinate.back() >= size) return e.note_bad_index();
    }
    out.set_integer(i, index_of(coordinate, shape));
  }
}

void transpose(Evaluation& e) {
  const Array& data = e.input(0);
  Ints perm = e.list("perm");
  require(perm.size() == data.shape.size(), kInvalidArgument);
  Ints shape;
  Ints source(perm.size());
  for (Int& axis : perm) {
    axis = resolve_axis(axis, data.rank());
    require(source[to_size(axis)]++ == 0, kInvalidAxis);
    shape.push_back(data.size(axis));
  }
  Array& out = e.values(0, data.type, shape);
  for (Int i = 0, count = out.count(); i < count; ++i) {
    const Ints at = coordinate_of(i, shape);
    for (std::size_t axis = 0; axis < perm.size(); ++axis) source[to_size(perm[axis])] = at[axis];
    out.set(i, data.get(index_of(source, data.shape)));
  }
}

void copy(Evaluation& e) {
  const Array& data = e.input(0);
  e.values(0, data.type, data.shape).bytes = data.bytes;
}

}  // namespace pluck::test::reference
