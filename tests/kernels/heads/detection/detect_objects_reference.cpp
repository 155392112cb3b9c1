// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>

#include "tests/kernels/heads/detection/detector_outputs.h"
#include "tests/kernels/heads/random_scores.h"

namespace pluck::test {
namespace {

using Part = DetectorOutputs::Part;

struct Found {
  Int anchor;
  float rank, score, label;
  Corners box;
};

float root(float product) { return passes(product, 0) ? std::sqrt(product) : 0; }

// Adds the candidates of one anchor.
void add_candidates(const DetectorOutputs& model, Int anchor, std::vector<Found>& found) {
  const Int classes = model.class_column ? 1 : model.channels(Part::kScores);
  const auto stored = [&](Int label) {
    const DetectorOutputs::Element element = model.element(anchor, Part::kScores, label);
    return element.array->real(element.index);
  };
  Int best = 0;
  for (Int label = 1; label < classes; ++label) {
    if (std::isnan(stored(best)) || stored(label) > stored(best)) best = label;
  }
  const auto reported = [&](float product) {
    if (model.objectness == "product" || std::isnan(product)) return product;
    // A negative threshold applies to the product itself.
    return passes(0, model.score_threshold) ? product : root(product);
  };
  for (Int label = 0; label < classes; ++label) {
    if (!model.multi_label && label != best) continue;
    Found next{anchor,
               model.value(anchor, Part::kScores, label),
               model.score(anchor, Part::kScores, label),
               static_cast<float>(label),
               {}};
    if (model.objectness != "absent") {
      const float objectness = model.score(anchor, Part::kObjectness, 0);
      if (!passes(reported(objectness), model.score_threshold)) continue;
      next.rank = next.score * objectness;
      next.score = reported(next.rank);
    }
    if (!passes(next.score, model.score_threshold)) continue;
    if (model.objectness == "geometric_mean") next.score = root(next.rank);
    if (model.class_column) {
      const float column = model.value(anchor, Part::kScores, 1);
      next.label =
          std::isnan(column) ? 0 : std::clamp(std::nearbyint(column), -0x1p31F, 0x1p31F) + 0;
    }
    found.push_back(next);
  }
}

bool overlaps(Corners a, Corners b, float threshold) {
  if (passes(0, threshold)) return true;
  for (Corners* box : {&a, &b}) {
    for (std::size_t i = 0; i < 2; ++i) {
      if ((*box)[i + 2] < (*box)[i]) std::swap((*box)[i], (*box)[i + 2]);
    }
  }
  if (!(a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3])) return false;
  const auto area = [](const Corners& box) { return (box[2] - box[0]) * (box[3] - box[1]); };
  const float shared = area(
      {std::max(a[0], b[0]), std::max(a[1], b[1]), std::min(a[2], b[2]), std::min(a[3], b[3])});
  return passes(shared / (area(a) + area(b) - shared), threshold);
}

// The box, and then the keypoints, of a candidate.
std::vector<float> numbers_of(const DetectorOutputs& model, const Found& member) {
  std::vector<float> numbers(member.box.begin(), member.box.end());
  for (Int k = 0; k < model.keypoint_count; ++k) {
    const Int columns = model.channels(Part::kKeypoints) / model.keypoint_count;
    const auto [x, y] =
        model.point(member.anchor, model.value(member.anchor, Part::kKeypoints, k * columns),
                    model.value(member.anchor, Part::kKeypoints, k * columns + 1));
    numbers.insert(numbers.end(), {x, y});
    if (columns == 3)
      numbers.push_back(model.score(member.anchor, Part::kKeypoints, k * columns + 2));
  }
  return numbers;
}

std::vector<float> mean_of(const DetectorOutputs& model, const std::vector<Found>& members) {
  if (model.suppression != "weighted") return numbers_of(model, members[0]);
  std::vector<float> sums(to_size(4 + model.channels(Part::kKeypoints)), -0.0F);
  float total = 0;
  for (const Found& member : members) {
    const float weight = std::max(member.score, 0x1p-64F);
    const std::vector<float> numbers = numbers_of(model, member);
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += numbers[i] * weight;
    total += weight;
  }
  for (float& sum : sums) sum /= total;
  return sums;
}

// Maps a box, or a point as a box without a size.
Corners in_frame(const DetectorOutputs& model, Corners box) {
  const ImageGeometry& geometry = model.geometry;
  if (geometry.frame_width == 0) return box;
  for (std::size_t i = 0; model.normalized && i < 4; ++i) {
    box[i] *= static_cast<float>(i % 2 == 0 ? geometry.model_width : geometry.model_height);
  }
  const auto [x1, y1, x2, y2] = box_to_frame(geometry, {box[0], box[1], box[2], box[3]});
  box = {x1, y1, x2, y2};
  for (std::size_t i = 0; model.clip && i < 4; ++i) {
    const int side = i % 2 == 0 ? geometry.frame_width : geometry.frame_height;
    box[i] = box[i] > 0 ? std::min(box[i], static_cast<float>(side)) : 0;
  }
  return box;
}

void evaluate_detect_objects(Evaluation& e) {
  const DetectorOutputs model(e, 0);
  const bool class_agnostic = e.flag("class_agnostic");
  std::vector<Found> found;
  for (Int anchor = 0; anchor < model.count(); ++anchor) add_candidates(model, anchor, found);
  std::stable_sort(found.begin(), found.end(),
                   [](const Found& a, const Found& b) { return passes(a.rank, b.rank); });
  const auto passed = static_cast<Int>(found.size());
  const Int ranked = std::min(passed, count_attribute(e, "max_candidates", 1, 300));
  found.resize(to_size(ranked));

  // Each detection's best candidate, and then those that it suppresses.
  std::vector<std::vector<Found>> groups;
  for (Found& next : found) {
    next.box = model.box(next.anchor);
    auto group = std::find_if(groups.begin(), groups.end(), [&](const std::vector<Found>& members) {
      return model.suppression != "off" && (class_agnostic || members[0].label == next.label) &&
             overlaps(members[0].box, next.box, model.iou_threshold);
    });
    (group != groups.end() ? *group : groups.emplace_back()).push_back(next);
  }

  const auto kept = static_cast<Int>(groups.size());
  const Int count = std::min(kept, count_attribute(e, "max_detections", 0, INT64_MAX));
  const Int points = model.keypoint_count, columns = e.flag("keypoints_scored") ? 3 : 2;
  e.output_type(0);
  Array& detections = e.values(0, Type::f32, {count, 6});
  Array& sources = e.indices(1, {count}, model.count() - 1);
  Array& keypoints = e.values(2, Type::f32, {count, points, columns});
  for (Int i = 0; i < count; ++i) {
    const Found& best = groups[to_size(i)][0];
    const std::vector<float> mean = mean_of(model, groups[to_size(i)]);
    const auto [x1, y1, x2, y2] = in_frame(model, {mean[0], mean[1], mean[2], mean[3]});
    Int next = 6 * i;
    for (const float number : {x1, y1, x2, y2, best.score, best.label})
      set_single(detections, next++, number);
    sources.set_integer(i, best.anchor);
    for (Int k = 0; k < points; ++k) {
      const float* const own = &mean[to_size(4 + k * columns)];
      const Corners point = in_frame(model, {own[0], own[1], own[0], own[1]});
      for (Int j = 0; j < columns; ++j) {
        set_single(keypoints, (i * points + k) * columns + j, j < 2 ? point[to_size(j)] : own[2]);
      }
    }
  }
  const Int labels = model.multi_label && !model.class_column ? model.channels(Part::kScores) : 1;
  e.indices(3, {}, model.count() * labels).set_integer(0, passed - ranked + kept - count);
}

void generate_detect_objects(Generator& g) {
  const RandomDetector model = add_detector(g, false);
  maybe_count(g, "max_candidates", {1, 2, 7, 30, 100});
  maybe_count(g, "max_detections", {0, 1, 10, 1000});
  g.flags({"class_agnostic"});
  g.output(Type::f32);
  g.index_output(model.anchors - 1, !g.random.one_in(4));
  g.output(Type::f32, !g.random.one_in(4));
  g.index_output(model.anchors * model.classes, g.random.one_in(2));
}

PLUCK_MODEL(detect_objects)
    .may_be_serial()
    .sized_by_data()
    .rounds_floats()
    .valid_call(
        "scales=f32[1]0x3F800000 zero_points=i32[1] tensors=i8[2,5] detections=f32 sources=i8 "
        "keypoints=f32 dropped=i8")
    .invalid_argument({"scales=f32[1]",
                       "zero_points=i32[1]128",
                       "box_bins=0",
                       "box_bins=33",
                       "box_center_scale=0",
                       "box_size_scale=0",
                       "grid_levels=0",
                       "grid_levels=9",
                       "grid_first_stride=0",
                       "grid_anchors_per_cell=65",
                       "grid_last_anchors_per_cell=-1",
                       "grid_cell_center=1.5",
                       "num_classes=0",
                       "keypoints_count=-1",
                       "num_coefficients=4097",
                       "score_threshold=nan",
                       "iou_threshold=nan",
                       "model_width=0 box_coding=dfl",
                       "model_height=0 model_width=1",
                       "objectness_tensors=1",
                       "score_tensors=-1",
                       "tensors=i8[2,5] score_tensors=1",
                       "max_candidates=0",
                       "max_detections=-1",
                       ("anchor_tensors=0 box_coding=grid_sigmoids grid_levels=1 model_width=16 "
                        "model_height=8 frame_width=1 frame_height=1")})
    .shape_mismatch(
        {"scales=f32[2]", "zero_points=i32[1,1]", "tensors=i8[5]", "tensors=i8[2,6]",
         "tensors=i8[2,2,5]",
         "score_tensors=1 tensors=i8[2,4] more=i8[3,1] scales=f32[2]0x3F800000 zero_points=i32[2]",
         "tensors=i8[2,3,5] box_coding=distances grid_levels=1 model_width=16 model_height=24 "
         "frame_width=1 frame_height=1",
         "tensors=i8[2,5] box_coding=distances grid_first_stride=1 model_width=65535 "
         "model_height=65535 frame_width=1 frame_height=1"})
    .invalid_dtype({"tensors=bool[2,5]", "scales=i32[1]", "detections=i32",
                    "sources=i8 tensors=i8[129,5]", "keypoints=i8", "dropped=f32"})
    .accepts({"tensors=i8[5,2]", "tensors=i8[1,0,5]", "max_candidates=1", "max_detections=0"});

bool is_in_mask(const DetectorOutputs& model, Int anchor, const HeadScores& prototypes, Int cell) {
  const Int plane = prototypes.sizes[1] * prototypes.sizes[2];
  float sum = 0;
  Int exact = 0;
  bool is_exact = width_of(prototypes.array.type) == 1;
  for (Int k = 0; k < prototypes.sizes[0]; ++k) {
    const DetectorOutputs::Element factor = model.element(anchor, Part::kCoefficients, k);
    sum += factor.value() * prototypes.value(k * plane + cell);
    is_exact = is_exact && width_of(factor.array->type) == 1;
    if (!is_exact) continue;
    exact += (factor.array->integer(factor.index) - factor.zero_point) *
             (prototypes.array.integer(k * plane + cell) - prototypes.zero_point);
  }
  return is_exact ? exact > 0 : passes(sum, 0);
}

void evaluate_instance_masks(Evaluation& e) {
  const Array& sources = e.index_input(0);
  require(sources.rank() == 1, kShapeMismatch);
  const HeadScores prototypes(e, 1, 3, false);
  const DetectorOutputs model(e, 2);
  const Int height = prototypes.sizes[1], width = prototypes.sizes[2];
  require(model.channels(Part::kCoefficients) > 0 &&
              (model.normalized || model.geometry.model_width != 0),
          kInvalidArgument);
  require(prototypes.sizes[0] == model.channels(Part::kCoefficients) &&
              std::max(height, width) <= 65535,
          kShapeMismatch);
  require(is_mask(e.output_type(0)), kInvalidDtype);
  Array& masks = e.values(0, e.output_type(0), {sources.count(), height, width});
  const auto holds = [&](const Corners& box, std::size_t axis, Int cell) {
    const int pixels = axis == 0 ? model.geometry.model_width : model.geometry.model_height;
    const float gain = static_cast<float>(axis == 0 ? width : height) /
                       static_cast<float>(model.normalized ? 1 : pixels);
    return box[axis] * gain <= static_cast<float>(cell) &&
           static_cast<float>(cell) < box[axis + 2] * gain;
  };
  for (Int i = 0; i < sources.count(); ++i) {
    const Int anchor = sources.integer(i);
    if (anchor < 0 || anchor >= model.count()) return e.note_bad_index();
    const Corners box = model.box(anchor);
    for (Int cell = 0; cell < height * width; ++cell) {
      masks.set_integer(i * height * width + cell, holds(box, 0, cell % width) &&
                                                       holds(box, 1, cell / width) &&
                                                       is_in_mask(model, anchor, prototypes, cell));
    }
  }
}

void generate_instance_masks(Generator& g) {
  // These two depend on the model, whose tensors follow them.
  g.call.inputs.resize(2);
  const RandomDetector model = add_detector(g, true);
  g.call.inputs[0] = g.indices({model.anchors == 0 ? 0 : g.random.below(5)}, {model.anchors});
  const Type type = g.random.one_in(2) ? suitable_type(g, is_score) : g.call.inputs.back().type;
  choose_quantization(g, type);
  g.call.inputs[1] = g.data(type, {model.coefficients, g.random.pick<Int>({3, 1, 0, 6}),
                                   g.random.pick<Int>({5, 1, 19, 40})});
  g.output(g.mask_type());
}

PLUCK_MODEL(instance_masks)
    .may_be_serial()
    .rounds_floats()
    .valid_call(
        "sources=i8[1] prototypes=i8[2,3,3] scales=f32[1]0x3F800000 zero_points=i32[1] "
        "tensors=i8[2,7] num_coefficients=2 box_normalized=1 masks=u8")
    .invalid_argument({"scale=0", "num_coefficients=0", "model_width=0 box_normalized=0",
                       "num_classes=0"})
    .shape_mismatch({"sources=i8[1,1]", "prototypes=i8[3,3,2]", "prototypes=i8[2,3]",
                     "prototypes=i8[2,65536,1]", "prototypes=i8[2,1,65536]", "tensors=i8[2,5]"})
    .invalid_dtype({"sources=f32[1]", "prototypes=bool[2,3,3]", "masks=f32"})
    .expect("index_out_of_range", {"sources=i8[1]2", "sources=i8[1]255"})
    .accepts({"sources=i8[1]1", "masks=bool"});

}  // namespace
}  // namespace pluck::test
