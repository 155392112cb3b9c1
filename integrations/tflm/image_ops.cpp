// SPDX-License-Identifier: Apache-2.0
// Pooling and resizing.
#include <algorithm>

#include "integrations/tflm/break_even.h"
#include "integrations/tflm/node.h"

namespace pluck::tflm {
namespace {

PoolOptions pool_padding(const TensorView& image, const Options& options) {
  PoolOptions padding;
  for (int i = 0; options.same_padding && i < 2; ++i) {
    const std::ptrdiff_t size = image.size(1 + i);
    // The kernel rejects these.
    if (size == 0 || options.stride[i] <= 0 || options.window[i] <= 0) break;
    const std::ptrdiff_t from_last_start = (size - 1) % options.stride[i] + 1;
    const std::ptrdiff_t total = std::max<std::ptrdiff_t>(options.window[i] - from_last_start, 0);
    padding.before[i] = total / 2;
    padding.after[i] = total - total / 2;
  }
  return padding;
}

struct Pooling {
  Scratch scratch;
  FusedClampOptions bounds;
};

template <auto kShape, auto kScratch, auto kKernel>
bool pool(Node& node) {
  const TensorView image = node.input(0);
  const IntList window = IntList::of(node.options.window, 2);
  const IntList stride = IntList::of(node.options.stride, 2);
  const PoolOptions padding = pool_padding(image, node.options);
  const bool is_float = image.dtype() == Dtype::f32;
  if (node.preparing()) {
    if (image.rank() != 4 || !node.gives(kShape(image, window, stride, padding), image.dtype())) {
      return false;
    }
    const auto bounds = is_float ? FusedClampOptions() : quantized_bounds(node);
    const auto scratch = node.request(kScratch(image, window, stride, padding).best);
    return bounds && scratch && node.keep(Pooling{*scratch, *bounds});
  }
  const auto& [scratch, bounds] = node.state<Pooling>();
  node.lend(scratch);
  Tensor out = node.output();
  kKernel(node.ctx, image, window, stride, out, padding);
  if (bounds.low || bounds.high) clamp_out(node.ctx, out, out, {bounds.low, bounds.high});
  return node.ctx.ok() && (!is_float || activate(node));
}

template <ResizeFilter kFilter>
bool resize(Node& node) {
  const TensorView image = node.input(0);
  const IntList size = list_of(node.input(1));
  if (!size.ok() || size.size() != 2 || image.rank() != 4) return false;
  const int height = entry(size, 0);
  const int width = entry(size, 1);
  const ResizeOptions options = {kFilter, node.options.half_pixel, node.options.align_corners};
  if (node.preparing())
    return node.gives(resize_shape(image, height, width, options), image.dtype());
  return succeeded(resize_out(node.ctx, image, height, width, node.output(), options));
}

}  // namespace

using namespace break_even;  // NOLINT(google-build-using-namespace)

const Op kMaxPool2D = {17, 1, pool<max_pool_shape, max_pool_scratch, max_pool_out>,
                       beside_cmsis_nn<kQuick, kPlain>};
const Op kAveragePool2D = {1, 1, pool<average_pool_shape, average_pool_scratch, average_pool_out>,
                           beside_cmsis_nn<kQuick, kPlain>};
const Op kResizeBilinear = {23, 2, resize<ResizeFilter::bilinear>, from<kPlain>};
const Op kResizeNearestNeighbor = {97, 2, resize<ResizeFilter::nearest>, from<kQuick>};

}  // namespace pluck::tflm
