// SPDX-License-Identifier: Apache-2.0
// The driver of kernels from images [..., H, W, C] to images of another height and width. It
// numbers the rows of all results together, so that threads can split them, and finds each row's
// image.
#pragma once

#include "kernels/spatial/loops/image_loop.h"
#include "runtime/call.h"

namespace pluck::detail {

// The dtypes that pooling and interpolation compute in.
inline constexpr Role kPixels = make_role(kSingleDtypes | PLUCK_BUILD_I8, kBuiltData);

PLUCK_FAST_INLINE bool check_images(Call& call, const TensorView& data, Role role) {
  return call.input(data, role, "data") &&
         (data.rank() >= 3 || call.fail_rank("data", data.rank(), 3));
}

// Builds the shape afresh, so that it says what overflows.
PLUCK_COLD void rebuild_with_sides(Shape& shape, std::ptrdiff_t height, std::ptrdiff_t width);

// Changes the height and width of `shape`, which are not 0.
PLUCK_FAST_INLINE void set_sides(Shape& shape, std::ptrdiff_t height, std::ptrdiff_t width) {
  std::ptrdiff_t* const sides = Access::sizes(shape) + (shape.rank() - 3);
  std::ptrdiff_t count = shape.count() / (sides[0] * sides[1]);
  // An empty shape may be too large as well, in its other sizes.
  if (kPreferSize || !multiply_sizes(count, height, count) ||
      !multiply_sizes(count, width, count) || count == 0) {
    return rebuild_with_sides(shape, height, width);
  }
  sides[0] = height, sides[1] = width;
  Access::count(shape) = count;
}

// The rows [begin, end) of one result. `from` and `to` are the first elements of the two images.
struct ImageRows {
  const Byte* from;
  Byte* to;
  std::ptrdiff_t begin;
  std::ptrdiff_t end;
};

// Groups of channels may count as images of their own.
class Images : public ImageLoops {
 public:
  // `out` has its shape, and is not empty.
  Images(const KernelContext& ctx, const TensorView& data, const Tensor& out);

  std::ptrdiff_t row_count() const { return row_count_; }
  // Those of the rows [begin, end) that are in the same image as the first.
  ImageRows find(std::ptrdiff_t begin, std::ptrdiff_t end) const;
  // Calls `visit(ImageRows)` for each image that has some of the rows [begin, end).
  template <class Visit>
  PLUCK_ALWAYS_INLINE void each_image(std::ptrdiff_t begin, std::ptrdiff_t end, Visit visit) const {
    do {
      const ImageRows image = find(begin, end);
      begin += image.end - image.begin;
      visit(image);
    } while (begin != end);
  }

  const TensorView& data() const { return data_; }
  std::ptrdiff_t data_height() const { return data_.shape()[data_.rank() - 3]; }
  std::ptrdiff_t data_width() const { return data_.shape()[data_.rank() - 2]; }

 private:
  const TensorView& data_;
  const Tensor& out_;
  std::ptrdiff_t groups_ = 1;
  std::ptrdiff_t row_count_;
};

}  // namespace pluck::detail
