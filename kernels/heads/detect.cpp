#include <pluck/heads/detect.h>

#include "kernels/elementwise/quantization_check.h"
#include "kernels/heads/candidates.h"
#include "kernels/heads/findings.h"
#include "kernels/heads/image_map.h"
#include "kernels/heads/ranking.h"
#include "kernels/sorting/loops/suppression.h"

namespace pluck {
namespace detail {
namespace {

using Corners = float[4];

void set_corners(float x, float y, float width, float height, Corners& corners) {
  const float half_width = rounded(width / 2);
  const float half_height = rounded(height / 2);
  corners[0] = x - half_width;
  corners[1] = y - half_height;
  corners[2] = x + half_width;
  corners[3] = y + half_height;
}

struct Yolo {
  static constexpr const char* kName = "detect";

  bool plan(Call& call, ClassScores& scores) const {
    Scores& table = scores.table;
    if (!table.read(call, predictions, 2, "predictions") ||
        !table.quantized_by(call, quantization)) {
      return false;
    }
    if (format > YoloFormat::v5) {
      return call.fail(Error::invalid_argument, "format", static_cast<std::ptrdiff_t>(format));
    }
    if (format == YoloFormat::v8) std::swap(table.axis[0], table.axis[1]);
    scores.has_objectness = format == YoloFormat::v5;
    ScoreAxis& fields = table.axis[1];
    const int field_axis = predictions.rank() - (format == YoloFormat::v8 ? 2 : 1);
    if (!call.size_at_least(fields.size, leading() + 1, "predictions", field_axis)) return false;
    fields.size -= leading();
    if (table.first != nullptr) table.first += leading() * fields.step;  // Queries have no data.
    return true;
  }

  // The fields before the first class.
  std::ptrdiff_t leading() const { return format == YoloFormat::v5 ? 5 : 4; }

  void decode(const ClassScores& scores, std::ptrdiff_t box, Corners& corners) const {
    for (int i = 0; i < 4; ++i) corners[i] = scores.table.value(scores.at(box, i - leading()));
    set_corners(corners[0], corners[1], corners[2], corners[3], corners);
  }

  const TensorView& predictions;
  Quantization quantization;
  YoloFormat format;
};

struct Ssd {
  static constexpr const char* kName = "detect_ssd";

  PLUCK_NOINLINE bool plan(Call& call, ClassScores& scores) const {
    Scores boxes;
    Scores& table = scores.table;
    if (!boxes.read(call, offsets, 2, "offsets") ||
        !boxes.quantized_by(call, coding.offsets, "offsets_scale", "offsets_zero_point") ||
        !call.same_size(boxes.axis[1].size, 4, "offsets", offsets.rank() - 1)) {
      return false;
    }
    const std::ptrdiff_t count = boxes.axis[0].size;
    return table.read(call, class_scores, 2, "class_scores") &&
           table.quantized_by(call, coding.class_scores, "class_scores_scale",
                              "class_scores_zero_point") &&
           call.same_size(table.axis[0].size, count, "class_scores", class_scores.rank() - 2) &&
           call.size_at_least(table.axis[1].size, 1, "class_scores", class_scores.rank() - 1) &&
           boxes.read(call, anchors, 2, "anchors") &&
           boxes.quantized_by(call, coding.anchors, "anchors_scale", "anchors_zero_point") &&
           call.same_size(boxes.axis[0].size, count, "anchors", anchors.rank() - 2) &&
           call.same_size(boxes.axis[1].size, 4, "anchors", anchors.rank() - 1) &&
           check_scale(call, coding.center_scale, "center_scale") &&
           check_scale(call, coding.size_scale, "size_scale");
  }

  static void read_row(const TensorView& view, Quantization quantization, std::ptrdiff_t box,
                       Corners& row) {
    const Byte* const first = bytes_of(view) + box * step_of(view, view.rank() - 2);
    for (int i = 0; i < 4; ++i) {
      row[i] = dequantized(real_at(first + i * step_of(view, view.rank() - 1), view.dtype()),
                           view.dtype(), quantization);
    }
  }

  PLUCK_NOINLINE void decode(const ClassScores& /*scores*/, std::ptrdiff_t box,
                             Corners& corners) const {
    Corners offset;
    Corners anchor;
    read_row(offsets, coding.offsets, box, offset);
    read_row(anchors, coding.anchors, box, anchor);
    set_corners(rounded(offset[1] / coding.center_scale * anchor[3]) + anchor[1],
                rounded(offset[0] / coding.center_scale * anchor[2]) + anchor[0],
                exponential(offset[3] / coding.size_scale) * anchor[3],
                exponential(offset[2] / coding.size_scale) * anchor[2], corners);
  }

  const TensorView& offsets;
  const TensorView& class_scores;
  const TensorView& anchors;
  const SsdCoding& coding;
};

template <class Model>
class Detector {
 public:
  Detector(const Model& model, const DetectOptions& options) : model_(model), options_(options) {}

  Error run(KernelContext& ctx, const Findings& out) {
    CallScope scope(ctx, Model::kName);
    ScratchArena granted;
    if (!prepare(scope, out, granted)) return scope.finish();
    Ranking ranking(granted, ranked());
    const std::ptrdiff_t found = limits_.candidates != 0
                                     ? find_candidates(ctx.isa(), scores_, options_.score_threshold,
                                                       options_.multi_label, ranking.best)
                                     : 0;
    const std::ptrdiff_t examined = lesser(found, options_.max_candidates);
    const std::ptrdiff_t kept = suppress(ctx.isa(), ranking, examined, granted);
    const std::ptrdiff_t count = lesser(kept, limits_.results);
    if (accept(scope, out, count, (found - examined) + (kept - count))) write(ranking, out);
    return scope.finish();
  }

  std::array<Shape, 4> shapes() {
    Query query;
    plan(query.call());
    return limits_.shapes(query);
  }

  ScratchSize scratch() {
    Query query;
    plan(query.call());
    return query.answer(limits_.scratch());
  }

 private:
  std::ptrdiff_t ranked() const {
    return greater<std::ptrdiff_t>(lesser(limits_.candidates, options_.max_candidates), 1);
  }

  bool plan(Call& call) {
    const std::ptrdiff_t most = options_.max_detections.value_or(PTRDIFF_MAX);
    if (!model_.plan(call, scores_) ||
        !check_threshold(call, options_.score_threshold, "score_threshold") ||
        !check_threshold(call, options_.iou_threshold, "iou_threshold") ||
        !check_count(call, options_.max_candidates, 0, "max_candidates") ||
        !check_count(call, most, 0, "max_detections") || !check_image_options(call, options_)) {
      return false;
    }
    scores_.table.logits = options_.logits;
    const std::ptrdiff_t classes = scores_.table.axis[1].size;
    const std::ptrdiff_t candidates =
        scores_.table.axis[0].size * (options_.multi_label ? classes : 1);
    limits_ = {lesser(candidates, lesser(options_.max_candidates, most)), candidates, classes, 4};
    limits_.scratch_bytes =
        Ranking::layout(ranked()).add(ranked(), 4 * Suppressor::kWordsPerBox).bytes();
    return true;
  }

  // The checks before and after the search each have a `Call`, so that the search has the stack.
  // The second plans again, to know the inputs that its outputs must not overlap.
  PLUCK_NOINLINE bool prepare(const CallScope& scope, const Findings& out, ScratchArena& granted) {
    Call call(scope);
    return plan(call) && call.output_dtype(out.places, exactly(Dtype::f32), "boxes") &&
           out.prepare(call, limits_, granted);
  }

  PLUCK_NOINLINE bool accept(const CallScope& scope, const Findings& out, std::ptrdiff_t count,
                             std::ptrdiff_t dropped) {
    Call call(scope);
    return model_.plan(call, scores_) && out.accept(call, limits_, count, dropped, "boxes");
  }

  // Leaves the positions of the boxes that stay at the front of the ranking, and counts them.
  PLUCK_NOINLINE std::ptrdiff_t suppress(Isa isa, Ranking& ranking, std::ptrdiff_t count,
                                         ScratchArena& granted) const {
    ranking.best.sort();
    Suppressor kept(isa, take<std::uint32_t>(granted, ranked() * Suppressor::kWordsPerBox),
                    ranked(), keys_above(Dtype::f32, options_.iou_threshold));
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      const std::ptrdiff_t position = ranking.position(i);
      Corners corners;
      model_.decode(scores_, position / limits_.classes, corners);
      const auto label =
          static_cast<std::uint32_t>(options_.class_agnostic ? 0 : position % limits_.classes);
      if (kept.admit(corners, label)) {
        store(ranking.positions + kept.size() - 1, static_cast<std::int32_t>(position));
      }
    }
    return kept.size();
  }

  PLUCK_NOINLINE void write(const Ranking& ranking, const Findings& out) const {
    const ImageMap to_image(options_);
    for (std::ptrdiff_t i = 0; i < out.scores.count(); ++i) {
      const std::ptrdiff_t box = ranking.position(i) / limits_.classes;
      const std::ptrdiff_t label = ranking.position(i) % limits_.classes;
      Corners corners;
      model_.decode(scores_, box, corners);
      for (int which = 0; which < 4; ++which) {
        store(place_of(out.places, i, which), to_image(corners[which], which));
      }
      out.write(i, scores_.score(box, label), label);
    }
  }

  const Model model_;
  const DetectOptions& options_;
  ClassScores scores_;
  FindingLimits limits_;
};

}  // namespace
}  // namespace detail

using namespace detail;

Error detect_out(KernelContext& ctx, const TensorView& predictions, Quantization quantization,
                 YoloFormat format, Output boxes, Output scores, Output classes,
                 OptionalOutput dropped, const DetectOptions& options) {
  return Detector<Yolo>({predictions, quantization, format}, options)
      .run(ctx, {*boxes, *scores, *classes, dropped.get()});
}

std::array<Shape, 4> detect_shape(const TensorView& predictions, Quantization quantization,
                                  YoloFormat format, const DetectOptions& options) {
  return Detector<Yolo>({predictions, quantization, format}, options).shapes();
}

ScratchSize detect_scratch(const TensorView& predictions, Quantization quantization,
                           YoloFormat format, const DetectOptions& options) {
  return Detector<Yolo>({predictions, quantization, format}, options).scratch();
}

Error detect_ssd_out(KernelContext& ctx, const TensorView& offsets, const TensorView& class_scores,
                     const TensorView& anchors, const SsdCoding& coding, Output boxes,
                     Output scores, Output classes, OptionalOutput dropped,
                     const DetectOptions& options) {
  return Detector<Ssd>({offsets, class_scores, anchors, coding}, options)
      .run(ctx, {*boxes, *scores, *classes, dropped.get()});
}

std::array<Shape, 4> detect_ssd_shape(const TensorView& offsets, const TensorView& class_scores,
                                      const TensorView& anchors, const SsdCoding& coding,
                                      const DetectOptions& options) {
  return Detector<Ssd>({offsets, class_scores, anchors, coding}, options).shapes();
}

ScratchSize detect_ssd_scratch(const TensorView& offsets, const TensorView& class_scores,
                               const TensorView& anchors, const SsdCoding& coding,
                               const DetectOptions& options) {
  return Detector<Ssd>({offsets, class_scores, anchors, coding}, options).scratch();
}

}  // namespace pluck
