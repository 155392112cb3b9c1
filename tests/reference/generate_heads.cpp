// The generators of calls of the heads.
#include <algorithm>
#include <cmath>

#include "tests/reference/head_scores.h"

namespace pluck::test::generate {
namespace {

// Adds an input of `sizes`, at times with a batch axis, and its quantization unless `prefix` is
// null.
Array add_scores(Generator& g, const Ints& sizes, const char* prefix = "") {
  const Type type = suitable_type(g, is_score);
  if (prefix != nullptr) choose_quantization(g, type, prefix);
  return g.input(g.data(type, g.random.one_in(4) ? join({1}, sizes) : sizes));
}

double attribute(const Generator& g, const std::string& name, double fallback) {
  if (const std::string* text = g.call.find(name)) parse_real(*text, fallback);
  return fallback;
}

// Often one of the scores themselves, where exactness shows.
void choose_threshold(Generator& g, const char* name, const Array& scores,
                      const std::string& prefix = "") {
  g.flags({"logits"});
  if (scores.count() == 0 || g.random.one_in(3)) {
    return maybe_real(g, name, {0, -0.0, 0.5, 0.9, 1, -1, -INFINITY, INFINITY});
  }
  double value = -INFINITY;
  for (Int tries = g.random.pick<Int>({1, 4, 30}); tries > 0; --tries) {
    value = std::fmax(value, scores.real(g.random.below(scores.count())));
  }
  value = (value - attribute(g, prefix + "zero_point", 0)) *
          static_cast<float>(attribute(g, prefix + "scale", 1));
  g.call.set_real(name, attribute(g, "logits", 0) == 1 ? 1 / (1 + std::exp(-value)) : value);
}

void maybe_count(Generator& g, const char* name, std::initializer_list<Int> choices) {
  if (g.random.one_in(2)) g.call.set(name, g.random.pick(choices));
}

void add_findings(Generator& g, Int classes, Int candidates) {
  g.output(Type::f32);
  g.index_output(classes - 1);
  g.index_output(candidates, !g.random.one_in(4));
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
  maybe_count(g, "max_candidates", {0, 1, 7, 30, 300});
  maybe_count(g, "max_detections", {0, 1, 10, 1000});
  g.flags({"multi_label", "class_agnostic", "normalized"});
  g.word("fit", {"letterbox", "corner", "stretch"});
  if (g.random.one_in(2)) {
    for (const char* side : {"model_width", "model_height", "image_width", "image_height"}) {
      g.call.set(side, g.random.pick<Int>({64, 1, 33, 96, 240, 321, 65535}));
    }
  }
  g.output(Type::f32);
  add_findings(g, classes, boxes * classes);
}

}  // namespace

void classify(Generator& g) {
  const Int count = add_scores(g, g.shape(1, 1)).count();
  g.call.set("k", std::min(count, g.random.pick<Int>({5, 0, 1, 5, 31, 32, 70, 200})));
  g.word("activation", {"softmax", "sigmoid", "identity"});
  g.index_output(count - 1);
  g.output(Type::f32, !g.random.one_in(4));
}

void segment(Generator& g) {
  const Type type = suitable_type(g, is_score);
  const Array scores = g.input(g.data(type, g.shape()));
  const Lines lines(scores.shape, g.axis(scores.rank()));
  g.index_output(lines.length - 1);
  g.index_output(lines.count(), !g.random.one_in(4));
}

void ctc(Generator& g) {
  const Ints sizes = g.shape(2, 2);
  add_scores(g, sizes, nullptr);
  if (g.random.one_in(2)) g.call.set("blank", g.random.between(-sizes[1], sizes[1] - 1));
  const bool resumes = !g.random.one_in(3);
  const Type state = resumes ? g.input(g.indices({}, {sizes[1]})).type : Type::i32;
  g.index_output(sizes[1] - 1);
  g.output(holds(state, sizes[1] - 1) ? state : Type::i32, !g.random.one_in(4));
  g.index_output(sizes[0] - 1, g.random.one_in(2));
}

void sample(Generator& g) {
  const Int count = add_scores(g, g.shape(1, 1)).count();
  g.call.set_real("random", g.random.one_in(8) ? g.random.pick({0.0, 1.0})
                                               : static_cast<double>(g.random.below(9973)) / 9973);
  maybe_real(g, "temperature", {0, 0.7, 2, 50, 1e-3, 1e-30});
  maybe_count(g, "top_k", {1, 2, 40, INT32_MAX});
  maybe_real(g, "top_p", {0, 0.31, 0.93, 0.93, 1});
  if (g.random.one_in(2)) maybe_real(g, "min_p", {0.05, 0.5, 1});
  maybe_count(g, "max_candidates", {1, 3, 200});
  g.index_output(count - 1);
  g.index_output(1, !g.random.one_in(4));
}

void heatmap_keypoints(Generator& g) {
  const Ints sizes = map_sizes(g);
  add_scores(g, sizes);
  g.flags({"logits"});
  g.index_output(std::max(sizes[0], sizes[1]) - 1);
  g.output(Type::f32, !g.random.one_in(4));
}

void heatmap_peaks(Generator& g) { search_maps(g); }
void heatmap_regions(Generator& g) { search_maps(g); }

void detect(Generator& g) {
  const Ints sizes = g.shape(2, 2);
  const Int boxes = sizes[1], classes = sizes[0];
  const std::string format = g.random.pick({"v8", "v8", "v8_transposed", "v5"});
  g.call.set("format", format);
  const Int fields = classes + (format == "v5" ? 5 : 4);
  choose_threshold(g, "score_threshold",
                   add_scores(g, format == "v8" ? Ints{fields, boxes} : Ints{boxes, fields}));
  add_detect_options(g, boxes, classes);
}

void detect_ssd(Generator& g) {
  const Ints sizes = g.shape(2, 2);
  add_scores(g, {sizes[0], 4}, "offsets_");
  choose_threshold(g, "score_threshold", add_scores(g, sizes, "class_scores_"), "class_scores_");
  add_scores(g, {sizes[0], 4}, "anchors_");
  maybe_real(g, "center_scale", {1, 100});
  maybe_real(g, "size_scale", {1, 1000});
  add_detect_options(g, sizes[0], sizes[1]);
}

}  // namespace pluck::test::generate
