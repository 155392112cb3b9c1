// SPDX-License-Identifier: Apache-2.0
#include <cmath>

#include "tests/bench/sweep/plain_loops.h"
#include "tests/bench/sweep/sweep.h"
#include "tests/support/random.h"

namespace pluck::bench {
namespace {

template <std::uint32_t kDraw>
using Score = OneOf<kDraw, int8_t, int8_t, int8_t, float>;

// Scores and boxes are fractions. A plain loop tests them as they are stored.
template <class T>
constexpr Quantization kFractions = std::is_same_v<T, float> ? Quantization()
                                                             : Quantization{1.0F / 256, -128};
template <class T>
constexpr T stored(int steps) {
  return static_cast<T>(std::is_same_v<T, float> ? steps / 256.0 : steps - 128);
}
template <class T>
float fraction(T q) {
  return (static_cast<float>(q) - kFractions<T>.zero_point) * kFractions<T>.scale;
}

void set_fraction(Array& array, Int index, Int steps) {
  array.set(index, array.type == Type::f32
                       ? test::from_real(Type::f32, static_cast<double>(steps) / 256)
                       : static_cast<test::Bits>(steps - 128));
}

// A quiet background, with a blob for every 400 cells.
void plant_blobs(Array& maps) {
  test::Random random(1);
  const Int side = maps.size(0), channels = maps.size(2);
  for (Int i = 0; i < maps.count(); ++i) set_fraction(maps, i, random.below(40));
  for (Int blob = 0; blob <= std::min<Int>(maps.count() / 400, 15); ++blob) {
    const Int x = random.below(side - 1), y = random.below(side - 1), c = random.below(channels);
    for (Int i = 0; i < 4; ++i) {
      set_fraction(maps, ((y + i / 2) * side + x + i % 2) * channels + c, random.between(100, 250));
    }
  }
}

template <const Draw& kDraw>
struct Maps {
  using T = Score<kDraw(1)>;
  static constexpr int kSide = size(kDraw(2), {6, 12}, {12, 40}, {9, 33}, {32, 64});
  static constexpr int kChannels = size(kDraw(3), {1, 2}, {1, 4}, {5, 17}, {10, 17});
  static constexpr int kCells = kSide * kSide, kMost = 10;

  static void describe(Workload& row) {
    row.values(type_of<T>(), {kSide, kSide, kChannels}).edit(0, plant_blobs).scratch(ample_scratch);
    set_quantization(row.output(Type::i16).output(Type::f32), kFractions<T>);
  }
};

PLUCK_SWEEP(heatmap_keypoints) {
  using M = Maps<kDraw>;
  using T = typename M::T;
  M::describe(row);
  row.calling([](Arguments& a) {
    heatmap_keypoints_out(a.ctx, a.in[0], kFractions<T>, a.out[0], a.out[1]);
  });
  row.plain(loop([](In<T> maps, Out<int16_t> points, Out<float> scores) {
    for (int c = 0; c < M::kChannels; ++c) {
      const int cell = plain_argmax<M::kCells, M::kChannels>(maps + c);
      points[2 * c] = static_cast<int16_t>(cell % M::kSide);
      points[2 * c + 1] = static_cast<int16_t>(cell / M::kSide);
      scores[c] = fraction(maps[cell * M::kChannels + c]);
    }
  }));
}

// Calls `visit(position)` for each of the nine cells around one that lies in its map.
template <class M, class Visit>
void each_neighbour(int position, Visit visit) {
  const int x = position / M::kChannels % M::kSide, y = position / M::kChannels / M::kSide;
  for (int dy = y > 0 ? -1 : 0; dy <= (y + 1 < M::kSide ? 1 : 0); ++dy) {
    for (int dx = x > 0 ? -1 : 0; dx <= (x + 1 < M::kSide ? 1 : 0); ++dx) {
      visit(position + (dy * M::kSide + dx) * M::kChannels);
    }
  }
}

PLUCK_SWEEP(heatmap_peaks) {
  using M = Maps<kDraw>;
  using T = typename M::T;
  M::describe(row);
  row.set("k", M::kMost).output(Type::u8).no_output().calling([](Arguments& a) {
    heatmap_peaks_out(a.ctx, a.in[0], kFractions<T>, M::kMost, a.out[0], a.out[1], a.out[2]);
  });
  row.plain(loop([](In<T> maps, Out<int16_t> points, Out<float> scores, Out<uint8_t> classes) {
    PlainTopk<T, M::kMost> best;
    for (int i = 0; i < M::kCells * M::kChannels; ++i) {
      if (maps[i] <= stored<T>(128)) continue;
      bool is_peak = true;
      each_neighbour<M>(i, [&](int other) { is_peak = is_peak && maps[other] <= maps[i]; });
      if (is_peak) best.offer(maps[i], i);
    }
    for (int i = 0; i < best.size; ++i) {
      points[2 * i] = static_cast<int16_t>(best.positions[i] / M::kChannels % M::kSide);
      points[2 * i + 1] = static_cast<int16_t>(best.positions[i] / M::kChannels / M::kSide);
      scores[i] = fraction(best.values[i]);
      classes[i] = static_cast<uint8_t>(best.positions[i] % M::kChannels);
    }
  }));
}

struct Region {
  int box[4];
  int peak;
};

// Floods the region of `seed`, and marks its cells as seen.
template <class M, class T>
Region flood(const T* maps, int seed, bool* seen) {
  static int pending[test::to_size(M::kCells)];
  Region region{{M::kSide, M::kSide, 0, 0}, seed};
  int count = 0;
  const auto reach = [&](int cell) {
    if (seen[cell] || maps[cell] <= stored<T>(128)) return;
    seen[cell] = true;
    pending[count++] = cell;
  };
  for (reach(seed); count != 0;) {
    const int cell = pending[--count];
    const int x = cell / M::kChannels % M::kSide, y = cell / M::kChannels / M::kSide;
    const auto [left, top, right, bottom] = region.box;
    const bool leads =
        maps[cell] != maps[region.peak] ? maps[cell] > maps[region.peak] : cell < region.peak;
    region = {
        {std::min(left, x), std::min(top, y), std::max(right, x + 1), std::max(bottom, y + 1)},
        leads ? cell : region.peak};
    each_neighbour<M>(cell, reach);
  }
  return region;
}

PLUCK_SWEEP(heatmap_regions) {
  using M = Maps<kDraw>;
  using T = typename M::T;
  M::describe(row);
  row.set("k", M::kMost).output(Type::u8).no_output().calling([](Arguments& a) {
    heatmap_regions_out(a.ctx, a.in[0], kFractions<T>, M::kMost, a.out[0], a.out[1], a.out[2]);
  });
  row.plain(loop([](In<T> maps, Out<int16_t> boxes, Out<float> scores, Out<uint8_t> classes) {
    static bool seen[test::to_size(M::kCells * M::kChannels)];
    std::fill(std::begin(seen), std::end(seen), false);
    Region found[32];
    int count = 0;
    for (int i = 0; i < M::kCells * M::kChannels; ++i) {
      if (maps[i] > stored<T>(128) && !seen[i] && count < 32)
        found[count++] = flood<M>(maps, i, seen);
    }
    plain_sort<32>(found, count, [=](const Region& a, const Region& b) {
      return maps[a.peak] != maps[b.peak] ? maps[a.peak] > maps[b.peak] : a.peak < b.peak;
    });
    for (int i = 0; i < std::min(count, M::kMost); ++i) {
      for (const int side : found[i].box) *boxes++ = static_cast<int16_t>(side);
      scores[i] = fraction(maps[found[i].peak]);
      classes[i] = static_cast<uint8_t>(found[i].peak % M::kChannels);
    }
  }));
}

// Few classes with few or many objects, and then more classes.
template <const Draw& kDraw>
struct Scene {
  using T = Score<kDraw(1)>;
  static constexpr int kAnchors = size(kDraw(2), {48, 189}, {189, 2100}, {189, 999}, {520, 1344});
  static constexpr int kClasses = size(kDraw(3), {1, 2}, {1, 4}, {5, 21}, {80, 80});
  static constexpr int kObjects = size(kDraw(4), {1, 2}, {1, 18}, {3, 9}, {4, 18});
  static constexpr int kMost = 20, kCandidates = 100;

  // Calls `plant(anchor, label, box)` for five anchors of each object.
  template <class Plant>
  static void each_candidate(Plant plant) {
    test::Random random(2);
    for (Int object = 0; object < kObjects; ++object) {
      const Int label = random.below(kClasses), x = random.between(30, 220),
                y = random.between(30, 220);
      for (Int member = 0; member < 5; ++member) {
        const Int box[] = {x + random.below(6), y + random.below(6), 40 + random.below(6), 50};
        plant((member * kObjects + object) * (kAnchors / 5 / kObjects), label, box);
      }
    }
  }

  // `decode(anchor, box)` gives a centre and a size.
  template <int kClassStep, int kAnchorStep, class Decode>
  static void detect(const T* table, Decode decode, float* boxes, float* scores, uint8_t* classes) {
    PlainTopk<T, kCandidates> best;
    for (int anchor = 0; anchor < kAnchors; ++anchor) {
      const T* const own = table + anchor * kAnchorStep;
      const int label = plain_argmax<kClasses, kClassStep>(own);
      if (own[label * kClassStep] > stored<T>(64)) {
        best.offer(own[label * kClassStep], anchor * kClasses + label);
      }
    }
    for (int i = 0, count = 0; i < best.size && count < kMost; ++i) {
      float raw[4];
      decode(best.positions[i] / kClasses, raw);
      const float box[] = {raw[0] - raw[2] / 2, raw[1] - raw[3] / 2, raw[0] + raw[2] / 2,
                           raw[1] + raw[3] / 2};
      const int label = best.positions[i] % kClasses;
      int other = 0;
      while (other < count &&
             !(classes[other] == label && plain_overlaps(boxes + 4 * other, box, 0.45F))) {
        ++other;
      }
      if (other < count) continue;
      std::copy_n(box, 4, boxes + 4 * count);
      scores[count] = fraction(best.values[i]);
      classes[count++] = static_cast<uint8_t>(label);
    }
  }

  static void describe(Workload& row) {
    row.set("max_detections", kMost).output(Type::f32).output(Type::f32).output(Type::u8);
    row.no_output().scratch(ample_scratch).has_rounding_rival = true;
  }
};

void make_quiet(Array& scores) {
  test::Random random(1);
  for (Int i = 0; i < scores.count(); ++i)
    set_fraction(scores, i, static_cast<Int>(random.bits() % 32));
}

PLUCK_SWEEP(detect) {
  using S = Scene<kDraw>;
  using T = typename S::T;
  row.values(type_of<T>(), {4 + S::kClasses, S::kAnchors}).edit(0, [](Array& table) {
    make_quiet(table);
    S::each_candidate([&](Int anchor, Int label, const Int* box) {
      for (Int i = 0; i < 4; ++i) set_fraction(table, i * S::kAnchors + anchor, box[i]);
      set_fraction(table, (4 + label) * S::kAnchors + anchor, 80 + anchor * 37 % 170);
    });
  });
  S::describe(row);
  set_quantization(row.set("format", "v8"), kFractions<T>);
  row.calling([](Arguments& a) {
    detect_out(a.ctx, a.in[0], kFractions<T>, YoloFormat::v8, a.out[0], a.out[1], a.out[2], none,
               DetectOptions().set_max_detections(S::kMost));
  });
  row.plain(loop([](In<T> table, Out<float> boxes, Out<float> scores, Out<uint8_t> classes) {
    const auto decode = [=](int anchor, float* box) {
      for (int i = 0; i < 4; ++i) box[i] = fraction(table[i * S::kAnchors + anchor]);
    };
    S::template detect<S::kAnchors, 1>(table + 4 * S::kAnchors, decode, boxes, scores, classes);
  }));
}

PLUCK_SWEEP(detect_ssd) {
  using S = Scene<kDraw>;
  using T = typename S::T;
  row.table(type_of<T>(), {S::kAnchors, 4}).edit(0, make_quiet);
  row.values(type_of<T>(), {S::kAnchors, S::kClasses}).edit(1, [](Array& scores) {
    make_quiet(scores);
    S::each_candidate([&](Int anchor, Int label, const Int* /*box*/) {
      set_fraction(scores, anchor * S::kClasses + label, 80 + anchor * 37 % 170);
    });
  });
  row.table(type_of<T>(), {S::kAnchors, 4}).edit(2, [](Array& anchors) {
    S::each_candidate([&](Int anchor, Int /*label*/, const Int* box) {
      for (Int i = 0; i < 4; ++i) set_fraction(anchors, 4 * anchor + i, box[i]);
    });
  });
  S::describe(row);
  for (const char* tensor : {"offsets_", "class_scores_", "anchors_"}) {
    set_quantization(row, kFractions<T>, tensor);
  }
  row.calling([](Arguments& a) {
    constexpr Quantization kAll = kFractions<T>;
    detect_ssd_out(a.ctx, a.in[0], a.in[1], a.in[2],
                   SsdCoding().set_offsets(kAll).set_class_scores(kAll).set_anchors(kAll), a.out[0],
                   a.out[1], a.out[2], none, DetectOptions().set_max_detections(S::kMost));
  });
  row.plain(loop([](In<T> offsets, In<T> table, In<T> anchors, Out<float> boxes, Out<float> scores,
                    Out<uint8_t> classes) {
    const auto decode = [=](int anchor, float* box) {
      for (int i = 0; i < 2; ++i) {
        const int at = 4 * anchor + 1 - i;
        const float extent = fraction(anchors[at + 2]);
        box[i] = fraction(offsets[at]) / 10 * extent + fraction(anchors[at]);
        box[i + 2] = std::exp(fraction(offsets[at + 2]) / 5) * extent;
      }
    };
    S::template detect<1, S::kClasses>(table, decode, boxes, scores, classes);
  }));
}

}  // namespace
}  // namespace pluck::bench
