// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

constexpr IntList kVolume = {21, 60, 80};
constexpr const char* kVolumeText = "21,60,80";

void one_hot(Arguments& a) {
  one_hot_out(a.ctx, a.in[0], a.in[1], a.number[0], a.number[1], a.out[0]);
}
void bincount(Arguments& a) { bincount_out(a.ctx, a.in[0], a.number[0], a.out[0]); }
void unravel(Arguments& a) { unravel_index_out(a.ctx, a.in[0], kVolume, a.out[0]); }
void ravel(Arguments& a) { ravel_index_out(a.ctx, a.in[0], kVolume, a.out[0]); }

void add_index_neighbours(const Workload& base) {
  base.neighbour(kFirmware ? "i64_indices" : "i32_indices").type(0, kOtherIndex);
  base.neighbour("stepped").layout(0, Layout::stepped);
}

PLUCK_WORKLOADS(encode) {
  const Int count = amount(512, 65536);
  auto& hot = add("one_hot_i8", "one_hot", one_hot)
                  .indices({count}, 21)
                  .values(Type::i8, {2})
                  .set("depth", 21)
                  .set("axis", -1)
                  .output(Type::i8);
  add_index_neighbours(hot);
  hot.neighbour("f32").type(1, Type::f32).output_type(0, Type::f32);
  hot.neighbour("axis0").set("axis", 0);

  auto& bins = add("bincount", "bincount", bincount)
                   .indices({4 * count}, 100)
                   .set("size", 100)
                   .output(kIndex);
  add_index_neighbours(bins);
  bins.neighbour("u8_indices").type(0, Type::u8);
  bins.neighbour("negative").negative(0);

  add_index_neighbours(add("unravel_index", "unravel_index", unravel)
                           .indices({count}, 21 * 60 * 80)
                           .set("shape", kVolumeText)
                           .output(kIndex));
  add_index_neighbours(add("ravel_index", "ravel_index", ravel)
                           .indices({count, 3}, 21)
                           .set("shape", kVolumeText)
                           .output(kIndex));
}

}  // namespace
}  // namespace pluck::bench
