// SPDX-License-Identifier: Apache-2.0
// Random calls are too small for long windows, many channels and several tiles or bands, and seldom
// have both images in planes.
#include <pluck/pluck.h>

#include <functional>

#include "tests/kernels/spatial/random_images.h"
#include "tests/support/catch.h"
#include "tests/support/placement.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

using TypedCall = std::function<void(KernelContext&, const TensorView&, Tensor&)>;

Array noise(Type type, const Ints& shape, Random& random) {
  Array data(type, shape);
  for (Int i = 0, count = data.count(); i < count; ++i) {
    data.set(i, is_float(type) ? from_real(type, static_cast<double>(random.between(-900, 300)) / 7)
                               : random.bits());
  }
  return data;
}

// The bytes of NHWC `array` in the order NCHW.
Array in_planes(const Array& array) {
  const ImageShape shape(array);
  Array planes = array;
  each_element(array, [&](Int i, Int image, Int y, Int x, Int channel) {
    planes.set(((image * shape.channels + channel) * shape.height + y) * shape.width + x,
               array.get(i));
  });
  return planes;
}

Tensor view_of_planes(Array& planes) {
  const Ints& sizes = planes.shape;
  const Buffer buffer(planes.bytes.data(), to_dtype(planes.type), to_size(planes.count()));
  return Tensor::fixed(buffer, {sizes[0], sizes[3], sizes[1], sizes[2]}).permute({0, 2, 3, 1});
}

void check(const Call& call, const TypedCall& typed) {
  const Case test_case{call.kernel, call, evaluate(call)};
  INFO(call.kernel << " of " << name_of(call.inputs[0].type) << " "
                   << to_text(call.inputs[0].shape));
  REQUIRE(test_case.expected.error == "");
  const Verdict verdict = replay_case(test_case, Effort::full);
  INFO(verdict.reason);
  REQUIRE(verdict.status != Verdict::failed);
  if (verdict.status == Verdict::skipped) return;

  const Array expected = in_planes(test_case.expected.results[0]);
  Array data = in_planes(call.inputs[0]);
  std::vector<unsigned char> scratch(1 << 17);
  for (const Isa isa : available_isas()) {
    Array result(expected.type, expected.shape);
    Tensor out = view_of_planes(result);
    KernelContext ctx;
    ctx.set_isa(isa);
    ctx.set_scratch(scratch.data(), scratch.size());
    typed(ctx, view_of_planes(data), out);
    REQUIRE(ctx.ok());
    REQUIRE(first_difference(expected, result) == "");
  }
}

void check_pools(const Ints& shape, const Ints& window, Int stride, Int padding) {
  Random random(hash_of(to_text(shape)));
  const IntList windows{window[0], window[1]}, strides{stride, stride};
  const PoolOptions options{{padding, padding}, {padding, padding}};
  for (const Type type : {Type::i8, Type::f32, shape[3] % 2 == 0 ? Type::f16 : Type::bf16}) {
    for (const bool is_max : {true, false}) {
      Call call{
          is_max ? "max_pool" : "average_pool", {}, {noise(type, shape, random)}, {{true, type}}};
      call.set("window", to_text(window));
      call.set("stride", to_text(Ints{stride, stride}));
      for (const char* side : {"before", "after"}) call.set(side, to_text(Ints{padding, padding}));
      check(call, [&](KernelContext& ctx, const TensorView& data, Tensor& out) {
        (is_max ? max_pool_out : average_pool_out)(ctx, data, windows, strides, out, options);
      });
    }
  }
}

void check_resizes(const Ints& shape, std::ptrdiff_t height, std::ptrdiff_t width) {
  Random random(hash_of(to_text(shape)));
  for (const Type type : {Type::i8, Type::f16, Type::f32, Type::i64}) {
    for (const ResizeFilter filter : {ResizeFilter::nearest, ResizeFilter::bilinear}) {
      if (filter == ResizeFilter::bilinear && !is_pixel(type)) continue;
      Call call{"resize", {}, {noise(type, shape, random)}, {{true, type}}};
      call.set("height", height), call.set("width", width);
      call.set("filter", filter == ResizeFilter::nearest ? "nearest" : "bilinear");
      check(call, [&](KernelContext& ctx, const TensorView& data, Tensor& out) {
        resize_out(ctx, data, height, width, out, ResizeOptions().set_filter(filter));
      });
    }
  }
}

TEST_CASE("small windows, for each kind of lanes", "[max_pool][average_pool][images]") {
  for (const Int channels : {1, 3, 5, 8, 21, 33, 128}) {
    const Ints shape = {1, 5, channels <= 3 ? 71 : 5, channels};
    check_pools(shape, {2, 2}, 2, 0);
    check_pools(shape, {1, 2}, 2, 0);
    check_pools(shape, {3, 3}, channels % 2 + 1, 1);
    check_pools(shape, {5, 5}, 1, 2);
  }
  check_pools({2, 9, 80, 2}, {3, 3}, 3, 0);
  check_pools({1, 7, 9, 2}, {5, 6}, 2, 3);
}

TEST_CASE("windows that are summed in parts", "[max_pool][average_pool][images]") {
  for (const Int channels : {1, 4, 9, 16, 64}) {
    check_pools({1, 14, 14, channels}, {14, 14}, 1, 0);
    check_pools({1, 14, 15, channels}, {14, 13}, 2, 0);
  }
  check_pools({1, 64, 64, 1}, {64, 64}, 1, 0);
  check_pools({1, 3, 3, 256}, {3, 3}, 1, 0);
}

TEST_CASE("more rows than a band holds", "[max_pool][average_pool][images]") {
  check_pools({1, 110, 40, 2}, {4, 4}, 1, 1);
}

TEST_CASE("resizing, for each kind of pieces and lanes", "[resize][images]") {
  for (const Int channels : {1, 2, 3, 6, 12, 21, 48}) {
    const Int width = channels <= 3 ? 19 : 3;
    check_resizes({2, 2, width, channels}, 4, static_cast<std::ptrdiff_t>(2 * width));
    check_resizes({1, 3, width, channels}, 8, 7);
  }
  check_resizes({1, 2, 200, 2}, 3, 531);
  check_resizes({1, 2, 2, 256}, 3, 3);
}

TEST_CASE("typed calls on images refuse what cannot be said by name",
          "[max_pool][resize][images]") {
  const TensorView image = TensorView::spec(Dtype::i8, {2, 2, 1});
  const auto unknown = static_cast<ResizeFilter>(2);
  CHECK(resize_shape(image, 1, 1, ResizeOptions().set_filter(unknown)).error() ==
        Error::invalid_argument);
  CHECK(resize_shape(image, PTRDIFF_MAX, 2).error() == Error::invalid_tensor);
  const TensorView endless = TensorView::spec(Dtype::i8, {1, PTRDIFF_MAX, 1});
  CHECK(max_pool_shape(endless, {1, 2}, {1, 1}).error() == Error::shape_mismatch);
}

}  // namespace
}  // namespace pluck::test
