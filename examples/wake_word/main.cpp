// SPDX-License-Identifier: Apache-2.0
// Listening for "Okay Nabu": what comes before and after a streaming network, every 30 ms.
//
// The network's step is a recording. microWakeWord's own pipeline ran the real model on a host, and
// its outputs are played back here. So are the features, which come from its audio front end.
#include <pluck/pluck.h>

#include <cstdint>
#include <cstdio>

#include "../report.h"

namespace {

#include "recording.inc"

float frame_memory[kStride * kBands];
std::int8_t input_memory[kStride * kBands];
std::uint8_t recent_memory[kWindow];
float posterior_memory[kWindow];
float smoothed[1];

// Stands for the NPU or the interpreter. It answers only to the input that the real network got.
bool run_network(int step, std::uint8_t& output) {
  std::uint32_t hash = 0;
  for (const std::int8_t value : input_memory) hash = hash * 31 + static_cast<std::uint8_t>(value);
  output = kOutputs[step];
  return hash == kInputHashes[step];
}

// Adds the cost of `step` to `total`.
template <class Step>
void measure(std::uint64_t& total, Step step) {
  board_timer_start();
  step();
  total += board_timer_stop();
}

}  // namespace

int main() {
  pluck::KernelContext ctx;
  const pluck::TensorView features(kFeatures, {kSteps, kStride, kBands});
  auto frames = pluck::Tensor::room(frame_memory);
  auto input = pluck::Tensor::room(input_memory);
  auto recent = pluck::Tensor::fixed(recent_memory, {kWindow});
  auto posteriors = pluck::Tensor::room(posterior_memory);
  auto mean = pluck::Tensor::room(smoothed);
  std::uint8_t output[1];
  const pluck::TensorView newest(output, {1});

  std::printf("Speech: \"%s\" The network's step is a recording of okay_nabu.\n", kSpeech);
  std::uint64_t before = 0, after = 0;
  int heard_at = -1;
  for (int step = 0; step < kSteps; ++step) {
    const pluck::TensorView chunk = features.select(0, step);
    measure(before, [&] {
      pluck::dequantize_out(ctx, chunk, {kFeatureScale, 0}, frames);
      pluck::quantize_out(ctx, frames, {kInputScale, kInputZeroPoint}, input);
    });
    const bool is_recorded_input = run_network(step, output[0]);
    measure(after, [&] {
      pluck::slide_out(ctx, recent, newest, /*axis=*/0, recent);
      pluck::dequantize_out(ctx, recent, {kOutputScale, 0}, posteriors);
      pluck::mean_out(ctx, posteriors, mean);
    });
    if (!ctx.ok()) print_failure(ctx);
    if (!is_recorded_input) std::printf("Step %d has another input than the recording.\n", step);
    if (!ctx.ok() || !is_recorded_input) return 1;

    if (smoothed[0] > 0.05F) {
      std::printf("  %4d ms  posterior %3d%%  smoothed %3d%%%s\n", (step + 1) * kStride * 10,
                  percent(posterior_memory[kWindow - 1]), percent(smoothed[0]),
                  smoothed[0] > kCutoff && heard_at < 0 ? "  <- wake word" : "");
    }
    if (smoothed[0] > kCutoff && heard_at < 0) heard_at = step;
  }
  std::printf("Each step: %lu %s to quantize %d features, and %lu to smooth %d posteriors\n",
              static_cast<unsigned long>(before / kSteps), board_timer_unit(), kStride * kBands,
              static_cast<unsigned long>(after / kSteps), kWindow);
  return heard_at == kHeardAt ? 0 : 1;
}
