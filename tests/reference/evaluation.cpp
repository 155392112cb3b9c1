// SPDX-License-Identifier: Apache-2.0
#include "tests/reference/evaluation.h"

#include <pluck/config.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pluck::test {
namespace {

struct Refusal {
  const char* error;
};

}  // namespace

void require(bool condition, const char* error) {
  if (!condition) throw Refusal{error};
}

Outcome Evaluation::run(const Call& call, void (*kernel)(Evaluation&)) {
  Evaluation evaluation(call);
  try {
    bool any_output = false;
    for (const OutputSpec& output : call.outputs) any_output = any_output || output.given;
    require(any_output, kInvalidArgument);
    kernel(evaluation);
    evaluation.finish();
  } catch (const Refusal& refusal) {
    return {refusal.error, {}};
  }
  evaluation.results_.resize(call.outputs.size());
  return {"", std::move(evaluation.results_)};
}

void Evaluation::finish() const {
  require(attributes_read_ + 1 == Bits{1} << call_.attributes.size(), kInvalidArgument);
  require(inputs_read_ == input_count(), kInvalidArgument);
  require(outputs_made_ >= static_cast<Int>(call_.outputs.size()), kInvalidArgument);
  require(!bad_index_, "index_out_of_range");
}

const Array& Evaluation::input(Int position) {
  require(position < input_count(), kInvalidArgument);
  inputs_read_ = std::max(inputs_read_, position + 1);
  return call_.inputs[to_size(position)];
}

const Array& Evaluation::index_input(Int position) {
  require(is_integer(input(position).type), kInvalidDtype);
  return input(position);
}

const Array& Evaluation::mask_input(Int position) {
  require(is_mask(input(position).type), kInvalidDtype);
  return input(position);
}

const std::string& Evaluation::text(const char* name) {
  for (std::size_t i = 0; i < call_.attributes.size(); ++i) {
    if (call_.attributes[i].name != name) continue;
    attributes_read_ |= Bits{1} << i;
    return call_.attributes[i].text;
  }
  throw Refusal{kInvalidArgument};
}

Int Evaluation::integer(const char* name) {
  Int value = 0;
  require(parse_integer(text(name), value), kInvalidArgument);
  return value;
}

bool Evaluation::flag(const char* name, bool fallback) {
  const Int value = integer(name, fallback);
  require(value == 0 || value == 1, kInvalidArgument);
  return value == 1;
}

double Evaluation::real(const char* name) {
  double value = 0;
  require(parse_real(text(name), value) && !std::isnan(value), kInvalidArgument);
  return value;
}

Ints Evaluation::list(const char* name) {
  Ints values;
  require(parse_list(text(name), values), kInvalidArgument);
  return values;
}

std::string Evaluation::word(const char* name, std::initializer_list<const char*> words) {
  if (!has(name)) return *words.begin();
  for (const char* known : words) {
    if (text(name) == known) return known;
  }
  throw Refusal{kInvalidArgument};
}

bool Evaluation::wants(Int output) const {
  return to_size(output) < call_.outputs.size() && call_.outputs[to_size(output)].given;
}

Type Evaluation::output_type(Int output) const {
  require(wants(output), kInvalidArgument);
  return call_.outputs[to_size(output)].type;
}

Array& Evaluation::values(Int output, Type type, const Ints& shape) {
  if (wants(output)) {
    require(output_type(output) == type, kInvalidDtype);
    require(is_shape(shape), kInvalidTensor);
    const Int room = call_.outputs[to_size(output)].room;
    require(room == OutputSpec::kEnough || element_count(shape) <= room, "output_too_small");
  }
  outputs_made_ = std::max(outputs_made_, output + 1);
  return results_.at(to_size(output)) = Array(type, shape);
}

Array& Evaluation::indices(Int output, const Ints& shape, Int largest) {
  const Type type = wants(output) ? output_type(output) : Type::i64;
  require(is_integer(type) && (largest < 0 || holds(type, largest)), kInvalidDtype);
  return values(output, type, shape);
}

bool is_shape(const Ints& sizes) {
  std::ptrdiff_t product = 1;
  for (const Int size : sizes) {
    if (size < 0 || (size > 0 && __builtin_mul_overflow(product, size, &product))) return false;
  }
  return sizes.size() <= PLUCK_MAX_RANK;
}

Int resolve_axis(Int axis, Int rank) {
  rank = std::max<Int>(rank, 1);
  require(-rank <= axis && axis < rank, kInvalidAxis);
  return axis < 0 ? axis + rank : axis;
}

Ints slice(const Ints& list, Int begin, Int end) {
  Ints part;
  for (Int i = begin; i < end && to_size(i) < list.size(); ++i) part.push_back(list[to_size(i)]);
  return part;
}

Ints join(Ints first, const Ints& second, const Ints& third) {
  for (const Int value : second) first.push_back(value);
  for (const Int value : third) first.push_back(value);
  return first;
}

Ints with(Ints list, Int position, Int value) {
  list.at(to_size(position)) = value;
  return list;
}

Ints at_least_1d(const Ints& shape) { return shape.empty() ? Ints{1} : shape; }

Ints reduced_shape(const Ints& shape, Int axis, bool keepdims) {
  if (shape.empty()) return {};
  return keepdims ? with(shape, axis, 1) : join(slice(shape, 0, axis), slice(shape, axis + 1));
}

Ints coordinate_of(Int index, const Ints& shape) {
  Ints coordinate(shape.size());
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    coordinate[axis] = index % shape[axis];
    index /= shape[axis];
  }
  return coordinate;
}

Int index_of(const Ints& coordinate, const Ints& shape) {
  Int index = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    index = index * shape[axis] + coordinate[axis];
  }
  return index;
}

Ints broadcast_shape(const Ints& a, const Ints& b) {
  if (a.size() < b.size()) return broadcast_shape(b, a);
  Ints shape = a;
  for (std::size_t axis = 0; axis < b.size(); ++axis) {
    Int& size = shape[a.size() - b.size() + axis];
    if (size == 1) size = b[axis];
    require(b[axis] == size || b[axis] == 1, kShapeMismatch);
  }
  if (shape != a && shape != b && element_count(shape) > kMostWork) throw TooCostly();
  return shape;
}

void require_broadcast(const Ints& from, const Ints& to) {
  require(broadcast_shape(from, to) == to, kShapeMismatch);
}

Int broadcast_index(Int index, const Ints& from, const Ints& to) {
  Int source = 0;
  Int stride = 1;
  for (std::size_t back = 1; back <= from.size(); ++back) {
    const Int size = to[to.size() - back];
    if (from[from.size() - back] != 1) {
      source += index % size * stride;
      stride *= size;
    }
    index /= size;
  }
  return source;
}

Lines::Lines(const Ints& shape, Int axis)
    : outer(element_count(slice(shape, 0, axis))),
      length(at_least_1d(shape).at(to_size(axis))),
      inner(element_count(slice(shape, axis + 1))) {}

}  // namespace pluck::test
