// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/detection/table_head.h"

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/spatial/camera/coordinate_map.h"

namespace pluck::detail {
namespace {

bool check_image_options(Call& call, const DetectOptions& options) {
  if (!check_enum(call, options.fit, ImageFit::center_crop, "fit")) return false;
  return (options.model_width | options.model_height | options.image_width |
          options.image_height) == 0 ||
         (check_image_side(call, options.model_width, "model_width") &&
          check_image_side(call, options.model_height, "model_height") &&
          check_image_side(call, options.image_width, "image_width") &&
          check_image_side(call, options.image_height, "image_height"));
}

}  // namespace

bool TableHead::plan_table(Call& call, Name name, int axis, std::ptrdiff_t leading) {
  const std::ptrdiff_t most = options_.max_detections.value_or(PTRDIFF_MAX);
  if (!check_not_nan(call, options_.score_threshold, "score_threshold") ||
      !check_not_nan(call, options_.iou_threshold, "iou_threshold") ||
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
  group_mask_ = options_.class_agnostic ? 0 : UINT32_MAX;
  limits.set(scores.boxes() * (options_.multi_label ? classes : 1), classes,
             options_.max_candidates, most);
  return true;
}

void TableHead::map_to_image(const Tensor& boxes) const {
  const CoordinateMap map(ImageGeometry()
                              .set_frame_size(options_.image_width, options_.image_height)
                              .set_model_size(options_.model_width, options_.model_height)
                              .set_fit(options_.fit),
                          options_.normalized);
  const std::ptrdiff_t step = step_of(boxes, 1);
  for (std::ptrdiff_t i = 0; i < boxes.shape()[0]; ++i) {
    const Byte* const row = bytes_of(boxes) + i * step_of(boxes, 0);
    const ImageBox box = map.clipped(
        map.to_frame(ImageBox{load<float>(row), load<float>(row + step),
                              load<float>(row + 2 * step), load<float>(row + 3 * step)}));
    write_row(boxes, i, box.x1, box.y1, box.x2, box.y2);
  }
}

}  // namespace pluck::detail
