// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/images.h"

#include "kernels/common/tuning.h"

namespace pluck::detail {

void rebuild_with_sides(Shape& shape, std::ptrdiff_t height, std::ptrdiff_t width) {
  const std::ptrdiff_t last[] = {height, width, shape[shape.rank() - 1]};
  ShapeBuilder built;
  built.append(shape.begin(), shape.end() - 3);
  built.append(last, last + 3);
  shape = built.get();
}

Images::Images(const KernelContext& ctx, const TensorView& data, const Tensor& out)
    : data_(data), out_(out) {
  const std::ptrdiff_t width = width_of(data);
  const auto along = [&](int axis) PLUCK_INLINE_LAMBDA {
    return ImageLoop{out.shape()[axis], Access::strides(data)[axis] * width,
                     Access::strides(out)[axis] * width};
  };
  const int rank = data.rank();
  rows = along(rank - 3), columns = along(rank - 2), channels = along(rank - 1);
  row_count_ = out.count() / (columns.size * channels.size);

  std::ptrdiff_t group = 0;
  if (kSuperscalar && columns.is_packed(width)) {
    // The largest power of two that divides the channels, and whose planes stay cached together.
    const std::ptrdiff_t most = tuning::kPlaneGroupBytes / (data_height() * data_width() * width);
    for (group = 1; 2 * group <= most && channels.size % (2 * group) == 0;) group *= 2;
    if (channels.size <= most) group = channels.size;
  } else if (ctx.executor() != nullptr && row_count_ < tuning::kFewImageRows &&
             channels.size % tuning::kChannelGroup == 0) {
    group = tuning::kChannelGroup;
  }
  if (group != 0) {
    groups_ = channels.size / group;
    row_count_ *= groups_;
    channels.size = group;
  }
  if (channels.size == 1) channels.from_step = channels.to_step = width;
}

ImageRows Images::find(std::ptrdiff_t begin, std::ptrdiff_t end) const {
  const std::ptrdiff_t first = begin % rows.size;
  ImageRows found{bytes_of(data_), bytes_of(out_), first,
                  first + lesser(end - begin, rows.size - first)};
  std::ptrdiff_t image = begin / rows.size;
  if (image == 0) return found;
  const auto move = [&](int axis, std::ptrdiff_t position) {
    found.from += position * step_of(data_, axis);
    found.to += position * step_of(out_, axis);
  };
  move(data_.rank() - 1, image % groups_ * channels.size);
  image /= groups_;
  for (int axis = data_.rank() - 4; image != 0; image /= data_.shape()[axis--]) {
    move(axis, image % data_.shape()[axis]);
  }
  return found;
}

}  // namespace pluck::detail
