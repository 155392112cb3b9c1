// SPDX-License-Identifier: Apache-2.0
// A class for each cell of a photo, and the share of the photo that each class covers.
#include <pluck/pluck.h>

#include <cstdint>
#include <cstdio>

#include "../report.h"

namespace {

#include "../label_map/scores.inc"

std::uint8_t label_memory[kRows * kColumns];
std::uint16_t count_memory[kClasses];

}  // namespace

int main() {
  pluck::KernelContext ctx;
  const pluck::TensorView scores(kScores, {1, kRows, kColumns, kClasses});
  auto labels = pluck::Tensor::room(label_memory);
  auto counts = pluck::Tensor::room(count_memory);
  if (!report("segment", ctx,
              [&] { pluck::segment_out(ctx, scores, /*axis=*/-1, labels, counts); })) {
    return 1;
  }

  for (int cell = 0; cell < kRows * kColumns; ++cell) {
    std::printf((cell + 1) % kColumns == 0 ? "%c\n" : "%c", 'a' + label_memory[cell]);
  }
  int cells = 0;
  for (int label = 0; label < kClasses; ++label) {
    const int count = count_memory[label];
    if (count > 0) std::printf("%c %4d cells  %s\n", 'a' + label, count, kClassNames[label]);
    cells += count;
  }
  return cells == kRows * kColumns ? 0 : 1;
}
