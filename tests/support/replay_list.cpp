// SPDX-License-Identifier: Apache-2.0
#include "tests/support/c_harness.h"
#include "tests/support/replay.h"

namespace pluck::test {

std::vector<Isa> available_isas() {
  std::vector<Isa> isas;
  for (int i = 0; i <= static_cast<int>(Isa::avx2); ++i) {
    if (isa_available(static_cast<Isa>(i))) isas.push_back(static_cast<Isa>(i));
  }
  return isas;
}

std::vector<Replay> standard_replays(const KernelInfo& kernel, Effort effort) {
  constexpr int kAny = Replay::kAnyOffset;
  constexpr Layout kDense = Layout::dense;
  constexpr Layout kMixed = Layout::mixed;
  const Replay dense;
  const Replay ample{"ample room, off alignment", kDense, Room::ample, kDense, Scratch::best, kAny};
  const Replay mixed{"mixed layouts", kMixed, Room::fixed, kMixed, Scratch::between, kAny};
  if (effort == Effort::quick) return {dense, ample, mixed};

  std::vector<Replay> replays = {
      dense,
      ample,
      mixed,
      {"off alignment", kDense, Room::exact, kDense, Scratch::least, kAny},
      {"permuted", Layout::permuted, Room::ample, kDense, Scratch::best},
      {"gapped", Layout::gapped, Room::fixed, Layout::gapped, Scratch::least, 1},
      {"reversed", Layout::reversed, Room::fixed, Layout::reversed, Scratch::best},
      {"padded rows", Layout::padded, Room::fixed, Layout::padded, Scratch::least, kAny},
      {"broadcast", Layout::broadcast},
      {"strided outputs", kDense, Room::fixed, kMixed, Scratch::best},
      {"strided inputs", kMixed, Room::exact, kDense, Scratch::least, kAny},
      {"split", kDense, Room::ample, kDense, Scratch::best, 0, true},
      {"split, mixed layouts", kMixed, Room::fixed, kMixed, Scratch::least, kAny, true},
      {"too little scratch", kDense, Room::exact, kDense, Scratch::one_byte_short, kAny},
  };
  std::uint32_t aliases = 0;
  for (const OutputInfo& output : kernel.outputs()) aliases |= output.may_alias;
  for (int i = 0; aliases >> i != 0; ++i) {
    if ((aliases >> i & 1) == 0) continue;
    replays.push_back({"in place", kDense, Room::exact, kDense, Scratch::least, 0, false, i});
    replays.push_back(
        {"in place, split", kDense, Room::fixed, kDense, Scratch::best, kAny, true, i});
    replays.push_back(
        {"in place, mixed", kMixed, Room::fixed, kMixed, Scratch::least, 1, false, i});
  }
  for (const Isa isa : available_isas()) {
    if (isa == best_isa()) continue;
    for (Replay replay : {dense, ample}) {
      replay.isa = isa;
      replays.push_back(replay);
    }
  }
  Replay from_c = ample;
  from_c.name = "through C";
  from_c.harness = &c_harness();
  replays.push_back(from_c);
  return replays;
}

}  // namespace pluck::test
