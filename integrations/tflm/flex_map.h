// SPDX-License-Identifier: Apache-2.0
// The options of a custom op, which a model holds as FlexBuffers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string_view>

namespace pluck::detail::tflm {

inline constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

// Reads numbers from a FlexBuffers map. Unlike that library's reader, it stays inside the bytes.
class FlexMap {
 public:
  FlexMap(const void* bytes, std::size_t size)
      : bytes_(static_cast<const unsigned char*>(bytes)), size_(size) {
    // The buffer ends with the offset of the root, its type and the width of that offset.
    const std::size_t root_width = read(size - 1, 1);
    const std::size_t root_type = read(size - 2, 1);
    if (root_type >> 2 != kMap) return;
    width_ = std::size_t{1} << (root_type & 3);
    values_ = follow(size - 2 - root_width, root_width);
    keys_ = follow(values_ - 3 * width_, width_);
    key_width_ = read(values_ - 2 * width_, width_);
    count_ = std::min(read(values_ - width_, width_), size);
  }

  /// The integer, bool or float at `key`; `absent` without such a key, and NaN for another type.
  float number(std::string_view key, float absent = kNan) const {
    for (std::size_t i = 0; i < count_; ++i) {
      if (!has_text(follow(keys_ + i * key_width_, key_width_), key)) continue;
      const std::size_t type = read(values_ + count_ * width_ + i, 1) >> 2;
      const std::size_t at = values_ + i * width_;
      if (!holds(at, width_)) return kNan;
      if (type == kFloat && width_ == sizeof(float)) return load<float>(at);
      if (type == kFloat && width_ == sizeof(double)) return static_cast<float>(load<double>(at));
      // No option is negative.
      const bool is_whole = type == kUnsigned || type == kBool ||
                            (type == kSigned && read(at + width_ - 1, 1) <= INT8_MAX);
      return is_whole ? static_cast<float>(read(at, width_)) : kNan;
    }
    return absent;
  }

 private:
  enum Type : std::size_t { kSigned = 1, kUnsigned = 2, kFloat = 3, kMap = 9, kBool = 26 };

  bool holds(std::size_t at, std::size_t width) const { return at <= size_ && width <= size_ - at; }

  // SIZE_MAX if it lies outside the buffer, or is too great.
  std::size_t read(std::size_t at, std::size_t width) const {
    if (width > sizeof(std::uint64_t) || !holds(at, width)) return SIZE_MAX;
    std::uint64_t value = 0;
    std::memcpy(&value, bytes_ + at, width);
    return static_cast<std::size_t>(std::min<std::uint64_t>(value, SIZE_MAX));
  }

  template <class T>
  T load(std::size_t at) const {
    T value = 0;
    std::memcpy(&value, bytes_ + at, sizeof value);
    return value;
  }

  std::size_t follow(std::size_t at, std::size_t width) const { return at - read(at, width); }

  bool has_text(std::size_t at, std::string_view text) const {
    return holds(at, text.size() + 1) && bytes_[at + text.size()] == 0 &&
           std::memcmp(bytes_ + at, text.data(), text.size()) == 0;
  }

  const unsigned char* bytes_;
  std::size_t size_;
  std::size_t values_ = 0, width_ = 0, keys_ = 0, key_width_ = 0, count_ = 0;
};

}  // namespace pluck::detail::tflm
