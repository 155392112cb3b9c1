// SPDX-License-Identifier: Apache-2.0
#include <algorithm>

#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

// The plain loop has a table of exponentials too, which it borrows from the prepared words.
const PreparedSoftmax kPrepared = [] {
  KernelContext ctx;
  PreparedSoftmax prepared{};
  softmax_quantized_prepare(ctx, Dtype::i8, kQuantized<int8_t>, prepared);
  return prepared;
}();

inline int32_t times(int32_t a, int32_t b) {
  return static_cast<int32_t>((std::int64_t{a} * b + (1 << 30)) >> 31);
}

inline int32_t reciprocal(int32_t half) {
  int32_t x = 1515870810 + times(half, -1010580540);
  for (int step = 0; step < 3; ++step) x += 4 * times(x, (1 << 29) - times(half, x));
  return x >= 1 << 30 ? INT32_MAX : 2 * x;
}

// One classifier's output, a map of a few classes, keywords over time, and attention.
PLUCK_SWEEP(softmax_quantized) {
  constexpr int kRows = size(kDraw(1), {1, 1}, {64, 1024}, {5, 49}, {8, 64});
  constexpr int kColumns = size(kDraw(2), {4, 32}, {2, 4}, {9, 63}, {64, 400});
  row.values(Type::i8, {kRows, kColumns}).output(Type::i8);
  set_quantization(row, kQuantized<int8_t>, "data_");
  row.calling([](Arguments& a) { softmax_quantized_run(a.ctx, a.in[0], kPrepared, a.out[0]); });
  row.plain(loop([](In<int8_t> x, Out<int8_t> y) {
    for (int r = 0; r < kRows; ++r, x += kColumns, y += kColumns) {
      int8_t peak = x[0];
      for (int i = 1; i < kColumns; ++i) peak = std::max(peak, x[i]);
      const std::uint32_t* const weights = kPrepared.words + 256;
      std::uint32_t sum = 0;
      for (int i = 0; i < kColumns; ++i) sum += (weights[x[i] - peak] + 2048) >> 12;
      const int zeros = __builtin_clz(sum);
      const int32_t scale = reciprocal(static_cast<int32_t>(sum << zeros >> 1));
      for (int i = 0; i < kColumns; ++i) {
        const int32_t product = times(scale, static_cast<int32_t>(weights[x[i] - peak]));
        y[i] =
            static_cast<int8_t>(std::min<int32_t>(((product >> (34 - zeros)) + 1) >> 1, 255) - 128);
      }
    }
  }));
}

}  // namespace
}  // namespace pluck::bench
