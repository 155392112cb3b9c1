// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/result_image.h"

#include "kernels/layout/loops/copy_block.h"

namespace pluck::detail {
namespace {

class Padding {
 public:
  Padding(Isa isa, const ResultImage& image, const LevelMap& map, int channels, int level)
      : image_(image), width_(map.width()), channels_(channels), isa_(isa) {
    for (int c = 0; c < 3; ++c) elements_[c] = map.element(c, level);
    is_one_run_ = image.channel_step == width_ && image.steps[0] == channels * width_ &&
                  elements_[0] == elements_[1] && elements_[0] == elements_[2];
  }

  // Fills the columns [begin, end) of row `y`.
  PLUCK_NOINLINE void fill(int y, int begin, int end) const {
    if (begin == end) return;
    Byte* const first = image_.data + y * image_.steps[1] + begin * image_.steps[0];
    const int count = (end - begin) * (is_one_run_ ? channels_ : 1);
    for (int c = 0; c < (is_one_run_ ? 1 : channels_); ++c) {
      fill_run(first + c * image_.channel_step, count, is_one_run_ ? width_ : image_.steps[0],
               elements_[c]);
    }
  }

 private:
  void fill_run(Byte* to, int count, std::ptrdiff_t step, std::uint32_t element) const {
    if (step == width_) {
      fill_dense(to, count, reinterpret_cast<const Byte*>(&element), width_, isa_);
    } else if (!is_built(Dtype::f32) || width_ == 1) {
      for (; count != 0; --count, to += step) *to = static_cast<Byte>(element);
    } else {
      for (; count != 0; --count, to += step) store(to, element);
    }
  }

  const ResultImage& image_;
  std::ptrdiff_t width_;
  int channels_;
  Isa isa_;
  bool is_one_run_;
  std::uint32_t elements_[3];
};

}  // namespace

PLUCK_COLD ResultImage image_of(const Tensor& out, bool channels_first) {
  const int last = out.rank() - 1;
  const int x = channels_first ? last : last - 1;
  return {bytes_of(out),
          {step_of(out, x), step_of(out, x - 1)},
          step_of(out, channels_first ? last - 2 : last)};
}

void fill_padding(Isa isa, const FramePlan& plan, const ResultImage& image, const LevelMap& map,
                  int level) {
  const auto [width, height] = plan.sizes;
  const PixelRange columns = (plan.is_transposed ? plan.down : plan.across).picture();
  const PixelRange rows = (plan.is_transposed ? plan.across : plan.down).picture();
  if (columns.count == width && rows.count == height) return;
  const Padding padding(isa, image, map, plan.channels, level);
  for (int y = 0; y < height; ++y) {
    if (y < rows.first || y >= rows.first + rows.count) {
      padding.fill(y, 0, width);
    } else if (columns.count != width) {
      padding.fill(y, 0, columns.first);
      padding.fill(y, columns.first + columns.count, width);
    }
  }
}

PLUCK_COLD ResultImage picture_of(const FramePlan& plan, const ResultImage& image) {
  const std::ptrdiff_t across = image.steps[plan.is_transposed ? 1 : 0];
  const std::ptrdiff_t down = image.steps[plan.is_transposed ? 0 : 1];
  const auto [first, count] = plan.down.picture();
  const bool is_reversed = plan.down.is_reversed();
  return {image.data + plan.across.picture().first * across +
              (is_reversed ? first + count - 1 : first) * down,
          {across, is_reversed ? -down : down},
          image.channel_step};
}

}  // namespace pluck::detail
