// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/fixture.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <stdexcept>

#include "tests/reference/model.h"

namespace pluck::bench {
namespace {

using test::to_size;
using test::width_of;

// The top 24 bits of xorshift32.
class Stream {
 public:
  Int next() {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
    return state_ >> 8;
  }

 private:
  std::uint32_t state_ = 0x9E3779B9;
};

Int integer_value(Type type, Int random) {
  if (type == Type::boolean) return random % 2;
  const Int half = width_of(type) == 1 ? 120 : width_of(type) == 2 ? 30000 : 1 << 23;
  return random % (2 * half + 1) - (test::is_signed(type) ? half : 0);
}

test::Bits element(const Input& input, Int random) {
  Int integer = 0;
  switch (input.fill) {
    case Input::Fill::values:
      if (test::is_float(input.type)) {
        return test::from_real(input.type, static_cast<double>(random) / (1 << 23) - 1);
      }
      integer = integer_value(input.type, random);
      break;
    case Input::Fill::activations:
      integer = static_cast<std::int32_t>(random) >> (width_of(input.type) == 1 ? 24 : 16);
      if (test::is_float(input.type)) {
        return test::from_real(input.type, static_cast<double>(integer) / 4096);
      }
      break;
    case Input::Fill::indices:
      integer = random % input.parameter;
      if (input.negative && (random >> 23) != 0) integer -= input.parameter;
      break;
    case Input::Fill::mask: integer = random % 100 < input.parameter ? 1 : 0; break;
  }
  return test::is_float(input.type) ? test::from_real(input.type, static_cast<double>(integer))
                                    : static_cast<test::Bits>(integer);
}

Array generate(const Input& input, std::size_t number, Stream& stream) {
  Array array(input.type, input.shape);
  // The linear congruential stream with which TensorFlow Lite Micro's figures were taken.
  auto own = static_cast<std::uint32_t>(number + 1);
  for (Int i = 0, count = array.count(); i < count; ++i) {
    own = own * 1664525U + 1013904223U;
    array.set(i, element(input, input.fill == Input::Fill::activations ? own : stream.next()));
  }
  if (input.edit != nullptr) input.edit(array);
  return array;
}

Dtype dtype_for(Type type) { return static_cast<Dtype>(type); }

// Returns the strides, and sets `length` to the elements that they span.
Ints strides_for(const Ints& shape, Layout layout, Int padding, Int& length) {
  Ints strides(shape.size());
  length = layout == Layout::stepped ? 2 : 1;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const std::size_t axis = layout == Layout::transposed ? i : shape.size() - 1 - i;
    strides[axis] = length;
    length *= shape[axis] + (i != 0 ? 0 : (layout == Layout::sliced ? 3 : padding));
  }
  return strides;
}

// Reads rows that each have `padding` elements after them.
Array read_rows(const void* data, Type type, const Ints& shape, Int padding) {
  Array array(type, shape);
  const std::size_t total = array.bytes.size();
  const std::size_t row = padding == 0 ? total : to_size(shape.back()) * width_of(type);
  const auto* from = static_cast<const unsigned char*>(data);
  for (std::size_t done = 0; done != total; done += row) {
    std::copy_n(from, row, &array.bytes[done]);
    from += row + to_size(padding) * width_of(type);
  }
  return array;
}

void require_match(const Array& expected, const Array& actual) {
  const std::string difference = test::first_difference(expected, actual);
  if (!difference.empty()) throw std::runtime_error(difference);
}

}  // namespace

Fixture::Fixture(const Workload& workload) : workload_(workload), call_(workload.call) {
  Stream stream;
  for (const Input& input : workload.inputs) {
    call_.inputs.push_back(generate(input, call_.inputs.size(), stream));
  }
  if (workload.own_check != nullptr) return;
  test::Outcome outcome = test::evaluate(call_);
  if (!outcome.error.empty()) throw std::runtime_error("the reference gives " + outcome.error);
  expected_ = std::move(outcome.results);
}

// Every block has the same alignment, so that figures do not depend on the history of the heap.
unsigned char* Fixture::allocate(std::size_t bytes) {
  auto* block = static_cast<unsigned char*>(std::malloc(bytes + 64));
  if (block == nullptr) throw std::runtime_error("out of memory");
  blocks_.emplace_back(block);
  return block + (0 - reinterpret_cast<std::uintptr_t>(block)) % 64;
}

Tensor Fixture::place(const Array& array, Layout layout, Int padding) {
  Int length = 0;
  const Ints strides = strides_for(array.shape, layout, padding, length);
  const int offset = layout == Layout::unaligned || layout == Layout::sliced ? 1 : 0;
  length += offset;
  const std::size_t width = width_of(array.type);
  unsigned char* data = allocate(to_size(length) * width);
  if (layout == Layout::dense && padding == 0) {
    std::copy(array.bytes.begin(), array.bytes.end(), data);
  } else {
    for (Int i = 0, count = array.count(); i < count; ++i) {
      Int position = offset, rest = i;
      for (std::size_t axis = strides.size(); axis-- > 0; rest /= array.shape[axis]) {
        position += rest % array.shape[axis] * strides[axis];
      }
      std::memcpy(data + to_size(position) * width, &array.bytes[to_size(i) * width], width);
    }
  }
  return Tensor::fixed({data, dtype_for(array.type), to_size(length)},
                       Shape::of(array.shape.data(), array.shape.size()),
                       IntList::of(strides.data(), strides.size()), offset);
}

Int Fixture::room_for(std::size_t output) const {
  if (workload_.own_check != nullptr) return workload_.own_room;
  const Int needed = expected_[output].count();
  if (workload_.has_exact_room) return needed;
  const Array& data = call_.inputs.at(0);
  return std::max(needed, data.count() * data.rank());
}

Arguments& Fixture::reset() {
  blocks_.clear();
  arguments_ = {};
  void** buffer = arguments_.buffers;
  for (std::size_t i = 0; i < call_.inputs.size(); ++i) {
    const Tensor placed =
        place(call_.inputs[i], workload_.inputs[i].layout, workload_.inputs[i].padding);
    *buffer++ = placed.data();
    arguments_.in[i] = placed;
    if (i == 0 && workload_.is_in_place) arguments_.out[0] = placed;
  }
  for (std::size_t i = workload_.is_in_place ? 1 : 0; i < call_.outputs.size(); ++i) {
    if (!call_.outputs[i].given) continue;
    const Type type = call_.outputs[i].type;
    const std::size_t room = to_size(room_for(i));
    unsigned char* data = allocate(room * width_of(type));
    // The block may be one that holds the right result of an earlier run.
    std::memset(data, 0xA5,
                i < expected_.size() ? expected_[i].bytes.size() : room * width_of(type));
    arguments_.out[i] =
        workload_.output_padding == 0
            ? Tensor::room({data, dtype_for(type), room})
            : place(Array(type, expected_[i].shape), Layout::dense, workload_.output_padding);
    *buffer++ = arguments_.out[i].data();
  }
  int* number = arguments_.number;
  for (const test::Setting& setting : call_.attributes) {
    Int value = 0;
    if (number == std::end(arguments_.number)) break;
    if (test::parse_integer(setting.text, value)) *number++ = static_cast<int>(value);
  }
  if (workload_.scratch_query != nullptr) {
    const std::size_t bytes = workload_.scratch_query(arguments_);
    arguments_.ctx.set_scratch(allocate(bytes), bytes);
  }
  return arguments_;
}

void Fixture::check_kernel() {
  if (!arguments_.ctx.ok()) {
    char text[160];
    format_failure(arguments_.ctx.failure(), text, sizeof text);
    throw std::runtime_error(text);
  }
  if (workload_.own_check != nullptr && !workload_.own_check(arguments_)) {
    throw std::runtime_error("the result is wrong");
  }
  for (std::size_t i = 0; i < expected_.size(); ++i) {
    if (!call_.outputs[i].given) continue;
    const Tensor& out = arguments_.out[i];
    const Ints shape(out.shape().begin(), out.shape().end());
    require_match(expected_[i],
                  read_rows(out.data(), expected_[i].type, shape, workload_.output_padding));
  }
}

void Fixture::check_rival(double tolerance) const {
  for (std::size_t i = 0; i < expected_.size(); ++i) {
    if (!call_.outputs[i].given) continue;
    // A rival has its own exponential, and its own order of sums.
    Array loosely = expected_[i];
    loosely.tolerance += tolerance;
    if (workload_.has_rounding_rival && test::is_float(loosely.type))
      loosely.relative_tolerance = 1e-4;
    require_match(loosely, read_rows(arguments_.out[i].data(), expected_[i].type,
                                     expected_[i].shape, workload_.output_padding));
  }
}

double Fixture::bytes_touched() const {
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < call_.inputs.size(); ++i) {
    if (workload_.inputs[i].scanned) bytes += call_.inputs[i].bytes.size();
  }
  for (std::size_t i = workload_.is_in_place ? 1 : 0; i < call_.outputs.size(); ++i) {
    bytes += static_cast<std::size_t>(arguments_.out[i].count()) * width_of(call_.outputs[i].type);
  }
  return static_cast<double>(bytes);
}

}  // namespace pluck::bench
