// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>
#include <functional>

#include "kernels/elementwise/loops/exponential.h"
#include "tests/kernels/heads/head_scores.h"
#include "tests/kernels/heads/random_scores.h"

namespace pluck::test {
namespace {

struct Maps : HeadScores {
  explicit Maps(Evaluation& e) : HeadScores(e, 0, 3, e.flag("logits")) {}

  Int side() const { return std::max(sizes[0], sizes[1]); }
  Ints point(Int cell) const { return {cell / sizes[2] % sizes[1], cell / sizes[2] / sizes[1]}; }

  Ints neighbours(Int cell, bool diagonals) const {
    Ints found;
    for (Int n = 0; n < 9; ++n) {
      const Int x = point(cell)[0] + n % 3 - 1, y = point(cell)[1] + n / 3 - 1;
      if (n != 4 && (diagonals || n % 2 == 1) && x >= 0 && x < sizes[1] && y >= 0 && y < sizes[0]) {
        found.push_back(index_of({y, x, cell % sizes[2]}, sizes));
      }
    }
    return found;
  }
};

void write_places(Evaluation& e, const Ints& numbers, Int columns, Int largest) {
  e.output_type(0);
  Array& out = e.indices(0, {static_cast<Int>(numbers.size()) / columns, columns}, largest);
  for (Int i = 0; i < out.count(); ++i) out.set_integer(i, numbers[to_size(i)]);
}

// Floods the region of `seed`, and marks it as no longer open.
Ints flood(const Maps& maps, Int seed, bool diagonals, std::vector<bool>& open) {
  Ints box = {INT64_MAX, INT64_MAX, 0, 0};
  open[to_size(seed)] = false;
  for (Ints pending = {seed}; !pending.empty();) {
    const Int cell = pending.back();
    pending.pop_back();
    for (std::size_t axis = 0; axis < 2; ++axis) {
      box[axis] = std::min(box[axis], maps.point(cell)[axis]);
      box[axis + 2] = std::max(box[axis + 2], maps.point(cell)[axis] + 1);
    }
    for (const Int other : maps.neighbours(cell, diagonals)) {
      if (open[to_size(other)]) pending.push_back(other);
      open[to_size(other)] = false;
    }
  }
  return box;
}

bool is_peak(const Maps& maps, Int cell, bool diagonals) {
  const Ints others = maps.neighbours(cell, diagonals);
  return std::none_of(others.begin(), others.end(), [&](Int other) {
    return test::compare(maps.array.type, maps.array.get(other), maps.array.get(cell)) > 0;
  });
}

void search_maps(Evaluation& e, bool regions) {
  const Maps maps(e);
  const Int k = count_attribute(e, "k", 0, -1);
  const float threshold = single(e, "threshold", 0.5F);
  const bool diagonals = e.flag("diagonals", true);
  require(!regions || maps.side() <= 65535, kShapeMismatch);
  std::vector<bool> open;
  for (Int cell = 0; cell < maps.array.count(); ++cell) {
    open.push_back(passes(maps.score(cell), threshold));
  }
  Ints places, classes;
  std::vector<float> scores;
  Int found = 0;
  for (const Int cell : descending_order(maps.array)) {
    if (!open[to_size(cell)] || (!regions && !is_peak(maps, cell, diagonals))) continue;
    const Ints place = regions ? flood(maps, cell, diagonals, open) : maps.point(cell);
    if (++found > k) continue;
    places.insert(places.end(), place.begin(), place.end());
    scores.push_back(maps.score(cell));
    classes.push_back(cell % maps.sizes[2]);
  }
  write_places(e, places, regions ? 4 : 2, maps.side() - (regions ? 0 : 1));
  write_findings(e, scores, classes, maps.sizes[2], found - std::min(found, k), maps.array.count());
}

struct Model {
  const HeadScores& scores;
  Int boxes, classes;
  bool has_objectness;
  // The element that holds a box's score for a class; its objectness is class -1.
  std::function<Int(Int, Int)> element;
  // Centre x, centre y, width, height.
  std::function<std::vector<float>(Int)> decode;
};

struct Candidate {
  Int box, label;
  float score;
};

std::vector<Candidate> best_candidates(const Model& model, float threshold, bool multi_label) {
  const Array& raw = model.scores.array;
  std::vector<Candidate> found;
  for (Int box = 0; box < model.boxes; ++box) {
    Int best = 0;
    for (Int label = 1; label < model.classes; ++label) {
      const double leader = raw.real(model.element(box, best));
      if (std::isnan(leader) || raw.real(model.element(box, label)) > leader) best = label;
    }
    for (Int label = 0; label < model.classes; ++label) {
      if (!multi_label && label != best) continue;
      float score = model.scores.score(model.element(box, label));
      if (model.has_objectness) {
        const float objectness = model.scores.score(model.element(box, -1));
        score = passes(objectness, threshold) ? score * objectness : NAN;
      }
      if (passes(score, threshold)) found.push_back({box, label, score});
    }
  }
  std::stable_sort(found.begin(), found.end(), [&](const Candidate& a, const Candidate& b) {
    if (model.has_objectness) return passes(a.score, b.score);
    return raw.real(model.element(a.box, a.label)) > raw.real(model.element(b.box, b.label));
  });
  return found;
}

class Image {
 public:
  explicit Image(Evaluation& e)
      : model_{e.integer("model_width", 0), e.integer("model_height", 0)},
        image_{e.integer("image_width", 0), e.integer("image_height", 0)},
        fit_(e.word("fit", {"letterbox", "corner", "stretch", "center_crop"})),
        normalized_(e.flag("normalized")) {
    const Ints sides = join(model_, image_);
    for (const Int side : sides) {
      require(sides == Ints(4) || (side >= 1 && side <= 65535), kInvalidArgument);
    }
  }

  float map(float coordinate, std::size_t axis) const {
    if (image_[0] == 0) return coordinate;
    const auto ratio = [&](std::size_t i) {
      return static_cast<double>(model_[i]) / static_cast<double>(image_[i]);
    };
    if (normalized_) coordinate *= static_cast<float>(model_[axis]);
    if (fit_ == "center_crop") {
      const std::size_t whole = ratio(1) > ratio(0);
      const double exact =
          static_cast<double>(model_[axis] * image_[whole]) / static_cast<double>(model_[whole]);
      const Int kept = std::max<Int>(std::llrint(exact), 1);
      const Int cut = (image_[axis] - kept) / 2;
      coordinate /= static_cast<float>(model_[axis]) / static_cast<float>(kept);
      return clipped(coordinate + static_cast<float>(cut), axis);
    }
    const std::size_t filled = fit_ == "stretch" ? axis : ratio(1) < ratio(0);
    const double exact =
        static_cast<double>(image_[axis] * model_[filled]) / static_cast<double>(image_[filled]);
    const Int resized = std::max<Int>(std::llrint(exact), 1);
    const Int padding = fit_ == "letterbox" ? (model_[axis] - resized) / 2 : 0;
    coordinate -= static_cast<float>(padding);
    coordinate /= static_cast<float>(resized) / static_cast<float>(image_[axis]);
    return clipped(coordinate, axis);
  }

 private:
  float clipped(float coordinate, std::size_t axis) const {
    return coordinate > 0 ? std::min(coordinate, static_cast<float>(image_[axis])) : 0;
  }

  Ints model_, image_;
  std::string fit_;
  bool normalized_;
};

void detect_in(Evaluation& e, const Model& model) {
  const bool multi_label = e.flag("multi_label"), class_agnostic = e.flag("class_agnostic");
  const Image image(e);
  const Int stated = count_attribute(e, "num_classes", 0, 0);
  require(stated == 0 || stated == model.classes, kShapeMismatch);
  const Int most_detections = count_attribute(e, "max_detections", 0, INT64_MAX);
  const std::vector<Candidate> found =
      best_candidates(model, single(e, "score_threshold", 0.25F), multi_label);
  const Int count =
      std::min(static_cast<Int>(found.size()), count_attribute(e, "max_candidates", 1, 100));

  // With equal scores, the reference of nms keeps the order.
  Array corners(Type::f32, {count, 4}), labels(Type::i64, {count});
  for (Int i = 0; i < count; ++i) {
    const std::vector<float> box = model.decode(found[to_size(i)].box);
    for (std::size_t j = 0; j < 4; ++j) {
      const float half = box[2 + j % 2] / 2;
      set_single(corners, 4 * i + static_cast<Int>(j), j < 2 ? box[j] - half : box[j - 2] + half);
    }
    labels.set_integer(i, class_agnostic ? 0 : found[to_size(i)].label);
  }
  Call suppression{"nms", {}, {corners, Array(Type::u8, {count}), labels}, {{true, Type::i64}}};
  suppression.set_real("iou_threshold", single(e, "iou_threshold", 0.45F));
  const Array kept = evaluate(suppression).results.at(0);

  const Int results = std::min(kept.count(), most_detections);
  Array& boxes = e.values(0, Type::f32, {results, 4});
  std::vector<float> scores;
  Ints classes;
  for (Int i = 0; i < results; ++i) {
    for (Int j = 0; j < 4; ++j) {
      set_single(boxes, 4 * i + j,
                 image.map(single(corners, 4 * kept.integer(i) + j), to_size(j % 2)));
    }
    scores.push_back(found[to_size(kept.integer(i))].score);
    classes.push_back(found[to_size(kept.integer(i))].label);
  }
  write_findings(e, scores, classes, model.classes,
                 static_cast<Int>(found.size()) - count + kept.count() - results,
                 model.boxes * (multi_label ? model.classes : 1));
}

Ints map_sizes(Generator& g) {
  Ints sizes = g.shape(3, 3);
  if (sizes.size() < 3) sizes.insert(sizes.begin() + g.random.pick({0, 1, 2}), 2);
  return sizes;
}

void search_maps(Generator& g) {
  const Ints sizes = map_sizes(g);
  const Array maps = add_scores(g, sizes);
  choose_threshold(g, "threshold", maps);
  g.flags({"diagonals"});
  g.call.set("k", g.random.pick<Int>({5, 0, 1, 20, 100, 100, INT32_MAX}));
  g.index_output(std::max(sizes[0], sizes[1]));
  add_findings(g, sizes[2], maps.count());
}

void add_detect_options(Generator& g, Int boxes, Int classes) {
  maybe_real(g, "iou_threshold", {0, 0.1, 0.7, 1, -1});
  maybe_count(g, "max_candidates", {1, 2, 7, 30, 300});
  maybe_count(g, "num_classes", {0, classes});
  maybe_count(g, "max_detections", {0, 1, 10, 1000});
  g.flags({"multi_label", "class_agnostic", "normalized"});
  g.word("fit", {"letterbox", "corner", "stretch", "center_crop"});
  if (g.random.one_in(2)) {
    for (const char* side : {"model_width", "model_height", "image_width", "image_height"}) {
      g.call.set(side, g.random.pick<Int>({64, 1, 33, 96, 240, 321, 65535}));
    }
  }
  g.output(Type::f32);
  add_findings(g, classes, boxes * classes);
}

void evaluate_heatmap_keypoints(Evaluation& e) {
  const Maps maps(e);
  require(maps.sizes[0] > 0 && maps.sizes[1] > 0, kInvalidArgument);
  const Int channels = maps.sizes[2];
  Ints peaks(to_size(channels), -1);
  for (const Int cell : descending_order(maps.array)) {
    if (peaks[to_size(cell % channels)] < 0) peaks[to_size(cell % channels)] = cell;
  }
  Ints points;
  for (const Int cell : peaks) points = join(std::move(points), maps.point(cell));
  write_places(e, points, 2, maps.side() - 1);
  Array& scores = e.values(1, Type::f32, {channels});
  for (Int i = 0; i < channels; ++i) set_single(scores, i, maps.score(peaks[to_size(i)]));
}

void generate_heatmap_keypoints(Generator& g) {
  const Ints sizes = map_sizes(g);
  add_scores(g, sizes);
  g.flags({"logits"});
  g.index_output(std::max(sizes[0], sizes[1]) - 1);
  g.output(Type::f32, !g.random.one_in(4));
}

PLUCK_MODEL(heatmap_keypoints)
    .may_be_serial()
    .rounds_floats()
    .valid_call("maps=i8[128,2,1] points=i8 scores=f32")
    .invalid_argument({"maps=i8[0,2,1]", "maps=i8[2,0,1]", "scale=0", "zero_point=128"})
    .shape_mismatch({"maps=i8[2,2]"})
    .invalid_dtype({"points=i8 maps=i8[129,2,1]", "points=i8 maps=i8[2,129,1]", "scores=i8"});

void evaluate_heatmap_peaks(Evaluation& e) { search_maps(e, false); }

void generate_heatmap_peaks(Generator& g) { search_maps(g); }

PLUCK_MODEL(heatmap_peaks)
    .may_be_serial()
    .sized_by_data()
    .rounds_floats()
    .valid_call("maps=i8[128,2,1] k=1 points=i8 scores=f32 classes=i8")
    .invalid_argument({"k=-1", "threshold=nan", "scale=0", "zero_point=128"})
    .shape_mismatch({"maps=i8[2,2]"})
    .invalid_dtype({"points=i8 maps=i8[129,2,1]", "scores=i8", "classes=i8 maps=i8[1,1,129]",
                    "dropped=f32"})
    .accepts({"k=0", "maps=i8[1,1,128]"});

void evaluate_heatmap_regions(Evaluation& e) { search_maps(e, true); }

void generate_heatmap_regions(Generator& g) { search_maps(g); }

PLUCK_MODEL(heatmap_regions)
    .may_be_serial()
    .sized_by_data()
    .rounds_floats()
    .valid_call("maps=i8[127,2,1] k=1 boxes=i8 scores=f32 classes=i8")
    .invalid_argument({"k=-1", "threshold=nan", "scale=0"})
    .shape_mismatch({"maps=i8[2,2]", "maps=i8[1,65536,1]"})
    .invalid_dtype({"boxes=i8 maps=i8[128,2,1]", "scores=i8", "classes=f32"})
    .accepts({"k=0"});

void evaluate_detect(Evaluation& e) {
  const HeadScores all(e, 0, 2, e.flag("logits"));
  require(e.has("format"), kInvalidArgument);
  const std::string format = e.word("format", {"v8", "v8_transposed", "v5"});
  const Int boxes = all.sizes[format == "v8" ? 1 : 0], fields = all.sizes[format == "v8" ? 0 : 1];
  const Int leading = format == "v5" ? 5 : 4;
  require(fields > leading, kShapeMismatch);
  const auto element = [&](Int box, Int label) {
    return format == "v8" ? (leading + label) * boxes + box : box * fields + leading + label;
  };
  const auto decode = [&](Int box) {
    std::vector<float> values;
    for (Int field = 0; field < 4; ++field) {
      values.push_back(all.value(element(box, field - leading)));
    }
    return values;
  };
  detect_in(e, {all, boxes, fields - leading, format == "v5", element, decode});
}

void generate_detect(Generator& g) {
  const Ints sizes = g.shape(2, 2);
  const Int boxes = sizes[1], classes = sizes[0];
  const std::string format = g.random.pick({"v8", "v8", "v8_transposed", "v5"});
  g.call.set("format", format);
  const Int fields = classes + (format == "v5" ? 5 : 4);
  choose_threshold(g, "score_threshold",
                   add_scores(g, format == "v8" ? Ints{fields, boxes} : Ints{boxes, fields}));
  add_detect_options(g, boxes, classes);
}

PLUCK_MODEL(detect)
    .may_be_serial()
    .sized_by_data()
    .rounds_floats()
    .valid_call("predictions=i8[5,2] format=v8 boxes=f32 scores=f32 classes=i8 dropped=i8")
    .invalid_argument({"scale=0", "zero_point=128", "score_threshold=nan", "iou_threshold=nan",
                       "max_candidates=0", "max_detections=-1", "num_classes=-1",
                       "model_width=0 image_height=1", "model_height=0 model_width=1",
                       "image_width=65536 model_width=1 model_height=1",
                       "image_height=-1 model_width=1 model_height=1 image_width=1"})
    .shape_mismatch({"predictions=i8[5]", "predictions=i8[4,2]", "predictions=i8[2,5] format=v5",
                     "predictions=i8[56,2] num_classes=1"})
    .invalid_dtype({"predictions=bool[5,2]", "boxes=i32", "scores=i8",
                    "classes=i8 predictions=i8[133,1]", "dropped=f32"})
    .accepts({"max_candidates=1", "num_classes=1", "max_detections=0", "predictions=i8[132,1]",
              "model_width=1 model_height=1 image_width=65535 image_height=65535"});

void evaluate_detect_ssd(Evaluation& e) {
  const HeadScores offsets(e, 0, 2, false, "offsets_");
  const HeadScores scores(e, 1, 2, e.flag("logits"), "class_scores_");
  const HeadScores anchors(e, 2, 2, false, "anchors_");
  const Int boxes = scores.sizes[0], classes = scores.sizes[1];
  require(classes > 0 && offsets.sizes == Ints{boxes, 4} && anchors.sizes == offsets.sizes,
          kShapeMismatch);
  const float center_scale = require_scale(single(e, "center_scale", 10));
  const float size_scale = require_scale(single(e, "size_scale", 5));
  const auto decode = [&](Int box) {
    const auto center = [&](Int i) {
      return offsets.value(i) / center_scale * anchors.value(i + 2) + anchors.value(i);
    };
    const auto size = [&](Int i) {
      return detail::exponential(offsets.value(i) / size_scale) * anchors.value(i);
    };
    return std::vector<float>{center(4 * box + 1), center(4 * box), size(4 * box + 3),
                              size(4 * box + 2)};
  };
  detect_in(e, {scores, boxes, classes, false,
                [&](Int box, Int label) { return box * classes + label; }, decode});
}

void generate_detect_ssd(Generator& g) {
  const Ints sizes = g.shape(2, 2);
  add_scores(g, {sizes[0], 4}, "offsets_");
  choose_threshold(g, "score_threshold", add_scores(g, sizes, "class_scores_"), "class_scores_");
  add_scores(g, {sizes[0], 4}, "anchors_");
  maybe_real(g, "center_scale", {1, 100});
  maybe_real(g, "size_scale", {1, 1000});
  add_detect_options(g, sizes[0], sizes[1]);
}

PLUCK_MODEL(detect_ssd)
    .may_be_serial()
    .sized_by_data()
    .rounds_floats()
    .valid_call(
        "offsets=i8[2,4] class_scores=i8[2,3] anchors=i8[2,4] boxes=f32 scores=f32 classes=i8")
    .invalid_argument({"offsets_scale=0", "offsets_zero_point=128", "class_scores_scale=0",
                       "class_scores_zero_point=128", "anchors_scale=0", "anchors_zero_point=128",
                       "center_scale=0", "size_scale=0", "iou_threshold=nan"})
    .shape_mismatch({"offsets=i8[8]", "offsets=i8[2,3]", "class_scores=i8[3,3]",
                     "class_scores=i8[2,0]", "anchors=i8[3,4]", "anchors=i8[2,5]",
                     "class_scores=i8[2,3] num_classes=2"})
    .invalid_dtype({"offsets=bool[2,4]", "class_scores=bool[2,3]", "anchors=bool[2,4]"})
    .accepts({"class_scores=i8[2,1]"});

}  // namespace
}  // namespace pluck::test
