// SPDX-License-Identifier: Apache-2.0
// The detectors and the heatmap searches change method with the size of their input and with how
// much of it passes. Random calls are too small, and too evenly filled, to reach most of those.
#include <algorithm>

#include "tests/reference/model.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

#if defined(__arm__) && !defined(__linux__)
constexpr int kRounds = 1;
#else
constexpr int kRounds = 8;
#endif

enum class Pattern { sparse, patches, noise, plateau, rising, steps };
constexpr int kPatterns = 6;

// Scores above 50 pass.
Int score(Pattern pattern, Int i, Int count, Random& random) {
  switch (pattern) {
    case Pattern::sparse: return random.below(random.one_in(60) ? 120 : 50);
    case Pattern::patches: return i / 150 % 3 == 1 ? random.between(49, 53) : 0;
    case Pattern::noise: return random.below(120);
    case Pattern::plateau: return random.one_in(300) ? random.below(120) : 70;
    case Pattern::rising: return i * 120 / count;
    default: return i % 2 * (60 + i / 97 % 5);
  }
}

// Calls `complete(call, random)` on scores of each dtype, shape and pattern, and checks the call.
template <class Complete>
void check_calls(const char* kernel, const char* threshold, std::initializer_list<Ints> shapes,
                 Complete complete) {
  Random random(hash_of(kernel));
  for (int trial = 0; trial < kRounds * kPatterns; ++trial) {
    for (const Ints& shape : shapes) {
      const Type type =
          random.pick({Type::i8, Type::i8, Type::u8, Type::i16, Type::f16, Type::f32, Type::f32});
      const Int shift = type != Type::u8 && random.one_in(2) ? -60 : 0;
      const bool has_nans = random.one_in(3);
      Array scores(type, shape);
      for (Int i = 0; i < scores.count(); ++i) {
        const Int value =
            shift + score(static_cast<Pattern>(trial % kPatterns), i, scores.count(), random);
        if (!is_float(type)) {
          scores.set_integer(i, value);
        } else if (has_nans && random.one_in(40)) {
          scores.set(i, (infinity_bits(type) + 1) | (random.one_in(2) ? sign_bit(type) : 0));
        } else {
          scores.set(i, from_real(type, static_cast<double>(value)));
        }
      }
      Call call = {
          kernel,
          {},
          {scores},
          {{true, Type::i16}, {true, Type::f32}, {true, Type::u8}, {random.one_in(2), Type::i32}}};
      if (threshold != nullptr) call.set(threshold, 50 + shift);
      complete(call, random);
      const Case test_case = {call.kernel, call, evaluate(call)};
      REQUIRE(test_case.expected.error.empty());
      const Verdict verdict = replay_case(test_case);
      if (verdict.status == Verdict::failed) FAIL(verdict.reason << "\n" << to_text(test_case));
    }
  }
}

void complete_search(Call& call, Random& random) {
  call.set("k", random.pick<Int>({0, 3, 20, 200}));
  call.set("diagonals", random.below(2));
}

void complete_detect(Call& call, Random& random) {
  call.outputs[0].type = Type::f32;
  call.set("max_candidates", random.pick<Int>({1, 10, 60}));
  call.set("multi_label", random.one_in(4) ? 1 : 0);
}

TEST_CASE("heatmap_keypoints of few large maps", "[crowded][heatmap_keypoints]") {
  check_calls("heatmap_keypoints", nullptr, {{15, 13, 2}, {11, 13, 3}, {9, 9, 5}, {7, 5, 11}},
              [](Call& call, Random& /*random*/) { call.outputs.resize(2); });
}

TEST_CASE("heatmap_peaks of crowded maps", "[crowded][heatmap_peaks]") {
  check_calls("heatmap_peaks", "threshold", {{24, 37, 1}, {7, 35, 3}, {3, 5, 40}, {30, 9, 2}},
              complete_search);
}

TEST_CASE("heatmap_regions of tall, deep and crowded maps", "[crowded][heatmap_regions]") {
  check_calls("heatmap_regions", "threshold", {{70, 9, 1}, {33, 12, 3}, {2, 4, 131}, {3, 300, 1}},
              complete_search);
}

TEST_CASE("detect among many boxes and classes", "[crowded][detect]") {
  const auto in_format = [](const char* format) {
    return [=](Call& call, Random& random) {
      call.set("format", format);
      complete_detect(call, random);
    };
  };
  check_calls("detect", "score_threshold", {{5, 300}, {6, 1100}, {21, 37}, {20, 100}, {21, 7}},
              in_format("v8"));
  check_calls("detect", "score_threshold", {{90, 7}, {101, 21}, {30, 45}},
              in_format("v8_transposed"));
#if !defined(__arm__) || defined(__linux__)
  check_calls("detect", "score_threshold", {{6, 8300}}, in_format("v8"));
#endif
}

TEST_CASE("detect_ssd among many boxes", "[crowded][detect_ssd]") {
  check_calls("detect_ssd", "score_threshold", {{200, 2}, {70, 19}},
              [](Call& call, Random& random) {
                Array boxes(Type::i8, {call.inputs[0].size(0), 4});
                for (Int i = 0; i < boxes.count(); ++i) boxes.set_integer(i, random.between(-2, 9));
                call.inputs = {boxes, call.inputs[0], boxes};
                complete_detect(call, random);
              });
}

TEST_CASE("detect_objects among many boxes and classes", "[crowded][detect_objects]") {
  // The table serves as two levels, so every score ties with one of the other level.
  const auto twice = [](bool channels_first, bool has_objectness) {
    return [=](Call& call, Random& random) {
      const Array table = call.inputs[0];
      Array scales(Type::f32, {2});
      for (const Int i : {0, 1}) scales.set(i, from_real(Type::f32, 1));
      call.inputs = {scales, Array(Type::i32, {2}), table, table};
      call.outputs[1].type = Type::i32;
      call.outputs[2] = {false, Type::f32};
      call.set("channels_first", channels_first ? 1 : 0);
      call.set("objectness", has_objectness ? "product" : "absent");
      call.set("num_classes", table.size(channels_first ? 0 : 1) - (has_objectness ? 5 : 4));
      complete_detect(call, random);
    };
  };
  check_calls("detect_objects", "score_threshold", {{5, 300}, {6, 1100}, {21, 37}, {20, 100}},
              twice(true, false));
  check_calls("detect_objects", "score_threshold", {{90, 7}, {101, 21}, {30, 45}},
              twice(false, false));
  check_calls("detect_objects", "score_threshold", {{90, 8}}, twice(false, true));
}

}  // namespace
}  // namespace pluck::test
