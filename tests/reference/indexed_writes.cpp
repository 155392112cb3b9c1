#include "tests/reference/addressing.h"
#include "tests/reference/kernels.h"

namespace pluck::test::reference {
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

}  // namespace

void scatter_elements(Evaluation& e) {
  const Addresses addresses = address_elements(e);
  const Ints used = at_least_1d(addresses.shape);
  const Ints given = at_least_1d(e.input(2).shape);
  require(given.size() == used.size(), kShapeMismatch);
  for (std::size_t i = 0; i < used.size(); ++i) require(given[i] >= used[i], kShapeMismatch);
  write(e, addresses, e.input(2), e.flag("include_self", true),
        [&](Int i) { return index_of(coordinate_of(i, used), given); });
}

void scatter_slices(Evaluation& e) { write_same_shape(e, address_slices(e, 0)); }
void scatter_nd(Evaluation& e) { write_same_shape(e, address_tuples(e, 0)); }

void index_put(Evaluation& e) {
  const Addresses addresses = address_axes(e, 2);
  const Array& values = e.input(1);
  require_broadcast(values.shape, addresses.shape);
  if (element_count(addresses.shape) > kMostWork) throw TooCostly();
  write(e, addresses, values, true,
        [&](Int i) { return broadcast_index(i, values.shape, addresses.shape); });
}

void where(Evaluation& e) {
  const Array& mask = e.mask_input(0);
  const Array& a = e.input(1);
  const Array& b = e.input(2);
  require(a.type == b.type, kInvalidDtype);
  const Ints shape = broadcast_shape(mask.shape, broadcast_shape(a.shape, b.shape));
  Array& out = e.values(0, a.type, shape);
  for (Int i = 0, count = out.count(); i < count; ++i) {
    const Array& chosen = mask.get(broadcast_index(i, mask.shape, shape)) != 0 ? a : b;
    out.set(i, chosen.get(broadcast_index(i, chosen.shape, shape)));
  }
}

void masked_scatter(Evaluation& e) {
  const Array& data = e.input(0);
  const Array& mask = e.mask_input(1);
  const Array& source = e.input(2);
  require(source.type == data.type, kInvalidDtype);
  require_broadcast(mask.shape, data.shape);
  Array& out = e.values(0, data.type, data.shape);
  for (Int i = 0, taken = 0, count = out.count(); i < count; ++i) {
    const bool takes = mask.get(broadcast_index(i, mask.shape, data.shape)) != 0;
    require(!takes || taken < source.count(), kShapeMismatch);
    out.set(i, takes ? source.get(taken++) : data.get(i));
  }
}

}  // namespace pluck::test::reference
