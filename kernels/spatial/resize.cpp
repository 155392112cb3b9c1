// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/checks/attribute_checks.h"
#include "kernels/spatial/resize_filters.h"

namespace pluck {
namespace detail {
namespace {

bool plan(Call& call, const TensorView& data, std::ptrdiff_t height, std::ptrdiff_t width,
          const ResizeOptions& options, Shape& shape) {
  const int rank = data.rank();
  if (!check_images(call, data, options.filter == ResizeFilter::bilinear ? kPixels : kData) ||
      !call.size_at_least(data.shape()[rank - 3], 1, "data", rank - 3) ||
      !call.size_at_least(data.shape()[rank - 2], 1, "data", rank - 2)) {
    return false;
  }
  if (!check_at_least(call, height, 0, "height") || !check_at_least(call, width, 0, "width") ||
      !check_enum(call, options.filter, ResizeFilter::nearest, "filter")) {
    return false;
  }
  if (options.half_pixel && options.align_corners)
    return call.fail(Error::invalid_argument, "align_corners", 1);

  shape = data.shape();
  set_sides(shape, height, width);
  return true;
}

}  // namespace
}  // namespace detail

using namespace detail;

Error resize_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t height,
                 std::ptrdiff_t width, Output out, const ResizeOptions& options) {
  Call call(ctx, "resize");
  Shape shape = Access::uncleared_shape();
  if (plan(call, data, height, width, options, shape) &&
      call.output(*out, shape, exactly(data.dtype()), "out")) {
    set_shape(*out, shape);
    if (shape.count() != 0) {
      const Images images(ctx, data, *out);
      options.filter == ResizeFilter::nearest ? resize_nearest(ctx, images, options)
                                              : resize_bilinear(ctx, images, options);
    }
  }
  return call.finish();
}

Shape resize_shape(const TensorView& data, std::ptrdiff_t height, std::ptrdiff_t width,
                   const ResizeOptions& options) {
  Query query;
  Shape shape = Access::uncleared_shape();
  plan(query.call(), data, height, width, options, shape);
  return query.answer(shape);
}

ScratchSize resize_scratch(const TensorView& data, std::ptrdiff_t height, std::ptrdiff_t width,
                           const ResizeOptions& options) {
  return no_scratch(resize_shape(data, height, width, options));
}

}  // namespace pluck
