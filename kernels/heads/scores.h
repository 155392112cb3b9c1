// A head's input: checked, without its batch axes, and with the meaning of its elements.
#pragma once

#include <pluck/quantize.h>

#include "kernels/common/float_bits.h"
#include "kernels/common/keys/key_run.h"
#include "kernels/reduction/loops/extreme_lines.h"
#include "runtime/call.h"

namespace pluck::detail {

inline constexpr Role kScores = make_role(PLUCK_BUILD_I8 | PLUCK_BUILD_U8 | PLUCK_BUILD_I16 |
                                              PLUCK_BUILD_F16 | PLUCK_BUILD_BF16 | PLUCK_BUILD_F32,
                                          kBuiltData);

struct ScoreAxis {
  std::ptrdiff_t size;
  std::ptrdiff_t step;
};

struct Scores {
  // Checks and takes `view`, which has `rank` axes after any leading ones of size 1.
  bool read(Call& call, const TensorView& view, int rank, Name name, Quantization given = {},
            Name scale = "scale", Name zero_point = "zero_point");

  const Byte* at(std::ptrdiff_t row, std::ptrdiff_t column) const {
    return first + row * axis[0].step + column * axis[1].step;
  }
  // The elements of axis `along` from `start` on.
  KeyRun run(const Byte* start, int along) const {
    return {start, axis[along].step, axis[along].size, dtype, Order::greatest_first};
  }
  ExtremeRule argmax(Isa isa) const { return {dtype, Order::greatest_first, false, isa}; }
  // The search for the best column of `count` rows from `row` on.
  ExtremeLines rows(Isa isa, std::ptrdiff_t row, std::ptrdiff_t count, std::ptrdiff_t* best) const {
    return {at(row, 0), count, axis[0].step, axis[1].size, axis[1].step, best, argmax(isa)};
  }

  std::uint32_t key(const Byte* element) const {
    return static_cast<std::uint32_t>(key_at(element, dtype, Order::greatest_first));
  }
  // The element dequantized.
  float value(const Byte* element) const;
  // The same, through the sigmoid if these are logits.
  float score(const Byte* element) const;
  // The keys of exactly those elements whose score exceeds `threshold`, which is not NaN.
  KeyRange passing(float threshold) const;

  const Byte* first = nullptr;
  ScoreAxis axis[3] = {};
  Quantization quantization;
  Dtype dtype = Dtype::i8;
  bool logits = false;
};

}  // namespace pluck::detail
