// SPDX-License-Identifier: Apache-2.0
#include "tests/reference/generator.h"

#include <algorithm>

#include "tests/reference/model.h"
#include "tests/reference/stable_order.h"

namespace pluck::test {
namespace {

Bits special_value(Type type, Random& random) {
  const Bits sign = random.one_in(2) ? sign_bit(type) : 0;
  if (!is_float(type)) return sign + random.pick<Bits>({0, 0, 1, 2, ~Bits{0}, ~Bits{1}});
  const Bits infinity = infinity_bits(type);
  const Bits least_normal = infinity & (0 - infinity);
  return sign | random.pick<Bits>({0, 0, 1, least_normal - 1, least_normal, infinity - 1, infinity,
                                   infinity + 1, infinity | least_normal / 2, sign_bit(type) - 1});
}

Bits ordinary_value(Type type, Random& random, Int spread) {
  if (type == Type::boolean) return static_cast<Bits>(random.below(2));
  const Int value = random.between(-spread, spread);
  if (!is_float(type)) return static_cast<Bits>(is_signed(type) ? value : value + spread);
  return from_real(type, static_cast<double>(value) * (spread > 100 ? 0.013 : 0.5));
}

void fill(Array& array, Random& random) {
  const Type type = array.type;
  const Int count = array.count();
  const Int style = random.below(8);
  const Int spread = random.pick<Int>({1, 3, 100, 30000});
  const Bits base = style == 0 ? random.bits() : special_value(type, random);
  const Bits near_ties = 3 | Bits{1} << 4 * width_of(type);  // Differences in either half.
  Bits value = base;
  for (Int i = 0; i < count; ++i) {
    switch (style) {
      case 0: value = base ^ (random.bits() & near_ties); break;
      case 1: value = random.bits(); break;
      case 2: value = special_value(type, random); break;
      case 3: value = random.one_in(spread + 1) ? ordinary_value(type, random, 3) : value; break;
      default: value = ordinary_value(type, random, spread);
    }
    array.set(i, value);
  }
  for (Int n = count > 0 && random.one_in(3) ? random.between(1, 3) : 0; n > 0; --n) {
    const Int place = random.pick<Int>({0, count - 1, random.below(count), random.below(count)});
    array.set(place, special_value(type, random));
  }
}

// Ascending, descending, or up and then down.
void arrange(Array& array, Int style) {
  const Array source = array;
  const Int count = array.count();
  const Ints order = stable_order(
      count, [&](Int a, Int b) { return compare(source.type, source.get(a), source.get(b)); });
  for (Int i = 0; i < count; ++i) {
    const Int organ_pipe = i % 2 == 0 ? i / 2 : count - 1 - i / 2;
    array.set(style == 0   ? i
              : style == 1 ? count - 1 - i
                           : organ_pipe,
              source.get(order[to_size(i)]));
  }
}

// The broadcast replay gives such axes a stride of 0.
void repeat_along_some_axes(Array& array, Random& random) {
  for (Int axis = 0; axis < array.rank(); ++axis) {
    if (random.one_in(2)) continue;
    const Lines lines(array.shape, axis);
    for (Int line = 0; line < lines.count(); ++line) {
      for (Int i = 1; i < lines.length; ++i) {
        array.set(lines.index(line, i), array.get(lines.index(line, 0)));
      }
    }
  }
}

// Some of these look fine when cut to fewer bits.
Bits bad_index(Type type, Int size, Random& random) {
  const Bits good = static_cast<Bits>(random.below(size));
  const Bits n = static_cast<Bits>(size);
  return random.pick<Bits>({n, n, ~n, ~Bits{0}, sign_bit(type), sign_bit(type) - 1,
                            sign_bit(type) + good, good + (Bits{1} << 4 * width_of(type)),
                            good - (Bits{1} << 4 * width_of(type)), good + (Bits{1} << 31)});
}

}  // namespace

Generator::Generator(const std::string& kernel, Random& source, const Constraints& constraints)
    : random(source),
      constraints_(constraints),
      budget_(std::min(constraints.most_elements,
                       source.pick<Int>({12, 40, 40, 150, 150, 400, 1200, INT64_MAX}))) {
  call.kernel = kernel;
  if (constraints.nears_most) budget_ = constraints.most_elements;
  if (constraints.length != Constraints::kFree) budget_ = 2 * constraints.length + 4;
}

Type Generator::data_type() {
  if (constraints_.subnormal_floats) {
    const std::size_t width = constraints_.width;
    return width == 8 ? Type::f64 : width == 2 ? random.pick({Type::f16, Type::bf16}) : Type::f32;
  }
  const bool common = random.one_in(3);
  Int number = static_cast<Int>(common ? random.pick({Type::i8, Type::u8, Type::i16, Type::f32})
                                       : static_cast<Type>(random.below(kTypeCount)));
  while (constraints_.width != 0 && width_of(static_cast<Type>(number)) != constraints_.width) {
    number = (number + 5) % kTypeCount;
  }
  return static_cast<Type>(number);
}

Type Generator::integer_type() {
  return random.one_in(2) ? random.pick({Type::i32, Type::i64})
                          : static_cast<Type>(random.between(1, 8));
}

Ints Generator::shape_within(Int budget, Int rank) {
  Ints sizes(to_size(rank));
  const Ints order = random.permutation(rank);
  for (const Int axis : order) {
    const Int small = rank > 3 || random.one_in(2)
                          ? random.between(1, 4)
                          : random.pick<Int>({1, 5, 7, 8, 10, 16, 17, 21, 32, 33, 64, 80});
    const Int size = axis == order.back() ? random.between(budget / 3, budget) : small;
    sizes[to_size(axis)] = std::max<Int>(1, size <= budget ? size : random.between(1, budget));
    budget /= sizes[to_size(axis)];
  }
  if (rank > 0 && random.one_in(24)) sizes[to_size(random.below(rank))] = 0;
  return sizes;
}

Ints Generator::shape(Int least_rank, Int most_rank) {
  const Int length = constraints_.length;
  if (length != Constraints::kFree) {
    const bool flat = most_rank < 2 || (least_rank < 2 && random.one_in(2));
    return flat ? Ints{length} : random.one_in(4) ? Ints{length, 2} : Ints{2, length};
  }
  const Int rank = random.one_in(12) ? random.below(9) : random.pick<Int>({1, 1, 2, 2, 2, 3, 3, 4});
  return shape_within(budget_, std::clamp(random.one_in(40) ? 0 : rank, least_rank, most_rank));
}

Ints Generator::extra_shape(Int factor, Int least_rank, Int most_rank) {
  if (constraints_.length != Constraints::kFree && factor <= 2 && most_rank >= 1) {
    return {constraints_.length};
  }
  const Int budget = std::max<Int>(budget_ / std::max<Int>(factor, 1), 2);
  const Int rank = std::clamp(random.pick<Int>({1, 1, 1, 2, 2, 0, 3}), least_rank, most_rank);
  return shape_within(random.one_in(3) ? std::min<Int>(budget, 6) : budget, rank);
}

Ints Generator::shrink(const Ints& shape) {
  if (!random.one_in(3)) return shape;
  Ints smaller =
      slice(shape, random.one_in(2) ? 0 : random.below(static_cast<Int>(shape.size()) + 1));
  for (Int& size : smaller) size = random.one_in(3) ? 1 : size;
  return smaller;
}

Array Generator::data(Type type, const Ints& shape) {
  Array array(type, shape);
  Random bulk = random.fork();
  fill(array, bulk);
  for (Int i = constraints_.subnormal_floats && is_float(type) ? array.count() : 0; i-- > 0;) {
    if (!bulk.one_in(64)) array.set(i, bulk.bits() & (sign_bit(type) | 7));
  }
  if (random.one_in(6)) arrange(array, random.below(3));
  if (random.one_in(8)) repeat_along_some_axes(array, random);
  return array;
}

Array Generator::sparse(Type type, const Ints& shape) {
  Array array(type, shape);
  Random bulk = random.fork();
  const Int per_thousand = random.pick<Int>({500, 0, 5, 20, 100, 500, 950, 1000});
  const Int run = random.pick<Int>({1, 1, 1, 20});
  const bool plain = type == Type::boolean && !random.one_in(3);
  bool hit = false;
  for (Int i = 0, count = array.count(); i < count; ++i) {
    if (bulk.one_in(run)) hit = bulk.below(1000) < per_thousand;
    const Bits one_bit = Bits{1} << bulk.below(static_cast<Int>(8 * width_of(type)));
    const Bits zero = is_float(type) && bulk.one_in(4) ? sign_bit(type) : 0;
    array.set(i, !hit ? zero : plain ? 1 : bulk.one_in(2) ? one_bit : bulk.bits() | 1);
  }
  if (random.one_in(8)) repeat_along_some_axes(array, random);
  return array;
}

void Generator::choose_index_policy() {
  flags({"wrap_negative"});
  word("out_of_range", {"error", "error", "skip", "clamp"});
  const std::string* wrap = call.find("wrap_negative");
  const std::string* policy = call.find("out_of_range");
  wraps_ = wrap == nullptr || *wrap == "1";
  tolerates_bad_indices_ = policy != nullptr && *policy != "error";
}

Array Generator::indices(const Ints& shape, const Ints& sizes) {
  Array array(integer_type(), shape);
  Random bulk = random.fork();
  const Int count = array.count();
  const Int reach = to_integer(array.type, largest_integer(array.type));
  const Int negative_one_in = wraps_ ? random.pick<Int>({0, 0, 2, 50}) : 0;
  const Int bad_one_in = tolerates_bad_indices_ ? random.pick<Int>({0, 3, 50}) : 0;
  const Int style = random.below(6);
  const auto size_at = [&](Int i) { return sizes[to_size(i) % sizes.size()]; };
  for (Int i = 0; i < count; ++i) {
    const Int size = size_at(i);
    const Int limit = std::max<Int>(std::min({size - 1, reach, Int{INT32_MAX}}) + 1, 1);
    Int index = style == 0   ? bulk.pick<Int>({0, limit - 1})
                : style == 1 ? i % limit
                             : bulk.below(limit);
    if (negative_one_in > 0 && bulk.one_in(negative_one_in) && holds(array.type, index - size)) {
      index -= size;
    }
    array.set_integer(i, index);
    if (bad_one_in > 0 && bulk.one_in(bad_one_in)) array.set(i, bad_index(array.type, size, bulk));
  }
  if (sizes.size() == 1 && random.one_in(8)) repeat_along_some_axes(array, random);
  if (count > 0 && constraints_.bad_indices && random.one_in(8)) {
    const Int place = random.pick<Int>({count - 1, 0, random.below(count), random.below(count)});
    array.set(place, bad_index(array.type, size_at(place), random));
  }
  return array;
}

Array Generator::input(const Array& array) {
  call.inputs.push_back(array);
  return array;
}

void Generator::index_output(Int largest, bool given) {
  Type type = integer_type();
  while (largest > 0 && !holds(type, largest)) type = static_cast<Type>(static_cast<int>(type) + 1);
  output(type, given);
}

Int Generator::either_end(Int axis, Int rank) {
  return random.one_in(3) ? axis - std::max<Int>(rank, 1) : axis;
}

Int Generator::axis(Int rank) {
  const Int chosen = random.below(rank);
  call.set("axis", either_end(chosen, rank));
  return chosen;
}

void Generator::flags(std::initializer_list<const char*> names) {
  for (const char* name : names) word(name, {"0", "1", "1"});
}

void Generator::word(const char* name, std::initializer_list<const char*> words) {
  if (!random.one_in(3)) call.set(name, random.pick(words));
}

Array any_data(Generator& g) {
  const Type type = g.data_type();
  return g.input(g.data(type, g.shape()));
}

Array filled_data(Generator& g) {
  const Type type = g.data_type();
  Ints shape = g.shape();
  for (Int& size : shape) size = std::max<Int>(size, 1);
  return g.input(g.data(type, shape));
}

Int length_along_axis(Generator& g, const Array& data, Int default_length) {
  return g.random.one_in(4) ? default_length
                            : at_least_1d(data.shape)[to_size(g.axis(data.rank()))];
}

Case generate_case(const std::string& kernel, Random& random, const Constraints& constraints) {
  Generator generator(kernel, random, constraints);
  model_of(kernel).generate(generator);
  return {kernel + "/generated-" + to_text(random.below(1 << 16)), generator.call,
          evaluate(generator.call)};
}

}  // namespace pluck::test
