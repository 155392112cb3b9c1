// SPDX-License-Identifier: Apache-2.0
/// @file
/// Post-processing kernels, or decoders, which turn a model's raw output into an answer.
///
/// They follow the same rules as the other kernels (see `<pluck/pluck.h>`), and also these:
///
/// - Scores are i8, u8, i16, f16, bf16 or f32, and a tensor has at most INT32_MAX of them. The same
///   holds for boxes, offsets and anchors. f16 and bf16 give the same results as the same values in
///   f32.
/// - Leading axes of size 1, such as a batch axis, are ignored. The exception is `segment_out`,
///   which accepts any shape and keeps its axes.
/// - Scores are ranked by their stored values, and ties go to the lowest index. Only the scores
///   that are kept are dequantized.
/// - A score passes a threshold if the f32 value that would be reported for it is greater than the
///   threshold. NaN never passes.
/// - Results are ordered best first. A decoder sets the shapes of its outputs to the n results that
///   it finds, so `scores.count()` is the number of results. The output buffers need capacity only
///   for those.
/// - Output scores and probabilities are f32. Labels, positions and counts may have any integer
///   dtype that can hold the largest value that the input shapes allow.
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
