// SPDX-License-Identifier: Apache-2.0
// Lays tensors out in memory, densely or not, between guard bytes.
#pragma once

#include <pluck/tensor.h>

#include <cstddef>
#include <vector>

#include "tests/support/array.h"
#include "tests/support/random.h"

namespace pluck::test {

inline Dtype to_dtype(Type type) { return static_cast<Dtype>(type); }
Shape to_shape(const Ints& sizes);
Ints to_ints(const Shape& shape);

enum class Layout {
  dense,
  permuted,   // The axes lie in memory in another order.
  gapped,     // Neighbours are apart along every axis.
  padded,     // Rows are dense, and apart from each other.
  reversed,   // All strides are negative.
  broadcast,  // An axis along which nothing changes has stride 0.
  mixed,      // Any of these, or several at once.
};

extern const bool kHasAddressSanitizer;

/// Memory for one tensor or for scratch, filled with a known byte. Under AddressSanitizer even a
/// read just outside it is caught.
class Block {
 public:
  /// On the heap, `misalignment` bytes past a multiple of 64, between guard bytes.
  Block(std::size_t bytes, std::size_t misalignment, unsigned char filler);
  /// In memory that the caller guards.
  Block(unsigned char* memory, std::size_t bytes, unsigned char filler);
  Block(Block&&) = default;
  ~Block();

  unsigned char* data() const { return data_; }
  std::size_t size() const { return size_; }
  bool guards_intact() const;

 private:
  std::vector<unsigned char> storage_;
  unsigned char* data_;
  std::size_t size_;
  unsigned char filler_;
};

/// Where the elements of a tensor lie in a buffer. All counts are in elements.
struct Placement {
  /// Dense.
  Placement(Type element_type, Ints sizes);
  /// Only with `contents` can an axis be broadcast.
  Placement(Type element_type, Ints sizes, Layout layout, Random& random,
            const Array* contents = nullptr);

  std::size_t bytes() const { return to_size(length) * width_of(type); }
  void store(const Array& array, unsigned char* buffer) const;
  Array load(const unsigned char* buffer) const;
  Tensor view(unsigned char* buffer) const;
  /// Room for `length` elements.
  Tensor room(unsigned char* buffer) const;

  Type type;
  Ints shape;
  Ints strides;
  Int offset = 0;  // Of the first element.
  Int length = 0;  // From the lowest element to the highest.
  bool dense = true;
};

}  // namespace pluck::test
