// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

constexpr Quantization kLogits{0.125F, 0};
constexpr auto kRare = HeatmapOptions().set_threshold(14.75F);
constexpr auto kNucleus = SampleOptions().set_top_k(40).set_top_p(0.9F);

void classify(Arguments& a) {
  classify_out(a.ctx, a.in[0], kLogits, a.number[0], a.out[0], a.out[1]);
}
void segment(Arguments& a) { segment_out(a.ctx, a.in[0], a.number[0], a.out[0], a.out[1]); }
void ctc(Arguments& a) { ctc_out(a.ctx, a.in[0], none, a.out[0]); }
void sample(Arguments& a) { sample_out(a.ctx, a.in[0], kLogits, 0.3F, a.out[0], none, kNucleus); }
void keypoints(Arguments& a) { heatmap_keypoints_out(a.ctx, a.in[0], kLogits, a.out[0], a.out[1]); }
void peaks(Arguments& a) {
  heatmap_peaks_out(a.ctx, a.in[0], kLogits, a.number[0], a.out[0], a.out[1], a.out[2], none,
                    kRare);
}
void regions(Arguments& a) {
  heatmap_regions_out(a.ctx, a.in[0], kLogits, a.number[0], a.out[0], a.out[1], a.out[2], none,
                      kRare);
}

std::size_t enough(Arguments& /*a*/) { return 4096; }

Workload& add_head(const char* name, const char* kernel, Function call, const Ints& shape) {
  return add(name, kernel, call)
      .values(Type::i8, shape)
      .set("scale", "0.125")
      .scratch(enough)
      .exact_room();
}

void add_search(const char* name, const char* kernel, Function call, const Ints& shape) {
  auto& base = add_head(name, kernel, call, shape).set("k", 20).set("threshold", "14.75");
  base.output(kIndex).output(Type::f32).output(kIndex).no_output();
}

PLUCK_WORKLOADS(heads) {
  add_head("classify_i8", "classify", classify, {1001})
      .set("k", 5)
      .output(kIndex)
      .output(Type::f32);
  add_head("sample_i8", "sample", sample, sized({32000}, {128256}))
      .set("random", "0.3")
      .set("top_k", 40)
      .set("top_p", "0.9")
      .output(kIndex)
      .no_output();
  add_head("keypoints_i8", "heatmap_keypoints", keypoints, {32, 24, 17})
      .output(kIndex)
      .output(Type::f32);
  add_search("peaks_i8", "heatmap_peaks", peaks, sized({32, 24, 10}, {128, 128, 80}));
  add_search("regions_i8", "heatmap_regions", regions, sized({20, 20, 3}, {80, 80, 3}));
  add("segment_i8", "segment", segment)
      .values(Type::i8, sized({32, 32, 21}, {256, 256, 21}))
      .set("axis", 2)
      .output(Type::u8)
      .output(kIndex);
  add("ctc_i8", "ctc", ctc)
      .values(Type::i8, sized({100, 32}, {1000, 1024}))
      .output(kIndex)
      .no_output()
      .no_output();
}

}  // namespace
}  // namespace pluck::bench
