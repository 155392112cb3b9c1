// SPDX-License-Identifier: Apache-2.0
#include "tests/support/placement.h"

#include <cstdint>
#include <cstring>
#include <utility>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define PLUCK_TEST_ASAN
#endif
#endif
#if defined(PLUCK_TEST_ASAN) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
const bool pluck::test::kHasAddressSanitizer = true;
#else
const bool pluck::test::kHasAddressSanitizer = false;
#define ASAN_POISON_MEMORY_REGION(address, size) static_cast<void>(0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) static_cast<void>(0)
#endif

namespace pluck::test {
namespace {

constexpr std::size_t kAlignment = 64;
constexpr std::size_t kGuardBytes = 64;

bool is_filled(const unsigned char* bytes, unsigned char filler) {
  return bytes[0] == filler && std::memcmp(bytes, bytes + 1, kGuardBytes - 1) == 0;
}

bool is_constant_along(const Array& array, std::size_t axis) {
  std::size_t slice = width_of(array.type);
  for (std::size_t i = axis + 1; i < array.shape.size(); ++i) slice *= to_size(array.shape[i]);
  const std::size_t run = slice * to_size(array.shape[axis]);
  for (std::size_t start = 0; start < array.bytes.size(); start += run) {
    const unsigned char* first = array.bytes.data() + start;
    if (std::memcmp(first, first + slice, run - slice) != 0) return false;
  }
  return true;
}

// Copies between a dense array and its place in a buffer.
void transfer(const Placement& place, unsigned char* dense, unsigned char* buffer, bool stores) {
  if (place.length == 0) return;
  const std::size_t width = width_of(place.type);
  if (place.dense) {
    std::memcpy(stores ? buffer : dense, stores ? dense : buffer, place.bytes());
    return;
  }
  const std::size_t last = place.shape.size() - 1;
  const Int* sizes = place.shape.data();
  const Int* strides = place.strides.data();
  const std::size_t row_length = to_size(sizes[last]);
  const std::size_t step = to_size(strides[last]) * width;
  Int coordinate[kMaxRank] = {};
  for (Int row = place.offset;;) {
    std::size_t at = to_size(row) * width;
    for (std::size_t i = 0; i < row_length; ++i, at += step, dense += width) {
      std::memcpy(stores ? buffer + at : dense, stores ? dense : buffer + at, width);
    }
    for (std::size_t axis = last;;) {
      if (axis-- == 0) return;
      row += strides[axis];
      if (++coordinate[axis] < sizes[axis]) break;
      row -= strides[axis] * sizes[axis];
      coordinate[axis] = 0;
    }
  }
}

}  // namespace

Shape to_shape(const Ints& sizes) { return Shape::of(sizes.data(), sizes.size()); }
Ints to_ints(const Shape& shape) { return Ints(shape.begin(), shape.end()); }

Block::Block(std::size_t bytes, std::size_t misalignment, unsigned char filler)
    : storage_(bytes + 2 * kGuardBytes + kAlignment), size_(bytes), filler_(filler) {
  data_ = storage_.data() + kGuardBytes;
  data_ += (misalignment - reinterpret_cast<std::uintptr_t>(data_)) % kAlignment;
  std::memset(storage_.data(), filler, storage_.size());
  ASAN_POISON_MEMORY_REGION(data_ - kGuardBytes, kGuardBytes);
  ASAN_POISON_MEMORY_REGION(data_ + size_, kGuardBytes);
}

Block::Block(unsigned char* memory, std::size_t bytes, unsigned char filler)
    : data_(memory), size_(bytes), filler_(filler) {
  std::memset(memory, filler, bytes);
}

Block::~Block() { ASAN_UNPOISON_MEMORY_REGION(storage_.data(), storage_.size()); }

bool Block::guards_intact() const {
  ASAN_UNPOISON_MEMORY_REGION(storage_.data(), storage_.size());
  return storage_.empty() ||
         (is_filled(data_ - kGuardBytes, filler_) && is_filled(data_ + size_, filler_));
}

Placement::Placement(Type element_type, Ints sizes)
    : type(element_type), shape(std::move(sizes)), strides(shape.size()), length(1) {
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    strides[axis] = length;
    length *= shape[axis];
  }
}

Placement::Placement(Type element_type, Ints sizes, Layout layout, Random& random,
                     const Array* contents)
    : Placement(element_type, std::move(sizes)) {
  if (layout == Layout::mixed && random.one_in(2)) layout = static_cast<Layout>(random.below(6));
  if (layout == Layout::dense || shape.empty() || length == 0) return;
  const auto uses = [&](Layout feature) {
    return layout == feature || (layout == Layout::mixed && random.one_in(2));
  };
  const std::size_t rank = shape.size();
  Ints order = random.permutation(static_cast<Int>(rank));  // Innermost first.
  if (!uses(Layout::permuted)) {
    for (std::size_t i = 0; i < rank; ++i) order[i] = static_cast<Int>(rank - 1 - i);
  } else if (to_size(order[0]) == rank - 1 && (rank == 2 || random.one_in(2))) {
    std::swap(order[0], order[rank - 1]);
  }
  dense = false;
  length = 1;
  Int stride = uses(Layout::gapped) ? 2 : 1;
  for (const Int entry : order) {
    const std::size_t axis = to_size(entry);
    if (contents != nullptr && uses(Layout::broadcast) && is_constant_along(*contents, axis)) {
      strides[axis] = 0;
      continue;
    }
    const Int reach = stride * (shape[axis] - 1);
    const bool flips = uses(Layout::reversed);
    strides[axis] = flips ? -stride : stride;
    offset += flips ? reach : 0;
    length += reach;
    stride *= shape[axis];
    if (layout == Layout::gapped || uses(Layout::padded)) ++stride;
  }
}

void Placement::store(const Array& array, unsigned char* buffer) const {
  transfer(*this, const_cast<unsigned char*>(array.bytes.data()), buffer, true);
}

Array Placement::load(const unsigned char* buffer) const {
  Array array(type, shape);
  transfer(*this, array.bytes.data(), const_cast<unsigned char*>(buffer), false);
  return array;
}

Tensor Placement::room(unsigned char* buffer) const {
  return Tensor::room(Buffer(buffer, to_dtype(type), to_size(length)));
}

Tensor Placement::view(unsigned char* buffer) const {
  const Buffer memory(buffer, to_dtype(type), to_size(length));
  if (dense) return Tensor::fixed(memory, to_shape(shape));
  return Tensor::fixed(memory, to_shape(shape), IntList::of(strides.data(), strides.size()),
                       static_cast<std::ptrdiff_t>(offset));
}

}  // namespace pluck::test
