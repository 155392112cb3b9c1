// SPDX-License-Identifier: Apache-2.0
#include "tests/kernels/indexing/addressing.h"
#include "tests/kernels/indexing/random_indexing.h"
#include "tests/reference/model.h"

namespace pluck::test {
namespace {

// A double has over twice the precision of the narrower floats, so rounding twice is harmless.
Bits combine(const std::string& reduce, Type type, Bits old, Bits update) {
  if (type == Type::boolean) {
    return reduce == "add" || reduce == "max" ? old != 0 || update != 0 : old != 0 && update != 0;
  }
  if (reduce == "min" || reduce == "max") {
    if (is_nan(type, old) || is_nan(type, update)) return is_nan(type, old) ? old : update;
    const int order = compare(type, update, old);
    return (reduce == "min" ? order < 0 : order > 0) ? update : old;
  }
  if (!is_float(type)) return reduce == "mul" ? old * update : old + update;
  const double a = to_real(type, old);
  const double b = to_real(type, update);
  return from_real(type, reduce == "mul" ? a * b : a + b);
}

Bits divide(Type type, Bits sum, Int terms) {
  if (is_float(type)) return from_real(type, to_real(type, sum) / static_cast<double>(terms));
  if (!is_signed(type)) return sum / static_cast<Bits>(terms);
  const Int value = to_integer(type, sum);
  return static_cast<Bits>(value / terms - (value % terms < 0 ? 1 : 0));
}

// `update_index` gives the element of `updates` that goes to each address.
template <class UpdateIndex>
void write(Evaluation& e, const Addresses& addresses, const Array& updates, bool include_self,
           const UpdateIndex& update_index) {
  const Array& data = e.input(0);
  const std::string reduce = e.word("reduce", {"replace", "add", "mul", "min", "max", "mean"});
  require(updates.type == data.type, kInvalidDtype);
  require(reduce != "mean" || data.type != Type::boolean, kInvalidDtype);
  Array& out = e.values(0, data.type, data.shape);
  out.bytes = data.bytes;
  Ints hits(to_size(data.count()));
  for (Int i = 0, count = element_count(addresses.shape); i < count; ++i) {
    const Int slot = addresses.flat(i);
    if (slot == kSkipped) continue;
    const Bits update = updates.get(update_index(i));
    const bool first = hits[to_size(slot)]++ == 0;
    const bool replaces = reduce == "replace" || (first && !include_self);
    out.set(slot, replaces ? update : combine(reduce, data.type, out.get(slot), update));
  }
  if (reduce == "replace") return;
  for (Int slot = 0, count = data.count(); slot < count; ++slot) {
    if (hits[to_size(slot)] == 0) continue;
    const Int terms = hits[to_size(slot)] + (include_self ? 1 : 0);
    const Bits value = out.get(slot);
    out.set_computed(slot, reduce == "mean" ? divide(data.type, value, terms) : value);
  }
}

void write_same_shape(Evaluation& e, const Addresses& addresses) {
  const Array& updates = e.input(2);
  require(updates.shape == addresses.shape, kShapeMismatch);
  write(e, addresses, updates, true, [](Int i) { return i; });
}

void add_updates(Generator& g, const Ints& shape) {
  const Type type = g.call.inputs[0].type;
  g.word("reduce",
         {"replace", "add", "add", "mul", "min", "max", type == Type::boolean ? "max" : "mean"});
  g.input(g.data(type, shape));
}

void scatter(Generator& g, const Indexing& indexing) {
  add_indices(g, indexing);
  add_updates(g, indexing.result_shape);
}

void evaluate_scatter_elements(Evaluation& e) {
  const Addresses addresses = address_elements(e);
  const Ints used = at_least_1d(addresses.shape);
  const Ints given = at_least_1d(e.input(2).shape);
  require(given.size() == used.size(), kShapeMismatch);
  for (std::size_t i = 0; i < used.size(); ++i) require(given[i] >= used[i], kShapeMismatch);
  write(e, addresses, e.input(2), e.flag("include_self", true),
        [&](Int i) { return index_of(coordinate_of(i, used), given); });
}

void generate_scatter_elements(Generator& g) {
  Indexing indexing = by_elements(g);
  if (indexing.result_shape.size() < 5 && g.random.one_in(4)) {
    for (Int& size : indexing.result_shape) size += g.random.below(2);
  }
  scatter(g, indexing);
  g.flags({"include_self"});
}

PLUCK_MODEL(scatter_elements)
    .valid_call("data=i8[2,3] indices=i32[2,2] updates=i8[2,2] axis=1 out=i8")
    .invalid_axis({"axis=2", "axis=-3"})
    .shape_mismatch({"indices=i32[2]", "indices=i32[3,2]", "updates=i8[2,1]", "updates=i8[1,2]",
                     "updates=i8[4]"})
    .invalid_dtype({"indices=f32[2,2]", "updates=u8[2,2]", "out=u8",
                    "data=bool[2,3] updates=bool[2,2] out=bool reduce=mean"})
    .accepts({"updates=i8[3,3]", "reduce=mean"});

void evaluate_scatter_slices(Evaluation& e) { write_same_shape(e, address_slices(e, 0)); }

void generate_scatter_slices(Generator& g) { scatter(g, by_slices(g, false)); }

PLUCK_MODEL(scatter_slices)
    .valid_call("data=i8[2,3] indices=i64[1] updates=i8[2,1] axis=1 out=i8")
    .invalid_axis({"axis=2", "axis=-3"})
    .shape_mismatch({"updates=i8[2]", "updates=i8[2,2]"})
    .invalid_dtype({"indices=f64[1]", "updates=u8[2,1]", "out=u8"});

void evaluate_scatter_nd(Evaluation& e) { write_same_shape(e, address_tuples(e, 0)); }

void generate_scatter_nd(Generator& g) { scatter(g, by_tuples(g, false)); }

PLUCK_MODEL(scatter_nd)
    .valid_call("data=i8[2,3] indices=i32[1,1] updates=i8[1,3] out=i8")
    .shape_mismatch({"indices=i32[]", "indices=i32[1,3]", "updates=i8[3]", "updates=i8[1,2]"})
    .invalid_dtype({"indices=f32[1,1]", "updates=u8[1,3]", "out=u8"});

void evaluate_index_put(Evaluation& e) {
  const Addresses addresses = address_axes(e, 2);
  const Array& values = e.input(1);
  require_broadcast(values.shape, addresses.shape);
  if (element_count(addresses.shape) > kMostWork) throw TooCostly();
  write(e, addresses, values, true,
        [&](Int i) { return broadcast_index(i, values.shape, addresses.shape); });
}

void generate_index_put(Generator& g) {
  const Indexing indexing = by_axes(g);
  add_updates(g, g.shrink(indexing.result_shape));
  add_indices(g, indexing);
}

PLUCK_MODEL(index_put)
    .valid_call("data=i8[2,3] values=i8[3] indices=i32[2] axes=0 out=i8")
    .invalid_argument({"axes=0,1", "axes=1,0 more=i32[2]"})
    .invalid_axis({"axes=2"})
    .shape_mismatch({"values=i8[2]", "values=i8[1,2,3]", "indices=i32[3] more=i32[2] axes=0,1"})
    .invalid_dtype({"values=u8[3]", "indices=f32[2]", "out=u8"})
    .accepts({"values=i8[2,1]"});

}  // namespace
}  // namespace pluck::test
