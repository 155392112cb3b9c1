// SPDX-License-Identifier: Apache-2.0
// Ways to choose the next word from DistilGPT2's 50,257 logits.
#include <pluck/pluck.h>

#include <cstdint>
#include <cstdio>

#include "../report.h"

namespace {

#include "scores.inc"

unsigned char scratch[8 * kNamed + 16];

// Null unless the token is one of the best, which the recording names.
const char* text_of(std::int32_t token) {
  for (int i = 0; i < kNamed; ++i) {
    if (kNamedTokens[i] == token) return kTokenNames[i];
  }
  return nullptr;
}

bool show(const char* description, const pluck::SampleOptions& options) {
  pluck::KernelContext ctx(scratch, sizeof scratch);
  const pluck::TensorView scores(kScores, {kTokens});
  std::int32_t drawn[1] = {};
  auto token = pluck::Tensor::room(drawn);
  const auto draw = [&](float random) {
    pluck::sample_out(ctx, scores, {kScale, 0}, random, token, pluck::none, options);
  };
  if (!report(description, ctx, [&] { draw(0); })) return false;
  // Firmware would take these from its random number generator.
  for (const float random : {0.1F, 0.5F, 0.7F, 0.85F, 0.95F, 0.99F}) {
    draw(random);
    if (text_of(drawn[0]) == nullptr) return false;
    std::printf(" %s", text_of(drawn[0]));
  }
  std::printf("\n");
  return ctx.ok();
}

}  // namespace

int main() {
  std::printf("%s ...\n", kPrompt);
  const bool ok = show("greedy", pluck::SampleOptions().set_temperature(0)) &&
                  show("top-k 40, temperature 1.5",
                       pluck::SampleOptions().set_top_k(40).set_temperature(1.5F)) &&
                  show("min-p 0.05", pluck::SampleOptions().set_min_p(0.05F)) &&
                  show("top-p 0.9 of all tokens", pluck::SampleOptions().set_top_p(0.9F));
  return ok ? 0 : 1;
}
