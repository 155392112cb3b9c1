// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

void cumsum(Arguments& a) { cumsum_out(a.ctx, a.in[0], a.number[0], a.out[0]); }
void suffix_sums(Arguments& a) {
  cumsum_out(a.ctx, a.in[0], a.number[0], a.out[0],
             CumsumOptions().set_exclusive(true).set_reverse(true));
}

void plain_rows(Arguments& a) {
  const std::ptrdiff_t length = a.in[0].size(1);
  const float* data = a.in[0].data_as<float>();
  float* out = a.out[0].data_as<float>();
  for (std::ptrdiff_t row = 0; row < a.in[0].size(0); ++row) {
    float sum = 0;
    for (std::ptrdiff_t i = 0; i < length; ++i) *out++ = sum += *data++;
  }
}

PLUCK_WORKLOADS(cumsum) {
  auto& base = add("cumsum_f32", "cumsum", cumsum)
                   .values(Type::f32, sized({32, 128}, {256, 1024}))
                   .set("axis", 1)
                   .output(Type::f32)
                   .plain(plain_rows);
  base.neighbour("suffix").calling(suffix_sums).set("exclusive", 1).set("reverse", 1);
  base.neighbour("axis0").set("axis", 0);
  base.neighbour("short_rows").shape(0, {amount(819, 52429), 5});
  base.neighbour("f16").data_type(Type::f16);
  base.neighbour("bf16").data_type(Type::bf16);
  base.neighbour("i32").data_type(Type::i32);
  base.neighbour("i32_axis0").data_type(Type::i32).set("axis", 0);
  base.neighbour("u8_to_i32").type(0, Type::u8).output_type(0, Type::i32);
  base.neighbour("u8_to_i32_axis0").type(0, Type::u8).output_type(0, Type::i32).set("axis", 0);
}

}  // namespace
}  // namespace pluck::bench
