// SPDX-License-Identifier: Apache-2.0
// The decoders of detectors, pose, segmentation and token models.
#include "tests/bench/scale/scale.h"
#include "tests/kernels/heads/detection/raw_yolo.h"

namespace pluck::bench {
namespace {

constexpr Quantization kScores = kQuantized<int8_t>;
constexpr ImageGeometry kNoGeometry;
constexpr DetectorModel kDecodedModel;
constexpr auto kFewResults = DetectObjectsOptions().set_max_detections(kRawResults);
constexpr PoseOptions kPoseOptions;

// These must be a row's first integer attributes.
void set_sides(Workload& row, Int side) {
  row.set("frame_width", side).set("frame_height", side);
  row.set("model_width", side).set("model_height", side).set("fit", "stretch");
}

DetectorModel raw_model(const Arguments& a) { return yolov8_raw_model(a.number[4]); }

void detect_raw(Arguments& a) {
  detect_objects_out(a.ctx, {{a.in[2], kRawLogits}, {a.in[3], kRawLogits}, {a.in[4], kRawLogits}},
                     kept<raw_model>(a), kept<geometry_of>(a), a.out[0], none, none, none,
                     kFewResults);
}

// YOLOv8's raw outputs with the same six objects, at 192 x 192 and at 608 x 608.
void raw_outputs(Workload& row, Sizes& n) {
  const Int side = n("anchors", 192, 608), classes = n("classes", 20);
  set_sides(row, side);
  row.set("num_classes", classes).set("box_coding", "dfl").set("logits", 1).set("clip", 1);
  add_raw_quantizations(row.set("max_detections", kRawResults), 3);
  for (const Int stride : {8, 16, 32}) {
    row.values(Type::i8, {side / stride, side / stride, kRawBoxChannels + classes});
    row.edit(row.inputs.size() - 1, stride == 16 ? plant_raw_objects<6> : make_background);
  }
  row.output(Type::f32).no_output().no_output().no_output();
}

// Decoded boxes of one class that all pass the threshold, and are too small to overlap.
void scatter_boxes(Array& table) {
  test::Random random(1);
  for (Int box = 0; box < table.size(0); ++box) {
    const Int fields[] = {box % 40 * 2, box / 40 * 2, 1, 1, random.between(1, 3)};
    for (Int i = 0; i < 5; ++i) table.set_integer(5 * box + i, kRawLogits.zero_point + fields[i]);
  }
}

void detect_crowd(Arguments& a) {
  detect_objects_out(
      a.ctx, {{a.in[2], kRawLogits}}, kDecodedModel, kNoGeometry, a.out[0], none, none, none,
      DetectObjectsOptions().set_max_candidates(a.number[0]).set_max_detections(a.number[1]));
}

template <bool kKeepsAll>
void crowd(Workload& row, Sizes& n) {
  const Int boxes = n("candidates", 100);
  add_raw_quantizations(row, 1).values(Type::i8, {boxes, 5}).edit(2, scatter_boxes);
  row.set("max_candidates", boxes).set("max_detections", kKeepsAll ? boxes : kRawResults);
  row.output(Type::f32).no_output().no_output().no_output();
}

constexpr Int kMaskAnchors = 84;
constexpr int kMaskInput = 24;

// Each box covers a quarter of the model's input.
void center_boxes(Array& table) {
  for (Int i = 0; i < 4 * table.size(0); ++i) {
    table.set_integer(i / 4 * table.size(1) + i % 4, kRawLogits.zero_point + 38);
  }
}

DetectorModel mask_model(const Arguments& a) {
  return DetectorModel().set_num_coefficients(a.number[4]);
}

void masks(Arguments& a) {
  instance_masks_out(a.ctx, a.in[0], a.in[1], {{a.in[4], kRawLogits}}, kScores, kept<mask_model>(a),
                     kept<geometry_of>(a), a.out[0]);
}

void prototypes(Workload& row, Sizes& n) {
  const Int count = n("masks", 3), depth = n("coefficients", 32);
  set_sides(row, kMaskInput);
  row.set("num_coefficients", depth).indices({count}, kMaskAnchors);
  row.values(Type::i8, {depth, n("cells", 32, 80), n("cells", 32, 128)});
  add_raw_quantizations(row, 1).table(Type::i8, {kMaskAnchors, 5 + depth}).edit(4, center_boxes);
  set_quantization(row.output(Type::u8), kScores);
}

PLUCK_WORKLOADS(scaled_detectors) {
  add_scaled("detect_objects:yolov8_raw", "detect_objects", detect_raw, raw_outputs);
  add_scaled("detect_objects:crowd_keeping_20", "detect_objects", detect_crowd, crowd<false>);
  add_scaled("detect_objects:crowd_keeping_all", "detect_objects", detect_crowd, crowd<true>);
  add_scaled("instance_masks:i8", "instance_masks", masks, prototypes);
}

// Adds an input with `channels` channels for each keypoint. 0 asks for a single channel.
void add_maps(Workload& row, Sizes& n, Int channels, const char* prefix) {
  const Ints shape = {n("cells", 24, 80), n("cells", 24, 72), channels * n("keypoints", 17)};
  row.values(Type::i8, channels != 0 ? shape : Ints{shape[0], shape[1], 1});
  set_quantization(row, kScores, prefix);
}

PLUCK_WORKLOADS(scaled_pose) {
  const Function pose = [](Arguments& a) {
    pose_out(a.ctx, a.in[0], a.in[1], kScores, kScores, kNoGeometry, a.out[0], a.out[1],
             kPoseOptions);
  };
  add_scaled("pose:i8", "pose", pose, [](Workload& row, Sizes& n) {
    add_maps(row, n, 1, "");
    add_maps(row, n, 2, "offsets_");
    row.output(Type::f32).output(Type::f32);
  });

  const Function movenet = [](Arguments& a) {
    movenet_out(a.ctx, a.in[0], a.in[1], a.in[2], a.in[3], kScores, kScores, kScores, kScores,
                kNoGeometry, a.out[0], a.out[1]);
  };
  add_scaled("movenet:i8", "movenet", movenet, [](Workload& row, Sizes& n) {
    add_maps(row, n, 0, "center_");
    add_maps(row, n, 1, "");
    add_maps(row, n, 2, "regressions_");
    add_maps(row, n, 2, "offsets_");
    row.output(Type::f32).output(Type::f32).no_output().no_output();
  });
}

PLUCK_WORKLOADS(scaled_labels) {
  const Function segment = [](Arguments& a) {
    segment_resized_out(a.ctx, a.in[0], a.number[0], a.number[1], a.out[0]);
  };
  add_scaled("segment_resized:i8", "segment_resized", segment, [](Workload& row, Sizes& n) {
    const Ints shape = {n("rows", 12), n("columns", 12), n("classes", 21)};
    row.values(Type::i8, shape).set("height", 4 * shape[0]).set("width", 4 * shape[1]);
    row.output(Type::u8).no_output();
  });

  const Function confidence = [](Arguments& a) {
    ctc_confidence_out(a.ctx, a.in[0], a.in[1], kScores, a.out[0]);
  };
  add_scaled("ctc_confidence:i8", "ctc_confidence", confidence, [](Workload& row, Sizes& n) {
    const Int frames = n("frames", 90);
    row.table(Type::i8, {frames, n("tokens", 32)}).indices({frames / 3}, frames);
    set_quantization(row.output(Type::f32), kScores);
  });

  const Function sample = [](Arguments& a) {
    sample_penalized_out(a.ctx, a.in[0], a.in[1], kScores, 0.37F, {1.25F, 0.5F, 0.25F}, a.out[0],
                         none, SampleOptions().set_top_k(a.number[0]));
  };
  add_scaled("sample_penalized:i8", "sample_penalized", sample, [](Workload& row, Sizes& n) {
    const Int tokens = n("tokens", 8000);
    row.values(Type::i8, {tokens}).indices({n("history", 64)}, tokens).set("top_k", n("top_k", 40));
    row.set("repetition_penalty", "1.25").set("frequency_penalty", "0.5");
    row.set("presence_penalty", "0.25").set("random", "0.37").output(kIndex).no_output();
    set_quantization(row, kScores);
  });
}

}  // namespace
}  // namespace pluck::bench
