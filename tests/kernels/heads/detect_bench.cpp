// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cstdlib>

#include "tests/bench/harness/workload.h"
#include "tests/support/random.h"

namespace pluck::bench {
namespace {

// A TFLite export: boxes and scores are fractions, in one tensor.
constexpr Quantization kFractions{1.0F / 256, -128};
constexpr int kModelSide = 256, kImageWidth = 640, kImageHeight = 480;
constexpr auto kOptions = DetectOptions()
                              .set_normalized(true)
                              .set_model_size(kModelSide, kModelSide)
                              .set_image_size(kImageWidth, kImageHeight);

Quantization quantization_of(const TensorView& view) {
  return view.dtype() == Dtype::i8 ? kFractions : Quantization();
}

void detect(Arguments& a) {
  detect_out(a.ctx, a.in[0], quantization_of(a.in[0]), YoloFormat::v8, a.out[0], a.out[1], a.out[2],
             a.out[3], kOptions);
}

std::size_t scratch(Arguments& a) {
  return detect_scratch(a.in[0], quantization_of(a.in[0]), YoloFormat::v8, kOptions).best;
}

// A synthetic scene: random scores below the threshold, but for 8 clusters of 5 overlapping boxes.
void plant_objects(Array& predictions) {
  const Int anchors = predictions.size(1), classes = predictions.size(0) - 4;
  const auto set = [&](Int index, Int steps) {
    predictions.set(index, predictions.type == Type::f32
                               ? test::from_real(Type::f32, static_cast<double>(steps) / 256)
                               : static_cast<test::Bits>(steps - 128));
  };
  test::Random random(1);
  for (Int i = 0; i < predictions.count(); ++i) {
    set(i, static_cast<Int>(random.bits() % (i < 4 * anchors ? 256 : 64)));
  }
  for (Int cluster = 0; cluster < 8; ++cluster) {
    const Int label = random.below(classes);
    const Int box[] = {40 + 56 * (cluster % 4), 90 + 70 * (cluster / 4), 60, 70};
    for (Int member = 0; member < 5; ++member) {
      const Int anchor = (member * 8 + cluster) * anchors / 40 + random.below(anchors / 40);
      for (Int field = 0; field < 4; ++field) {
        set(field * anchors + anchor, box[field] + random.between(-4, 4));
      }
      set((4 + label) * anchors + anchor, random.between(80, 250));
    }
  }
}

// The usual hand-written version: dequantize all, scan, qsort, NMS.
struct Detection {
  float box[4];
  float score;
  Index label, anchor;
};

float iou(const float* a, const float* b) {
  const float width = std::max(0.0F, std::min(a[2], b[2]) - std::max(a[0], b[0]));
  const float height = std::max(0.0F, std::min(a[3], b[3]) - std::max(a[1], b[1]));
  const float shared = width * height;
  return shared / ((a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - shared);
}

int by_score(const void* left, const void* right) {
  const auto &a = *static_cast<const Detection*>(left), &b = *static_cast<const Detection*>(right);
  return a.score != b.score ? (a.score < b.score ? 1 : -1) : static_cast<int>(a.anchor - b.anchor);
}

std::size_t scan(const float* values, Index anchors, Index classes, Detection* found) {
  std::size_t count = 0;
  for (Index anchor = 0; anchor < anchors; ++anchor) {
    const float* const column = values + anchor;
    float best = 0;
    Index label = 0;
    for (Index c = 0; c < classes; ++c) {
      if (column[(4 + c) * anchors] > best) best = column[(4 + c) * anchors], label = c;
    }
    if (best <= kOptions.score_threshold) continue;
    const float x = column[0], y = column[anchors], w = column[2 * anchors],
                h = column[3 * anchors];
    found[count++] = {{x - w / 2, y - h / 2, x + w / 2, y + h / 2}, best, label, anchor};
  }
  return count;
}

void by_hand(Arguments& a) {
  const auto anchors = static_cast<Index>(a.in[0].size(1)),
             fields = static_cast<Index>(a.in[0].size(0));
  auto* const values =
      static_cast<float*>(std::malloc(test::to_size(fields * anchors) * sizeof(float)));
  auto* const found =
      static_cast<Detection*>(std::malloc(test::to_size(anchors) * sizeof(Detection)));
  const std::int8_t* const raw = a.in[0].data_as<std::int8_t>();
  for (Index i = 0; i < fields * anchors; ++i) {
    values[i] = static_cast<float>(raw[i] - kFractions.zero_point) * kFractions.scale;
  }
  const std::size_t count = scan(values, anchors, fields - 4, found);
  std::qsort(found, count, sizeof *found, by_score);

  constexpr float kGain = float{kModelSide} / kImageWidth;
  constexpr float kPadding[] = {0, (kModelSide - kImageHeight * kModelSide / kImageWidth) >> 1},
                  kLimit[] = {kImageWidth, kImageHeight};
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Detection next = found[i];
    if (std::any_of(found, found + kept, [&](const Detection& other) {
          return other.label == next.label && iou(other.box, next.box) > kOptions.iou_threshold;
        })) {
      continue;
    }
    for (std::size_t j = 0; j < 4; ++j) {
      a.out[0].data_as<float>()[4 * kept + j] =
          std::clamp((next.box[j] * kModelSide - kPadding[j % 2]) / kGain, 0.0F, kLimit[j % 2]);
    }
    a.out[1].data_as<float>()[kept] = next.score;
    a.out[2].data_as<Index>()[kept] = next.label;
    found[kept++] = next;
  }
  *a.out[3].data_as<Index>() = 0;
  std::free(found);
  std::free(values);
}

constexpr auto kSsdCoding =
    SsdCoding().set_offsets({1.0F / 32, 0}).set_class_scores(kFractions).set_anchors(kFractions);

void detect_ssd(Arguments& a) {
  detect_ssd_out(a.ctx, a.in[0], a.in[1], a.in[2], kSsdCoding, a.out[0], a.out[1], a.out[2],
                 a.out[3]);
}

std::size_t ssd_scratch(Arguments& a) {
  return detect_ssd_scratch(a.in[0], a.in[1], a.in[2], kSsdCoding).best;
}

// Leaves 40 scores above the threshold.
void plant_scores(Array& scores) {
  test::Random random(1);
  for (Int i = 0; i < scores.count(); ++i) scores.set_integer(i, random.below(64) - 128);
  for (Int i = 0; i < 40; ++i) scores.set_integer(random.below(scores.count()), random.below(128));
}

PLUCK_WORKLOADS(detect_ssd) {
  const Int anchors = amount(1024, 1917);
  auto& ssd = add("detect_ssd_i8", "detect_ssd", detect_ssd).table(Type::i8, {anchors, 4});
  ssd.values(Type::i8, {anchors, 90}).edit(1, plant_scores).table(Type::i8, {anchors, 4});
  ssd.set("offsets_scale", "0.03125");
  for (const std::string tensor : {"class_scores", "anchors"}) {
    ssd.set(tensor + "_scale", "0.00390625").set(tensor + "_zero_point", kFractions.zero_point);
  }
  ssd.output(Type::f32).output(Type::f32).output(kIndex).output(kIndex).exact_room();
  ssd.scratch(ssd_scratch);
}

PLUCK_WORKLOADS(detect) {
  const Int anchors = amount(1344, 8400);
  auto& base =
      add("detect_i8", "detect", detect).values(Type::i8, {84, anchors}).edit(0, plant_objects);
  base.set("format", "v8")
      .set("scale", "0.00390625")
      .set("zero_point", kFractions.zero_point)
      .set("normalized", 1);
  base.set("model_width", kModelSide).set("model_height", kModelSide);
  base.set("image_width", kImageWidth).set("image_height", kImageHeight);
  base.output(Type::f32).output(Type::f32).output(kIndex).output(kIndex).exact_room().scratch(
      scratch);
  base.neighbour("transposed").layout(0, Layout::transposed);
  base.neighbour("odd").shape(0, {84, 525});
  base.neighbour("few_classes").shape(0, {14, 5 * anchors});
  base.neighbour("f32")
      .type(0, Type::f32)
      .shape(0, {84, anchors / 4})
      .set("scale", "1.0")
      .set("zero_point", 0);
  base.plain(by_hand);
}

}  // namespace
}  // namespace pluck::bench
