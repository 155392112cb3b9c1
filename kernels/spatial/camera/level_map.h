// SPDX-License-Identifier: Apache-2.0
// From a level to the result's element: normalization and quantization in one step.
#pragma once

#include <pluck/camera.h>

#include "runtime/call.h"

namespace pluck::detail {

inline constexpr int kLevels = 256;

// Checks the means, the deviations and the scale.
bool check_normalization(Call& call, const FrameOptions& options, Quantization quantization);

// Whether the result's channels all have the same mean and deviation.
bool are_channels_alike(const FrameOptions& options);

struct LevelMap {
  // Works it out for a result of `dtype`. Fails if the quantization does not suit that.
  bool plan(Call& call, const FrameOptions& options, Quantization quantization, Dtype result);

  bool is_float() const { return is_built_among<PLUCK_BUILD_F32>(dtype); }
  std::ptrdiff_t width() const { return is_float() ? 4 : 1; }
  // The element's bits.
  std::uint32_t element(int channel, int level) const;
  // Writes the elements of all levels to an address that is aligned for words.
  void fill_table(int channel, Byte* table) const;

  Dtype dtype;
  // For each channel. A float is (level + term) * factor, and these hold the bits of floats. A byte
  // is (level * factor + term) >> shift, saturated to [0, 255], and XORed with `flip`.
  std::int32_t factors[3];
  std::int32_t terms[3];
  int shift;
  int flip;
  // Whether a byte is just the level, XORed so.
  bool keeps_levels;
  // Whether all channels have the same map.
  bool is_shared;
};

}  // namespace pluck::detail
