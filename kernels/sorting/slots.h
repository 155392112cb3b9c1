// SPDX-License-Identifier: Apache-2.0
// Evenly spaced elements whose width is known only at run time: part of an output, or of scratch.
#pragma once

#include "kernels/common/element_bits.h"
#include "runtime/access.h"

namespace pluck::detail {

// The bytes of a position among `count` in scratch, on every target.
constexpr std::ptrdiff_t position_width(std::ptrdiff_t count) {
  return kWideRegisters && count >> 31 > 0 ? 8 : 4;
}

// Elements of `width` bytes that lie `step` apart. An output that was left out has no `first`.
struct Slots {
  static constexpr DtypeSet kPositionDtypes =
      kBuiltIndices | bit_of(Dtype::i32) | (kWideRegisters ? bit_of(Dtype::i64) : 0);

  Byte* first;
  std::ptrdiff_t step;
  std::ptrdiff_t width;

  bool is_given() const { return first != nullptr; }
  Byte* at(std::ptrdiff_t i) const { return first + i * step; }

  // For slots that hold positions or counts.
  std::ptrdiff_t get(std::ptrdiff_t i) const;
  void set(std::ptrdiff_t i, std::ptrdiff_t position) const;
};

// The elements of a 1-d output, which may be room that is not shaped yet, or be left out.
inline Slots list_slots(const Tensor* out) {
  if (out == nullptr) return {nullptr, 0, 0};
  return {bytes_of(*out), out->is_room() ? width_of(*out) : step_of(*out, 0), width_of(*out)};
}

inline Slots word_slots(std::uint32_t* words, std::ptrdiff_t step = 4) {
  return {reinterpret_cast<Byte*>(words), step, 4};
}

}  // namespace pluck::detail
