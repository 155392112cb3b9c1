// A head's input: checked, without its batch axes, and with the meaning of its elements.
#pragma once

#include <pluck/quantize.h>

#include "kernels/common/to_float.h"
#include "kernels/reduction/logits.h"
#include "kernels/reduction/loops/extreme_lines.h"
#include "runtime/call.h"

namespace pluck::detail {

inline constexpr Role kScores =
    make_role(PLUCK_BUILD_I8 | PLUCK_BUILD_U8 | PLUCK_BUILD_I16 | PLUCK_BUILD_F32, kBuiltData);

inline float dequantized(float element, Dtype dtype, Quantization quantization) {
  if (dtype == Dtype::f32) return element;
  return (element - to_float(quantization.zero_point)) * quantization.scale;
}

struct ScoreAxis {
  std::ptrdiff_t size;
  std::ptrdiff_t step;
};

struct Scores {
  // Checks `view`, which has `rank` axes after any leading ones of size 1, and takes those.
  bool read(Call& call, const TensorView& view, int rank, Name name);
  // Checks `given` against the dtype, and takes it.
  bool quantized_by(Call& call, Quantization given, Name scale = "scale",
                    Name zero_point = "zero_point");

  // The elements of axis `along` from `start` on.
  KeyRun run(const Byte* start, int along) const {
    return {start, axis[along].step, axis[along].size, dtype, Order::greatest_first};
  }
  ExtremeRule argmax(Isa isa) const { return {dtype, Order::greatest_first, false, isa}; }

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

// Fails with `invalid_argument` if `threshold` is NaN.
inline bool check_threshold(Call& call, float threshold, Name name) {
  return !is_nan(threshold) || call.fail_nan(name);
}

// Fails with `invalid_argument` if `count` is below `least`.
inline bool check_count(Call& call, std::ptrdiff_t count, std::ptrdiff_t least, Name name) {
  return count >= least || call.fail(Error::invalid_argument, name, count, least);
}

// The lines that one call of `find_extremes` takes.
inline constexpr std::ptrdiff_t kArgmaxTile = kWideRegisters ? 128 : 24;

}  // namespace pluck::detail
