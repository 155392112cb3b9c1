// SPDX-License-Identifier: Apache-2.0
// The five likeliest of ResNet-18's 1000 classes for a photo of a cup of coffee.
#include <pluck/pluck.h>

#include <cstdint>
#include <cstdio>
#include <cstring>

#include "../report.h"

namespace {

#include "scores.inc"

constexpr int kBest = 5;

unsigned char scratch[64];
std::int16_t label_memory[kBest];
float probability_memory[kBest];

}  // namespace

int main() {
  pluck::KernelContext ctx(scratch, sizeof scratch);
  const pluck::TensorView scores(kScores, {1, kClasses});
  auto labels = pluck::Tensor::room(label_memory);
  auto probabilities = pluck::Tensor::room(probability_memory);
  if (!report("classify", ctx, [&] {
        pluck::classify_out(ctx, scores, {kScale, 0}, kBest, labels, probabilities);
      })) {
    return 1;
  }
  for (int i = 0; i < kBest; ++i) {
    std::printf("%4d%%  %s\n", percent(probability_memory[i]), kClassNames[label_memory[i]]);
  }
  return std::strcmp(kClassNames[label_memory[0]], "espresso") == 0 ? 0 : 1;
}
