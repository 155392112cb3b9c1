#include "kernels/heads/detection/detector.h"

#include "kernels/heads/attributes.h"

namespace pluck::detail {

bool Detector::plan(Call& call, Name name, int axis, std::ptrdiff_t leading) {
  const std::ptrdiff_t most = options_.max_detections.value_or(PTRDIFF_MAX);
  if (!check_threshold(call, options_.score_threshold, "score_threshold") ||
      !check_threshold(call, options_.iou_threshold, "iou_threshold") ||
      !check_at_least(call, options_.max_candidates, 1, "max_candidates") ||
      !check_at_least(call, most, 0, "max_detections") ||
      !check_at_least(call, options_.num_classes, 0, "num_classes") ||
      !check_image_options(call, options_)) {
    return false;
  }
  const std::ptrdiff_t classes = scores.classes();
  const std::ptrdiff_t stated = lesser(options_.num_classes, PTRDIFF_MAX - leading);
  if (stated != 0 ? !call.same_size(leading + classes, leading + stated, name, axis)
                  : !call.size_at_least(leading + classes, leading + 1, name, axis)) {
    return false;
  }
  scores.logits = options_.logits;
  const std::ptrdiff_t candidates = scores.boxes() * (options_.multi_label ? classes : 1);
  ranked_ = lesser(candidates, options_.max_candidates);
  limits = {lesser(ranked_, most), candidates, classes, 4,
            Ranking::layout(ranked_).add(ranked_, 4 * Suppressor::kWordsPerBox)};
  return true;
}

}  // namespace pluck::detail
