// SPDX-License-Identifier: Apache-2.0
#include <algorithm>

#include "tests/reference/model.h"

namespace pluck::test {
namespace {

// The size of the result along an axis, which no tensor may have if it overflows.
Int checked_sum(Int a, Int b) {
  require(b <= INT64_MAX - a, kInvalidTensor);
  return a + b;
}

// Checks that `part` may be joined to `first`, and returns its size along `axis`.
Int joined_length(const Array& first, const Array& part, Int axis) {
  require(part.type == first.type, kInvalidDtype);
  require(part.rank() == first.rank(), kShapeMismatch);
  const Ints shape = at_least_1d(part.shape);
  require(with(shape, axis, 0) == with(at_least_1d(first.shape), axis, 0), kShapeMismatch);
  return shape[to_size(axis)];
}

// Fills `out` with the positions of the joined inputs from `start` on.
void copy_joined(const std::vector<Array>& inputs, Int axis, Int start, Array& out) {
  const Ints shape = at_least_1d(out.shape);
  for (Int i = 0, count = out.count(); i < count; ++i) {
    Ints at = coordinate_of(i, shape);
    Int& position = at[to_size(axis)] += start;
    const Array* part = inputs.data();
    for (; position >= at_least_1d(part->shape)[to_size(axis)]; ++part) {
      position -= at_least_1d(part->shape)[to_size(axis)];
    }
    out.set(i, part->get(index_of(at, at_least_1d(part->shape))));
  }
}

Ints counts(Evaluation& e, const char* name, Int rank) {
  const Ints list = e.list(name);
  require(list.size() == to_size(rank), kInvalidArgument);
  for (const Int entry : list) require(entry >= 0 && entry <= PTRDIFF_MAX, kInvalidArgument);
  return list;
}

void evaluate_concat(Evaluation& e) {
  const Array& first = e.input(0);
  const Int axis = resolve_axis(e.integer("axis"), first.rank());
  Int length = 0;
  for (Int i = 0; i < e.input_count(); ++i) {
    length = checked_sum(length, joined_length(first, e.input(i), axis));
  }
  copy_joined(e.call().inputs, axis, 0,
              e.values(0, first.type, with(at_least_1d(first.shape), axis, length)));
}

void generate_concat(Generator& g) {
  const Array first = any_data(g);
  const Int axis = g.axis(first.rank());
  const bool are_many = first.count() <= 40 && g.random.one_in(3);
  for (Int more = are_many ? g.random.between(9, 13) : g.random.below(3); more > 0; --more) {
    Ints shape = first.shape;
    if (first.rank() > 0 && !g.random.one_in(3)) {
      shape[to_size(axis)] = g.random.below(first.size(axis) + 2);
    }
    g.input(g.data(first.type, shape));
  }
  g.output(first.type);
}

PLUCK_MODEL(concat)
    .valid_call("data=i8[2,3] more=i8[2,1] axis=1 out=i8")
    .invalid_axis({"axis=2", "axis=-3"})
    .shape_mismatch({"data=i8[3,3]", "data=i8[2,3,1]"})
    .invalid_dtype({"data=u8[2,3]", "out=u8"})
    .accepts({"more=none", "more=i8[2,0]", "data=i8[] more=i8[] axis=0"});

// The position of an axis of `size` that `position`, which may lie outside it, shows; or -1.
Int padded_source(const std::string& mode, Int position, Int size) {
  if (position >= 0 && position < size) return position;
  if (mode == "reflect") return position < 0 ? -position : 2 * size - 2 - position;
  if (mode == "symmetric") return position < 0 ? -1 - position : 2 * size - 1 - position;
  return mode == "edge" ? std::clamp<Int>(position, 0, size - 1) : -1;
}

Int widest_margin(const std::string& mode, Int size) {
  if (mode == "reflect") return std::max<Int>(size - 1, 0);
  return mode == "symmetric" || (mode == "edge" && size == 0) ? size : INT64_MAX;
}

void evaluate_pad(Evaluation& e) {
  const Array& data = e.input(0);
  Bits value = 0;
  if (e.input_count() > 1) {
    require(e.input(1).type == data.type, kInvalidDtype);
    require(e.input(1).rank() == 0, kShapeMismatch);
    value = e.input(1).get(0);
  }
  const Ints before = counts(e, "before", data.rank()), after = counts(e, "after", data.rank());
  const std::string mode = e.word("mode", {"constant", "reflect", "symmetric", "edge"});
  Ints shape = data.shape;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    require(std::max(before[axis], after[axis]) <= widest_margin(mode, shape[axis]),
            kInvalidArgument);
    shape[axis] = checked_sum(checked_sum(shape[axis], before[axis]), after[axis]);
  }
  Array& out = e.values(0, data.type, shape);
  for (Int i = 0, count = out.count(); i < count; ++i) {
    Ints at = coordinate_of(i, shape);
    for (std::size_t axis = 0; axis < at.size(); ++axis) {
      at[axis] = padded_source(mode, at[axis] - before[axis], data.shape[axis]);
    }
    const bool is_margin = std::count(at.begin(), at.end(), -1) > 0;
    out.set(i, is_margin ? value : data.get(index_of(at, data.shape)));
  }
}

// The most elements of a result that has grown from `data`.
Int room_to_grow(const Array& data) { return 2 * data.count() + 200; }

void generate_pad(Generator& g) {
  const Array data = any_data(g);
  if (g.random.one_in(2)) g.input(g.data(data.type, {}));
  g.word("mode", {"constant", "reflect", "symmetric", "edge"});
  const std::string mode = g.call.find("mode") != nullptr ? *g.call.find("mode") : "constant";
  Ints shape = data.shape, before(shape.size()), after(shape.size());
  for (Int& size : shape) size = std::max<Int>(size, 1);
  for (const Int axis : g.random.permutation(data.rank())) {
    if (g.random.one_in(3)) continue;
    for (Ints* const side : {&before, &after}) {
      const Int margin = std::min(g.random.pick<Int>({0, 1, 1, 2, 3, 5, 17}),
                                  widest_margin(mode, data.size(axis)));
      const Ints grown = with(shape, axis, shape[to_size(axis)] + margin);
      if (element_count(grown) > room_to_grow(data)) continue;
      shape = grown;
      (*side)[to_size(axis)] = margin;
    }
  }
  g.call.set("before", to_text(before));
  g.call.set("after", to_text(after));
  g.output(data.type);
}

PLUCK_MODEL(pad)
    .valid_call("data=i8[2,3] before=1,0 after=0,2 out=i8")
    .invalid_argument({"before=1", "after=1,1,1", "before=-1,0", "after=0,-1",
                       "before=2,0 mode=reflect", "after=0,4 mode=symmetric",
                       "before=1,0 mode=edge data=i8[0,3]"})
    .shape_mismatch({"value=i8[1]"})
    .invalid_dtype({"value=u8[]", "out=u8"})
    .accepts({"mode=reflect", "before=2,3 mode=symmetric", "before=9,9 mode=edge", "data=i8[0,3]"});

void evaluate_tile(Evaluation& e) {
  const Array& data = e.input(0);
  Ints shape = counts(e, "repeats", data.rank());
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    require(!__builtin_mul_overflow(shape[axis], data.shape[axis], &shape[axis]), kInvalidTensor);
  }
  Array& out = e.values(0, data.type, shape);
  for (Int i = 0, count = out.count(); i < count; ++i) {
    Ints at = coordinate_of(i, shape);
    for (std::size_t axis = 0; axis < at.size(); ++axis) at[axis] %= data.shape[axis];
    out.set(i, data.get(index_of(at, data.shape)));
  }
}

void generate_tile(Generator& g) {
  const Array data = any_data(g);
  Ints repeats(data.shape.size(), 1);
  for (const Int axis : g.random.permutation(data.rank())) {
    const Int times = g.random.one_in(20) ? 0 : g.random.pick<Int>({1, 2, 2, 3, 4, 7, 20});
    const Ints more = with(repeats, axis, times);
    if (element_count(more) * data.count() <= room_to_grow(data)) repeats = more;
  }
  g.call.set("repeats", to_text(repeats));
  g.output(data.type);
}

PLUCK_MODEL(tile)
    .valid_call("data=i8[2,3] repeats=2,1 out=i8")
    .invalid_argument({"repeats=2", "repeats=1,1,1", "repeats=1,-1"})
    .invalid_dtype({"out=u8"})
    .accepts({"repeats=0,5"});

void evaluate_slide(Evaluation& e) {
  const Array& window = e.input(0);
  require(e.input(1).type == window.type, kInvalidDtype);
  const Int axis = resolve_axis(e.integer("axis"), window.rank());
  const Int added = joined_length(window, e.input(1), axis);
  copy_joined(e.call().inputs, axis, added, e.values(0, window.type, window.shape));
}

void generate_slide(Generator& g) {
  const Array window = any_data(g);
  const Int axis = g.axis(window.rank());
  Ints shape = window.shape;
  if (window.rank() > 0) {
    Int& size = shape[to_size(axis)];
    size = g.random.pick<Int>({1, 1, 2, g.random.below(size / 2 + 1), g.random.below(size + 3)});
  }
  g.input(g.data(window.type, shape));
  g.output(window.type);
}

PLUCK_MODEL(slide)
    .valid_call("window=i8[4,3] items=i8[1,3] axis=0 out=i8")
    .invalid_axis({"axis=2", "axis=-3"})
    .shape_mismatch({"items=i8[1,2]", "items=i8[3]"})
    .invalid_dtype({"items=u8[1,3]", "out=u8"})
    .accepts({"items=i8[0,3]", "items=i8[5,3]"});

}  // namespace
}  // namespace pluck::test
