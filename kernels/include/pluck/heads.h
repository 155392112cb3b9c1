// Heads: from a model's raw output to the answer. They keep the contract of the kernels (see
// <pluck/pluck.h>), and share these rules:
//
// - Scores are i8, u8, i16, f16, bf16 or f32, and at most INT32_MAX of them; so are boxes, offsets
//   and anchors. f16 and bf16 give the results of the same values as f32.
// - Leading axes of size 1, such as a batch, are ignored. (`segment_out` takes any shape, and keeps
//   its axes.)
// - Scores are ranked as they are stored, and ties go to the lowest index. Only those that are kept
//   are dequantized.
// - A score passes a threshold if the f32 that would be reported for it is greater. A NaN never is.
// - Results come best first. A head shapes its outputs to the n results that it finds, so
//   `scores.count()` is their number, and needs room only for those.
// - Scores and probabilities go to f32; labels, positions and counts to any integer dtype that can
//   hold the largest that these shapes could give.
#pragma once

#include <pluck/heads/classify.h>
#include <pluck/heads/ctc.h>
#include <pluck/heads/detect.h>
#include <pluck/heads/detect_objects.h>
#include <pluck/heads/detector_models.h>
#include <pluck/heads/heatmap.h>
#include <pluck/heads/pose.h>
#include <pluck/heads/sample.h>
#include <pluck/heads/segment.h>
