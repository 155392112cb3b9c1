// SPDX-License-Identifier: Apache-2.0
// For each head a typical input, with the inputs of the same shape that cost it most as neighbours.
#include "tests/bench/harness/workload.h"
#include "tests/kernels/heads/detection/raw_yolo.h"
#include "tests/support/random.h"

namespace pluck::bench {
namespace {

constexpr Quantization kLogits{0.125F, 0};
constexpr Quantization kFractions{1.0F / 256, -128};
constexpr Int kResults = 20, kAnchors = 1008, kCrowd = 2100;

// Sets each element to `level(i)`, which lies in [0, 255].
template <class Level>
void fill(Array& array, Level level) {
  for (Int i = 0; i < array.count(); ++i) array.set_integer(i, level(i) - 128);
}

void rising(Array& array) {
  fill(array, [&](Int i) { return i * 256 / array.count(); });
}
void falling(Array& array) {
  fill(array, [&](Int i) { return 255 - i * 256 / array.count(); });
}
void plateau(Array& array) {
  fill(array, [](Int /*i*/) -> Int { return 200; });
}
void rising_rows(Array& array) {
  const Int length = array.size(array.rank() - 1);
  fill(array, [=](Int i) { return i % length * 256 / length; });
}
// Each frame has another token.
void changing_rows(Array& array) {
  const Int length = array.size(1);
  fill(array, [=](Int i) { return (i % length + i / length) % length * 256 / length; });
}

// Maps that are quiet but for 16 blobs of 2 x 2 cells.
void blobs(Array& maps) {
  test::Random random(1);
  fill(maps, [&](Int /*i*/) { return random.below(40); });
  const Int width = maps.size(1), channels = maps.size(2);
  for (Int blob = 0; blob < 16; ++blob) {
    const Int x = random.below(width - 1), y = random.below(maps.size(0) - 1);
    for (Int i = 0; i < 4; ++i) {
      maps.set_integer(((y + i / 2) * width + x + i % 2) * channels + blob % channels,
                       random.between(10, 120));
    }
  }
}

// The most peaks and regions that maps can have, each as good as all before it or better.
void lattice(Array& maps) {
  const Int width = maps.size(1), channels = maps.size(2);
  fill(maps, [&](Int i) {
    const bool is_lit = i / channels % 2 == 0 && i / channels / width % 2 == 0;
    return is_lit ? 130 + i * 126 / maps.count() : 0;
  });
}

void checkerboard(Array& maps) {
  const Int width = maps.size(1), channels = maps.size(2);
  fill(maps, [=](Int i) { return (i / channels % width + i / channels / width) % 2 * 200; });
}

Workload& add_typical(const std::string& name, const char* kernel, Function call,
                      const Ints& shape) {
  return add(name, kernel, call).values(Type::i8, shape).exact_room().scratch([](Arguments& /*a*/) {
    return std::size_t{4096};
  });
}

void set_fractions(Workload& row, const std::string& prefix = "") {
  row.set(prefix + "scale", "0.00390625").set(prefix + "zero_point", kFractions.zero_point);
}

void add_orders(const Workload& typical) {
  typical.neighbour("rising").edit(0, rising);
  typical.neighbour("falling").edit(0, falling);
  typical.neighbour("plateau").edit(0, plateau);
}

OptionalOutput dropped_of(Arguments& a, bool is_wanted) {
  return is_wanted ? OptionalOutput(a.out[3]) : OptionalOutput(none);
}

PLUCK_WORKLOADS(worst_token_heads) {
  add_orders(add_typical(
                 "worst_classify", "classify",
                 [](Arguments& a) { classify_out(a.ctx, a.in[0], kLogits, 5, a.out[0], a.out[1]); },
                 {1001})
                 .set("scale", "0.125")
                 .set("k", 5)
                 .output(kIndex)
                 .output(Type::f32));

  const Function sample = [](Arguments& a) {
    sample_out(a.ctx, a.in[0], kLogits, 0.3F, a.out[0], none,
               SampleOptions().set_top_k(40).set_top_p(0.9F));
  };
  auto& tokens = add_typical("worst_sample", "sample", sample, {32000}).set("scale", "0.125");
  add_orders(
      tokens.set("random", "0.3").set("top_k", 40).set("top_p", "0.9").output(kIndex).no_output());

  const Function segment = [](Arguments& a) { segment_out(a.ctx, a.in[0], 2, a.out[0], a.out[1]); };
  auto& pixels = add_typical("worst_segment", "segment", segment, {24, 24, 21});
  pixels.set("axis", 2).output(Type::u8).output(kIndex);
  pixels.neighbour("rising").edit(0, rising_rows);
  pixels.neighbour("plateau").edit(0, plateau);

  const Function ctc = [](Arguments& a) { ctc_out(a.ctx, a.in[0], none, a.out[0]); };
  auto& frames = add_typical("worst_ctc", "ctc", ctc, {100, 32});
  frames.output(kIndex).no_output().no_output();
  frames.neighbour("rising").edit(0, rising_rows);
  frames.neighbour("changing").edit(0, changing_rows);
  frames.neighbour("plateau").edit(0, plateau);
}

template <auto kSearch, bool kDropped>
void add_search(const std::string& name, const char* kernel) {
  const Function call = [](Arguments& a) {
    kSearch(a.ctx, a.in[0], kFractions, kResults, a.out[0], a.out[1], a.out[2],
            dropped_of(a, kDropped), {});
  };
  auto& maps = add_typical(name, kernel, call, {48, 48, 4}).edit(0, blobs).set("k", kResults);
  set_fractions(maps.output(kIndex).output(Type::f32).output(kIndex));
  kDropped ? maps.output(kIndex) : maps.no_output();
  add_orders(maps);
  maps.neighbour("checkerboard").edit(0, checkerboard);
  maps.neighbour("lattice").edit(0, lattice);
  maps.neighbour("noise").edit(0, nullptr);
}

PLUCK_WORKLOADS(worst_heatmaps) {
  const Function keypoints = [](Arguments& a) {
    heatmap_keypoints_out(a.ctx, a.in[0], kFractions, a.out[0], a.out[1]);
  };
  auto& pose = add_typical("worst_heatmap_keypoints", "heatmap_keypoints", keypoints, {32, 24, 17});
  set_fractions(pose.edit(0, blobs).output(kIndex).output(Type::f32));
  add_orders(pose);

  add_search<heatmap_peaks_out, false>("worst_heatmap_peaks", "heatmap_peaks");
  add_search<heatmap_peaks_out, true>("worst_heatmap_peaks_dropped", "heatmap_peaks");
  add_search<heatmap_regions_out, true>("worst_heatmap_regions", "heatmap_regions");
}

// The scores of a detector, as `level(box, label, boxes, classes, random)`.
using Scene = Int (*)(Int, Int, Int, Int, test::Random&);

Int few_objects(Int box, Int label, Int boxes, Int classes, test::Random& random) {
  const bool is_object = box % (boxes / 40) == 0 && label == box / (boxes / 8) % classes;
  return is_object ? random.between(80, 250) : random.below(64);
}
Int all_pass(Int /*box*/, Int /*label*/, Int /*boxes*/, Int /*classes*/, test::Random& random) {
  return random.between(80, 250);
}
// Each box is as good as all before it or better, and so is each of its classes.
Int all_rising(Int box, Int label, Int boxes, Int classes, test::Random& /*random*/) {
  return 66 + box * (190 - classes) / boxes + label;
}
Int all_equal(Int /*box*/, Int /*label*/, Int /*boxes*/, Int /*classes*/,
              test::Random& /*random*/) {
  return 200;
}

// Boxes are small and scattered, so that few suppress each other and each is tested against all.
Int box_field(Int field, test::Random& random) { return field < 2 ? random.below(256) : 20; }

template <Scene kScene>
void yolo_scene(Array& table) {
  test::Random random(1);
  const Int boxes = table.size(1);
  fill(table, [&](Int i) {
    const Int field = i / boxes;
    return field < 4 ? box_field(field, random)
                     : kScene(i % boxes, field - 4, boxes, table.size(0) - 4, random);
  });
}

template <Scene kScene>
void ssd_scene(Array& scores) {
  test::Random random(1);
  const Int classes = scores.size(1);
  fill(scores,
       [&](Int i) { return kScene(i / classes, i % classes, scores.size(0), classes, random); });
}

void scatter_anchors(Array& anchors) {
  test::Random random(2);
  fill(anchors, [&](Int i) { return box_field(i % 4, random); });
}

Workload& add_detections(Workload& row) {
  return row.set("max_detections", kResults).output(Type::f32).output(Type::f32).output(kIndex);
}

constexpr auto kOptions = DetectOptions().set_max_detections(kResults);
constexpr auto kCrowdOptions = DetectOptions(kOptions).set_max_candidates(kCrowd);

PLUCK_WORKLOADS(worst_detectors) {
  const Function detect = [](Arguments& a) {
    detect_out(a.ctx, a.in[0], kFractions, YoloFormat::v8, a.out[0], a.out[1], a.out[2], a.out[3],
               kOptions);
  };
  auto& yolo = add_typical("worst_detect", "detect", detect, {4 + 20, kAnchors});
  set_fractions(add_detections(yolo.edit(0, yolo_scene<few_objects>)).output(kIndex));
  yolo.set("format", "v8");
  yolo.neighbour("all_pass").edit(0, yolo_scene<all_pass>);
  yolo.neighbour("rising").edit(0, yolo_scene<all_rising>);
  yolo.neighbour("plateau").edit(0, yolo_scene<all_equal>);

  const Function detect_ssd = [](Arguments& a) {
    detect_ssd_out(
        a.ctx, a.in[0], a.in[1], a.in[2],
        SsdCoding().set_offsets(kFractions).set_class_scores(kFractions).set_anchors(kFractions),
        a.out[0], a.out[1], a.out[2], a.out[3], kOptions);
  };
  auto& ssd = add_typical("worst_detect_ssd", "detect_ssd", detect_ssd, {kAnchors, 4});
  ssd.values(Type::i8, {kAnchors, 20}).edit(1, ssd_scene<few_objects>);
  add_detections(ssd.table(Type::i8, {kAnchors, 4}).edit(2, scatter_anchors)).output(kIndex);
  for (const char* tensor : {"offsets_", "class_scores_", "anchors_"}) set_fractions(ssd, tensor);
  ssd.neighbour("all_pass").edit(1, ssd_scene<all_pass>);
  ssd.neighbour("rising").edit(1, ssd_scene<all_rising>);
  ssd.neighbour("plateau").edit(1, ssd_scene<all_equal>);

  // Without `dropped`, suppression must end at the last result: to go on costs several times more.
  const Function crowd = [](Arguments& a) {
    detect_out(a.ctx, a.in[0], kFractions, YoloFormat::v8, a.out[0], a.out[1], a.out[2], none,
               kCrowdOptions);
  };
  auto& people = add_typical("detect_crowd", "detect", crowd, {4 + 1, kCrowd});
  set_fractions(add_detections(people.edit(0, yolo_scene<all_pass>)).no_output());
  people.set("format", "v8").set("max_candidates", kCrowd).scratch([](Arguments& a) {
    return detect_scratch(a.in[0], kFractions, YoloFormat::v8, kCrowdOptions).best;
  });
}

// The class scores of a raw level, all above the threshold. Its boxes are
// small, so that none suppresses another.
template <Scene kScene>
void raw_scene(Array& level) {
  test::Random random(1);
  const Int channels = level.size(2), classes = channels - kRawBoxChannels;
  fill(level, [&](Int i) -> Int {
    const Int channel = i % channels;
    if (channel < kRawBoxChannels) return channel % 16 == 0 ? 200 : 190 - channel % 16;
    const Int score =
        kScene(i / channels, channel - kRawBoxChannels, level.count() / channels, classes, random);
    return 128 + kRawThreshold + 1 + (score - 66) * 83 / 190;
  });
}

// The most work is a full ranking of which all are decoded: here, since `dropped` is asked for.
PLUCK_WORKLOADS(worst_raw_detector) {
  using Model = RawYolo<192, 20>;
  auto& raw = Model::describe(add("worst_detect_objects", "detect_objects", Model::call));
  raw.edit(2, plant_raw_objects<2>).edit(3, plant_raw_objects<8>).exact_room();
  raw.call.outputs[3] = {true, kIndex};
  raw.calling([](Arguments& a) {
    detect_objects_out(a.ctx, {{a.in[2], kRawLogits}, {a.in[3], kRawLogits}, {a.in[4], kRawLogits}},
                       yolov8_raw_model(20), Model::kGeometry, a.out[0], none, none, a.out[3],
                       DetectObjectsOptions().set_max_detections(kRawResults));
  });
  const auto add_scene = [&](const char* name, void (*scene)(Array&)) {
    raw.neighbour(name).edit(2, scene).edit(3, scene).edit(4, scene);
  };
  add_scene("all_pass", raw_scene<all_pass>);
  add_scene("rising", raw_scene<all_rising>);
  add_scene("plateau", raw_scene<all_equal>);
}

}  // namespace
}  // namespace pluck::bench
