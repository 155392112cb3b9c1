// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cfloat>
#include <cmath>

#include "tests/reference/generator.h"
#include "tests/reference/model.h"

namespace pluck::test {
namespace {

template <class T>
T& any_of(std::vector<T>& list, Random& random) {
  return list[to_size(random.below(static_cast<Int>(list.size())))];
}

// Values near the old one, and ones that look like it when cut to 8 or 32 bits.
Int wild_integer(Int old, Random& random) {
  const Int near = old % (Int{1} << 40);
  return random.pick<Int>({near + 1, near - 1, -1, 0, 9, -9, near + 256, near + (Int{1} << 32),
                           near - (Int{1} << 32), INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN});
}

// Values near the old one, and the edges of f32 and f64.
double wild_real(double old, Random& random) {
  const double magnitude = random.pick<double>(
      {std::nextafter(old, INFINITY), 0, DBL_TRUE_MIN, FLT_TRUE_MIN, FLT_MIN / 2, FLT_MIN, 1,
       1 + FLT_EPSILON, 0x1p31, 0x1p63, 0x1p64, FLT_MAX, DBL_MAX, INFINITY, NAN});
  return random.one_in(4) ? -magnitude : magnitude;
}

void spoil_attribute(Call& call, Random& random) {
  if (call.attributes.empty() || random.one_in(12)) return call.set("no_such_attribute", 1);
  Setting& setting = any_of(call.attributes, random);
  Ints list;
  double real = 0;
  if (random.one_in(8)) {
    std::swap(setting, call.attributes.back());
    call.attributes.pop_back();
  } else if (parse_list(setting.text, list) && !list.empty()) {
    Int& entry = any_of(list, random);
    entry = random.one_in(4) ? any_of(list, random) : wild_integer(entry, random);
    if (random.one_in(8)) list.push_back(0);
    setting.text = to_text(list);
  } else if (parse_real(setting.text, real) && !random.one_in(8)) {
    call.set_real(setting.name, wild_real(real, random));
  } else {
    setting.text = random.pick({"nan", "no_such_word"});
  }
}

// Keeps as many of the bytes as fit.
void remake(Array& array, Type type, const Ints& shape) {
  Array changed(type, shape);
  std::copy_n(array.bytes.data(), std::min(array.bytes.size(), changed.bytes.size()),
              changed.bytes.data());
  array = changed;
}

void spoil_shape(Array& input, Random& random) {
  Ints shape = input.shape;
  if (shape.empty() || (shape.size() < 8 && random.one_in(4))) {
    shape.push_back(1);
  } else if (random.one_in(4)) {
    shape.pop_back();
  } else {
    Int& size = any_of(shape, random);
    size = random.pick<Int>({size + 1, std::max<Int>(size - 1, 0), 0, 1});
  }
  if (element_count(shape) <= 2 * input.count() + 64) remake(input, input.type, shape);
}

// Puts an end of the dtype's range, a NaN or any bits at all in one element.
void spoil_element(Array& input, Random& random) {
  if (input.count() == 0) return;
  const Bits sign = sign_bit(input.type);
  input.set(random.below(input.count()),
            random.pick<Bits>({0, 1, sign, sign - 1, all_ones(input.type), random.fork().bits()}));
}

void change_one_thing(Case& test_case, Random& random) {
  Call& call = test_case.call;
  const Outcome before = test_case.expected;
  const bool was_valid = before.error.empty();
  // Bounded room keeps a wild attribute from making the reference allocate without limit.
  for (std::size_t i = 0; i < call.outputs.size(); ++i) {
    if (call.outputs[i].room != OutputSpec::kEnough) continue;
    call.outputs[i].room = was_valid ? 2 * before.results[i].count() + 64 : 16384;
  }
  const Type any_type = static_cast<Type>(random.below(kTypeCount));
  const std::size_t output = to_size(random.below(static_cast<Int>(call.outputs.size())));
  Array no_input(Type::u8, {});
  Array& input = call.inputs.empty() ? no_input : any_of(call.inputs, random);
  bool one_fault = was_valid;
  switch (random.below(10)) {
    case 0: call.outputs[output].type = any_type; break;
    case 1: call.outputs[output].given = false; break;
    case 2:
      if (was_valid) {
        call.outputs[output].room = std::max<Int>(before.results[output].count() - 1, 0);
      }
      break;
    case 3:
      remake(input, any_type, input.shape);
      one_fault = false;
      break;
    case 4:
    case 5:
      spoil_shape(input, random);
      one_fault = false;
      break;
    case 6:
      spoil_element(input, random);
      one_fault = false;
      break;
    default: spoil_attribute(call, random); one_fault = false;
  }
  test_case.name += "-spoiled";
  test_case.expected = evaluate(call);
  const std::string& error = test_case.expected.error;
  test_case.expected.any_refusal = !one_fault && !error.empty() && error != "index_out_of_range";
}

}  // namespace

void spoil(Case& test_case, Random& random) {
  const Case original = test_case;
  try {
    change_one_thing(test_case, random);
  } catch (const TooCostly&) {
    test_case = original;
  }
}

}  // namespace pluck::test
