// SPDX-License-Identifier: Apache-2.0
// Speech to text, half a second at a time: wav2vec 2.0's output for a synthetic voice.
#include <pluck/pluck.h>

#include <cstdint>
#include <cstdio>
#include <cstring>

#include "../report.h"

namespace {

#include "scores.inc"

constexpr int kChunk = 25;

std::uint8_t token_memory[kChunk];
char text[kFrames + 1];

}  // namespace

int main() {
  pluck::KernelContext ctx;
  const pluck::TensorView scores(kScores, {kFrames, kTokens});
  auto tokens = pluck::Tensor::room(token_memory);
  std::uint8_t last_token[] = {0};  // The blank. It joins each chunk to the one before.
  auto state = pluck::Tensor::fixed(last_token, {});

  int length = 0;
  for (int frame = 0; frame < kFrames; frame += kChunk) {
    const pluck::TensorView chunk = scores.slice(0, frame, frame + kChunk);
    if (!report("ctc", ctx, [&] { pluck::ctc_out(ctx, chunk, state, tokens, state); })) return 1;
    for (int i = 0; i < tokens.count(); ++i) {
      const char letter = kTokenNames[token_memory[i]][0];
      text[length++] = letter == '|' ? ' ' : letter;
    }
    std::printf("  %s\n", text);
  }
  return std::strncmp(text, kTranscript, sizeof kTranscript - 1) == 0 ? 0 : 1;
}
