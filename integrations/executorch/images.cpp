// SPDX-License-Identifier: Apache-2.0
// The operators that pool or resize images. ATen's are [N,] C, H, W, and pluck's [N,] H, W, C.
#include <pluck/executorch_arithmetic.h>

#include <cmath>

#include "integrations/executorch/operator_call.h"

namespace pluck::et::native {
namespace {

template <class View>
View channels_last(const View& images) {
  return images.permute(images.rank() == 3 ? IntList(1, 2, 0) : IntList(0, 2, 3, 1));
}

// pluck takes i8 images as quantized, and rounds them otherwise than ATen does.
TensorView float_images(OperatorCall& call, const EtTensor& self) {
  const TensorView images = channels_last(call.view(self));
  call.serves(is_floating(images.dtype()), "dtype");
  return images;
}

// Resizes `out` for pluck's result of `shape`, and views it in that order.
Tensor result_images(OperatorCall& call, EtTensor& out, const Shape& shape) {
  if (!shape.ok()) return call.view(out);
  return channels_last(call.result(out, shape.rank() == 3
                                            ? Shape(shape[2], shape[0], shape[1])
                                            : Shape(shape[0], shape[3], shape[1], shape[2])));
}

// An attribute for H and W, which may be given once for both.
IntList pair_of(OperatorCall& call, EtInts list, std::int64_t least, const char* name) {
  const auto is_valid = [least](std::int64_t entry) {
    return entry >= least && entry <= INT32_MAX;
  };
  const bool ok =
      (list.size() == 1 || list.size() == 2) && is_valid(list.front()) && is_valid(list.back());
  call.require(ok, Error::invalid_argument, name);
  return ok ? IntList(list.front(), list.back()) : IntList(least, least);
}

struct Windows {
  Windows(OperatorCall& call, const TensorView& images, EtInts kernel_size, EtInts strides,
          EtInts padding, bool ceil_mode)
      : size(pair_of(call, kernel_size, 1, "kernel_size")),
        stride(strides.empty() ? size : pair_of(call, strides, 1, "stride")) {
    options.before = options.after = pair_of(call, padding, 0, "padding");
    for (int i = 0; i < 2; ++i) {
      const std::int64_t pad = options.before[i];
      call.require(pad <= size[i] / 2, Error::invalid_argument, "padding", pad, size[i] / 2);
      // `ceil_mode` adds a window that overhangs the padding, unless it starts there.
      const std::int64_t end = pad + images.size(i - 3);
      const std::int64_t reach = end + pad - size[i];
      const std::int64_t last_start = (reach + stride[i] - 1) / stride[i] * stride[i];
      if (ceil_mode && reach > -stride[i] && last_start < end) {
        options.after[i] += last_start - reach;
      }
    }
  }

  IntList size;
  IntList stride;
  PoolOptions options;
};

void average(OperatorCall& call, const TensorView& images, const IntList& size,
             const IntList& stride, const PoolOptions& options, EtTensor& out) {
  call.offer_scratch(average_pool_scratch(images, size, stride, options));
  average_pool_out(call.ctx(), images, size, stride,
                   result_images(call, out, average_pool_shape(images, size, stride, options)),
                   options);
}

// The positions [begin, end) that a window covers along H or W.
struct Extent {
  Extent(const Windows& windows, int axis, std::ptrdiff_t window, std::ptrdiff_t length) {
    const std::int64_t start = window * windows.stride[axis] - windows.options.before[axis];
    begin = static_cast<std::ptrdiff_t>(std::max<std::int64_t>(start, 0));
    end = static_cast<std::ptrdiff_t>(std::min<std::int64_t>(start + windows.size[axis], length));
  }

  std::ptrdiff_t begin;
  std::ptrdiff_t end;
};

// One channel of one image.
struct Plane {
  // The row-major position of a window's maximum: as in PyTorch, the first, or the last NaN.
  std::ptrdiff_t find(float maximum, const Extent& rows, const Extent& columns) const {
    std::ptrdiff_t found = rows.begin * width + columns.begin;
    if (std::isnan(maximum)) {
      for (std::ptrdiff_t y = rows.begin; y < rows.end; ++y) {
        for (std::ptrdiff_t x = columns.begin; x < columns.end; ++x) {
          if (std::isnan(at(y, x))) found = y * width + x;
        }
      }
      return found;
    }
    // Backwards and without an early exit, which would be mispredicted.
    for (std::ptrdiff_t y = rows.end - 1; y >= rows.begin; --y) {
      for (std::ptrdiff_t x = columns.end - 1; x >= columns.begin; --x) {
        found = at(y, x) >= maximum ? y * width + x : found;
      }
    }
    return found;
  }

  float at(std::ptrdiff_t y, std::ptrdiff_t x) const { return data[y * y_stride + x * x_stride]; }

  const float* data;
  std::ptrdiff_t width;
  std::ptrdiff_t y_stride;
  std::ptrdiff_t x_stride;
};

// ATen always returns the maxima's positions, which pluck's pooling does not give.
void locate_maxima(const TensorView& images, const Windows& windows, const TensorView& maxima,
                   const Tensor& positions) {
  // An axis that a view lacks has stride 0, so these serve with and without a batch.
  const auto offset = [](const TensorView& view, std::ptrdiff_t image, std::ptrdiff_t y,
                         std::ptrdiff_t channel) {
    return image * view.stride(-4) + y * view.stride(-3) + channel * view.stride(-1);
  };
  const std::ptrdiff_t channels = images.size(-1);
  const std::ptrdiff_t planes = (images.rank() == 4 ? images.size(0) : 1) * channels;
  const std::ptrdiff_t width = maxima.size(-2);
  const std::ptrdiff_t maxima_step = maxima.stride(-2);
  const std::ptrdiff_t positions_step = positions.stride(-2);
  for (std::ptrdiff_t number = 0; number < planes; ++number) {
    const std::ptrdiff_t image = number / channels;
    const std::ptrdiff_t channel = number % channels;
    const Plane plane = {images.data_as<float>() + offset(images, image, 0, channel),
                         images.size(-2), images.stride(-3), images.stride(-2)};
    for (std::ptrdiff_t y = 0; y < maxima.size(-3); ++y) {
      const Extent rows(windows, 0, y, images.size(-3));
      const float* const from = maxima.data_as<float>() + offset(maxima, image, y, channel);
      std::int64_t* const to =
          positions.data_as<std::int64_t>() + offset(positions, image, y, channel);
      for (std::ptrdiff_t x = 0; x < width; ++x) {
        to[x * positions_step] =
            plane.find(from[x * maxima_step], rows, Extent(windows, 1, x, plane.width));
      }
    }
  }
}

// The size along H or W. pluck places pixels by the ratio of the sizes, so that must be the scale.
std::ptrdiff_t scaled_size(OperatorCall& call, std::ptrdiff_t size, double scale) {
  const double scaled = static_cast<double>(size) * scale;
  const std::int32_t whole =
      scaled >= 1 && scaled <= INT32_MAX ? static_cast<std::int32_t>(scaled) : 1;
  call.serves(whole == scaled, "scale_factors");
  return whole;
}

void upsample(OperatorCall& call, const TensorView& images, std::optional<EtInts> sizes,
              std::optional<EtReals> scales, const ResizeOptions& options, EtTensor& out) {
  call.require(images.rank() == 4, Error::shape_mismatch, "input", images.rank(), 4);
  if (!call.require(sizes ? !scales && sizes->size() == 2 : scales && scales->size() == 2,
                    Error::invalid_argument, "output_size")) {
    return;
  }
  const auto size_along = [&](std::size_t i) {
    return sizes ? saturate<std::ptrdiff_t>((*sizes)[i])
                 : scaled_size(call, images.shape()[static_cast<int>(i) + 1], (*scales)[i]);
  };
  const std::ptrdiff_t height = size_along(0);
  const std::ptrdiff_t width = size_along(1);
  call.require(height > 0 && width > 0, Error::invalid_argument, "output_size");
  resize_out(call.ctx(), images, height, width,
             result_images(call, out, resize_shape(images, height, width, options)), options);
}

}  // namespace

EtTensor& avg_pool2d_out(EtContext& context, const EtTensor& self, EtInts kernel_size,
                         EtInts stride, EtInts padding, bool ceil_mode, bool count_include_pad,
                         std::optional<std::int64_t> divisor_override, EtTensor& out) {
  OperatorCall call(context, "avg_pool2d");
  const TensorView images = float_images(call, self);
  const Windows windows(call, images, kernel_size, stride, padding, ceil_mode);
  call.serves(!count_include_pad || windows.options.before == IntList(0, 0), "count_include_pad");
  call.serves(!divisor_override, "divisor_override");
  average(call, images, windows.size, windows.stride, windows.options, out);
  return out;
}

EtTensor& adaptive_avg_pool2d_out(EtContext& context, const EtTensor& self, EtInts output_size,
                                  EtTensor& out) {
  OperatorCall call(context, "_adaptive_avg_pool2d");
  const TensorView images = float_images(call, self);
  call.require(output_size.size() == 2, Error::invalid_argument, "output_size");
  const IntList counts = pair_of(call, output_size, 1, "output_size");
  call.serves(images.size(-3) % counts[0] == 0 && images.size(-2) % counts[1] == 0, "output_size");
  const IntList size = {images.size(-3) / counts[0], images.size(-2) / counts[1]};
  average(call, images, size, size, {}, out);
  return out;
}

EtPair max_pool2d_with_indices_out(EtContext& context, const EtTensor& self, EtInts kernel_size,
                                   EtInts stride, EtInts padding, EtInts dilation, bool ceil_mode,
                                   EtTensor& out, EtTensor& indices) {
  OperatorCall call(context, "max_pool2d_with_indices");
  call.serves(self.scalar_type() == EtDtype::Float && indices.scalar_type() == EtDtype::Long,
              "dtype");
  call.serves(pair_of(call, dilation, 1, "dilation") == IntList(1, 1), "dilation");
  const TensorView images = channels_last(call.view(self));
  const Windows windows(call, images, kernel_size, stride, padding, ceil_mode);
  const Shape shape = max_pool_shape(images, windows.size, windows.stride, windows.options);
  Tensor maxima = result_images(call, out, shape);
  const Tensor positions = result_images(call, indices, shape);
  call.require(positions.ok(), positions.error(), "indices");
  call.offer_scratch(max_pool_scratch(images, windows.size, windows.stride, windows.options));
  if (max_pool_out(call.ctx(), images, windows.size, windows.stride, maxima, windows.options) ==
      Error::ok) {
    locate_maxima(images, windows, maxima, positions);
  }
  return {out, indices};
}

EtTensor& upsample_nearest2d_out(EtContext& context, const EtTensor& input,
                                 std::optional<EtInts> output_size,
                                 std::optional<EtReals> scale_factors, EtTensor& out) {
  OperatorCall call(context, "upsample_nearest2d");
  upsample(call, channels_last(call.view(input)), output_size, scale_factors,
           ResizeOptions().set_filter(ResizeFilter::nearest).set_half_pixel(false), out);
  return out;
}

EtTensor& upsample_bilinear2d_out(EtContext& context, const EtTensor& input,
                                  std::optional<EtInts> output_size, bool align_corners,
                                  std::optional<EtReals> scale_factors, EtTensor& out) {
  OperatorCall call(context, "upsample_bilinear2d");
  upsample(call, float_images(call, input), output_size, scale_factors,
           ResizeOptions().set_half_pixel(!align_corners).set_align_corners(align_corners), out);
  return out;
}

}  // namespace pluck::et::native
