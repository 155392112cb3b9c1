// SPDX-License-Identifier: Apache-2.0
// Text and numbers into the caller's buffer, without printf or floating-point arithmetic.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pluck::detail {

// Writes what fits, and counts everything.
class LineWriter {
 public:
  LineWriter(char* text, std::size_t size) : text_(text), size_(text != nullptr ? size : 0) {}

  void put(char character);
  void put(const char* words);
  void put_number(std::int64_t value, bool is_unsigned = false);
  // With few digits, but enough to read back as the same float: 0.3, 1.0000001, 1e-40, nan.
  void put_float(float value);

  // Terminates the text, and returns the length of the whole line.
  std::size_t finish();

 private:
  // `digits`, with a point before the last `decimals` of them.
  void put_digits(std::uint64_t digits, int decimals);

  char* text_;
  std::size_t size_;
  std::size_t length_ = 0;
};

}  // namespace pluck::detail
