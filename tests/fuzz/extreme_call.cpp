// SPDX-License-Identifier: Apache-2.0
#include "tests/fuzz/extreme_call.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>

#include "tests/reference/edge_values.h"
#include "tests/support/bound_call.h"

namespace pluck::test {
namespace {

constexpr std::size_t kMostScratch = 1 << 18;
constexpr Int kMostStretched = 1 << 20;

// What the shape and scratch queries say.
struct Answer {
  Answer(const KernelInfo& kernel, const Call& call) {
    const BoundCall bound(kernel, call);
    scratch = kernel.scratch(bound.arguments());
    is_valid = scratch.error == Error::ok;
    for (std::size_t i = 0; is_valid && i < call.outputs.size(); ++i) {
      most_results = std::max<Int>(most_results, kernel.output_shape(bound.arguments(), i).count());
    }
  }

  ScratchSize scratch;
  bool is_valid;
  Int most_results = 0;
};

// Half are small or at the end of a narrow type, since more of those are accepted.
Int extreme_integer(Random& random) {
  switch (random.below(4)) {
    case 0: return random.pick<Int>({0, 0, 1, 2, -1, random.between(-70, 70)});
    case 1: return (Int{1} << random.pick({7, 8, 12, 15, 16})) - random.below(3);
    case 2: return (Int{1} << random.pick({24, 29, 30, 31, 31, 32, 62})) - random.below(3);
    default: return random.pick<Int>({-129, -32769, INT32_MIN, INT64_MIN, INT32_MAX, INT64_MAX});
  }
}

double extreme_real(Random& random) {
  const double magnitude = random.pick<double>(
      {0, FLT_TRUE_MIN, FLT_MIN, 1 - FLT_EPSILON / 2, 1, 0x1p31, FLT_MAX, DBL_MAX, INFINITY, NAN,
       std::ldexp(1.3, static_cast<int>(random.between(-126, 126))),
       std::ldexp(1.0, static_cast<int>(random.between(-40, 40)))});
  return random.one_in(4) ? -magnitude : magnitude;
}

const AttributeInfo& any_attribute(const KernelInfo& kernel, Random& random) {
  return kernel.attributes()[to_size(random.below(static_cast<Int>(kernel.attributes().size())))];
}

// The integer or list that the call gives, or else its default.
Ints integers_of(const Call& call, const AttributeInfo& attribute) {
  const AttributeValue& fallback = attribute.default_value;
  const std::string* text = call.find(attribute.name);
  Ints list;
  if (text == nullptr || !parse_list(*text, list)) {
    list.assign(fallback.list.begin(), fallback.list.end());
  }
  if (list.empty()) list.push_back(fallback.integer);
  return list;
}

// Leaves the call at the last valid value between `valid` and `invalid`, which are not negative.
template <class Set>
void bisect(const KernelInfo& kernel, Call& call, Int valid, Int invalid, Set set) {
  while (std::abs(invalid - valid) > 1) {
    const Int middle = valid + (invalid - valid) / 2;
    set(middle);
    (Answer(kernel, call).is_valid ? valid : invalid) = middle;
  }
  set(valid);
}

void change_integer(const KernelInfo& kernel, Call& call, const AttributeInfo& attribute,
                    Random& random) {
  Ints list = integers_of(call, attribute);
  Int& entry = list[to_size(random.below(static_cast<Int>(list.size())))];
  const Int old = entry;
  const auto set = [&](Int value) {
    entry = value;
    call.set(attribute.name, to_text(list));
  };
  set(extreme_integer(random));
  if (random.one_in(6) && old >= 0 && old <= INT32_MAX && !Answer(kernel, call).is_valid) {
    bisect(kernel, call, old, std::clamp<Int>(entry, 0, INT32_MAX), set);
  }
}

void change_real(const KernelInfo& kernel, Call& call, const AttributeInfo& attribute,
                 Random& random) {
  double old = attribute.default_value.real;
  if (const std::string* text = call.find(attribute.name)) parse_real(*text, old);
  const double value = extreme_real(random);
  call.set_real(attribute.name, value);
  if (random.one_in(6) && old > 0 && value > 0 && !Answer(kernel, call).is_valid) {
    // Positive floats are in the order of their bits.
    bisect(kernel, call, static_cast<Int>(from_real(Type::f32, old)),
           static_cast<Int>(from_real(Type::f32, value)), [&](Int bits) {
             call.set_real(attribute.name, to_real(Type::f32, static_cast<Bits>(bits)));
           });
  }
}

void change_attribute(const KernelInfo& kernel, Call& call, Random& random) {
  const AttributeInfo& attribute = any_attribute(kernel, random);
  switch (attribute.type) {
    case AttributeType::boolean: return call.set(attribute.name, random.below(2));
    case AttributeType::real: return change_real(kernel, call, attribute, random);
    case AttributeType::word: {
      const Int word = random.below(static_cast<Int>(attribute.words.size()));
      return call.set(attribute.name, attribute.words[to_size(word)]);
    }
    default: return change_integer(kernel, call, attribute, random);
  }
}

// Some extremes are valid only together, such as a huge window with huge padding.
void shift_two_attributes(const KernelInfo& kernel, Call& call, Random& random) {
  const Int shift = (Int{1} << random.pick({8, 15, 16, 29, 31})) - random.below(9);
  const auto place = to_size(random.below(2));
  for (int i = 0; i < 2; ++i) {
    const AttributeInfo& attribute = any_attribute(kernel, random);
    if (attribute.type != AttributeType::integer && attribute.type != AttributeType::list) continue;
    Ints list = integers_of(call, attribute);
    Int& entry = list[place % list.size()];
    entry = std::min(entry, INT64_MAX - shift) + shift;
    call.set(attribute.name, to_text(list));
  }
}

// Scales, anchors and indices come in tensors too.
void change_input(Call& call, Random& random) {
  if (call.inputs.empty()) return;
  Array& input = call.inputs[to_size(random.below(static_cast<Int>(call.inputs.size())))];
  Random bulk = random.fork();
  if (input.count() == 0) return;
  if (random.one_in(2)) return fill_with_edges(input, bulk);
  input.set(bulk.below(input.count()), edge_value(input.type, bulk));
}

void set_capacities(Call& call, Int capacity) {
  for (OutputSpec& output : call.outputs) output.room = capacity;
}

Array repeated(const Array& array, const Ints& shape) {
  Array longer(array.type, shape);
  for (std::size_t i = 0; i < longer.bytes.size(); i += array.bytes.size()) {
    std::memcpy(&longer.bytes[i], array.bytes.data(),
                std::min(array.bytes.size(), longer.bytes.size() - i));
  }
  return longer;
}

}  // namespace

bool push_to_extremes(const KernelInfo& kernel, Call& call, Random& random) {
  Answer answer(kernel, call);
  const Int capacity = std::min<Int>(2 * answer.most_results, 1 << 14) + 1024;
  const auto attributes = static_cast<Int>(kernel.attributes().size());
  const bool may_end_invalid = random.one_in(2);
  for (Int steps = random.between(1, 2 + attributes / 3); steps > 0; --steps) {
    Call changed = call;
    const Int choice = attributes == 0 ? 0 : random.below(8);
    if (choice == 0) {
      change_input(changed, random);
    } else if (choice == 1) {
      shift_two_attributes(kernel, changed, random);
    } else {
      change_attribute(kernel, changed, random);
    }
    const Answer next(kernel, changed);
    const bool can_run = next.is_valid && next.most_results <= capacity;
    if (next.scratch.best > kMostScratch || !(can_run || (steps == 1 && may_end_invalid))) continue;
    call = std::move(changed);
    answer = next;
  }
  set_capacities(call, capacity);
  return answer.most_results <= capacity;
}

void stretch_an_axis(const KernelInfo& kernel, Call& call, Random& random) {
  if (call.inputs.empty()) return;
  const Array& chosen = call.inputs[to_size(random.below(static_cast<Int>(call.inputs.size())))];
  if (chosen.rank() == 0 || chosen.count() == 0) return;
  const Int size = chosen.size(random.below(chosen.rank()));
  const Int length = (Int{1} << random.pick({8, 12, 15, 16, 16})) - 1;
  const Int factor = length / size + random.below(2);
  if (factor < 2) return;

  Call changed = call;
  for (Array& input : changed.inputs) {
    Ints shape = input.shape;
    const auto axis = std::find(shape.begin(), shape.end(), size);
    if (axis == shape.end()) continue;
    *axis *= factor;
    if (element_count(shape) > kMostStretched) return;
    input = repeated(input, shape);
  }
  for (Setting& setting : changed.attributes) {
    Int value = 0;
    if (!parse_integer(setting.text, value) || value <= 0 || value > size) continue;
    if (Answer(kernel, changed).is_valid) break;
    setting.text = to_text(value * factor);
    if (!Answer(kernel, changed).is_valid) setting.text = to_text(value);
  }
  const Answer answer(kernel, changed);
  if (answer.scratch.best > 64 * kMostStretched) return;
  set_capacities(changed, std::min(answer.most_results, kMostStretched));
  call = std::move(changed);
}

}  // namespace pluck::test
