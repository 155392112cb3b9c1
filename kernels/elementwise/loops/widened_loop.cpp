#include "kernels/elementwise/loops/widened_loop.h"

#include "kernels/common/half_arithmetic.h"
#include "kernels/common/running_address.h"
#include "kernels/common/tuning.h"

namespace pluck::detail {
namespace {

template <Dtype kDtype>
void widen(float* to, std::uintptr_t from, std::ptrdiff_t step, std::ptrdiff_t count) {
  for (; count != 0; --count, from += static_cast<std::uintptr_t>(step)) {
    *to++ = HalfCodec<kDtype>::widen(load_at<std::uint16_t>(from));
  }
}

template <Dtype kDtype>
void narrow(std::uintptr_t to, std::ptrdiff_t step, const float* from, std::ptrdiff_t count) {
  for (; count != 0; --count, to += static_cast<std::uintptr_t>(step)) {
    store_at(to, HalfCodec<kDtype>::narrow(*from++));
  }
}

}  // namespace

void WidenedLoop::through_tiles(const MapBlock& block, const void* parameters) {
  const WidenedLoop& self = *static_cast<const WidenedLoop*>(parameters);
  static_cast<void>(self.isa_);
  const bool is_f16 = self.dtype_ == Dtype::f16;
  float tiles[2][tuning::kCastTile];
  MapBlock part = one_row(0, address_of(tiles[0]), sizeof(float), address_of(tiles[0]), 4);
  if (self.has_second_) {
    part.address[2] = address_of(tiles[1]);
    part.inner.step[2] = sizeof(float);
  }
  for (std::ptrdiff_t row = 0; row < block.outer.size; ++row) {
    for (std::ptrdiff_t done = 0; done < block.inner.size; done += part.inner.size) {
      part.inner.size = lesser(tuning::kCastTile, block.inner.size - done);
      for (int input = 1; input <= (self.has_second_ ? 2 : 1); ++input) {
        (is_f16 ? widen<Dtype::f16> : widen<Dtype::bf16>)(tiles[input - 1],
                                                          block.at(input, row, done),
                                                          block.inner.step[input], part.inner.size);
      }
      self.loop_(part, self.parameters_);
      (is_f16 ? narrow<Dtype::f16> : narrow<Dtype::bf16>)(block.at(0, row, done),
                                                          block.inner.step[0], tiles[0],
                                                          part.inner.size);
    }
  }
}

}  // namespace pluck::detail
