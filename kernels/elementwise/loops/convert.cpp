// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/loops/convert.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/map_loop.h"
#include "kernels/common/tuning.h"
#include "runtime/half_bits.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/loops/convert.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {
namespace {

struct WidenHalf : MapOp<Conversion> {
  static constexpr MapForm kBestForm = MapForm::single;

  Scalar<std::uint32_t> operator()(Scalar<std::uint32_t> x) const {
    const auto half = static_cast<std::uint16_t>(x.raw);
    return given.from == Dtype::f16 ? f16_to_f32_bits(half) : bf16_to_f32_bits(half);
  }
};

struct RoundToHalf : MapOp<Conversion> {
  static constexpr MapForm kBestForm = MapForm::single;

  Scalar<std::uint32_t> operator()(Scalar<std::uint32_t> x) const {
    return given.to == Dtype::f16 ? f32_to_f16_bits(x.raw) : f32_to_bf16_bits(x.raw);
  }
};

void convert_through_tiles(const MapBlock& block, const void* parameters) {
  const Conversion& conversion = *static_cast<const Conversion*>(parameters);
  float tile[tuning::kCastTile];
  for (std::ptrdiff_t row = 0; row < block.outer.size; ++row) {
    for (std::ptrdiff_t done = 0; done < block.inner.size;) {
      const std::ptrdiff_t count = lesser(tuning::kCastTile, block.inner.size - done);
      MapBlock part = one_row(count, address_of(tile), sizeof(float), block.at(1, row, done),
                              block.inner.step[1]);
      conversion.to_f32(part, parameters);
      part = one_row(count, block.at(0, row, done), block.inner.step[0], address_of(tile),
                     sizeof(float));
      conversion.from_f32(part, parameters);
      done += count;
    }
  }
}

}  // namespace

MapLoop Conversion::loop() const {
  PLUCK_ASSERT(to_f32 != nullptr || from_f32 != nullptr);
  if (to_f32 == nullptr) return from_f32;
  // Only a 16-bit float makes two steps.
  return from_f32 == nullptr || (kHalfDtypes & kBuiltData) == 0 ? to_f32 : convert_through_tiles;
}

MapLoop widen_half_loop(Dtype from) {
  if (!is_built_among<kHalfDtypes>(from)) return nullptr;
  return baseline::map_loop<WidenHalf, std::uint32_t, std::uint16_t>;
}

MapLoop round_to_half_loop(Dtype to) {
  if (!is_built_among<kHalfDtypes>(to)) return nullptr;
  return baseline::map_loop<RoundToHalf, std::uint16_t, std::uint32_t>;
}

MapLoop to_f32_loop(Isa isa, Dtype from) {
  return is_floating(from) ? widen_half_loop(from) : PLUCK_FOR_ISA(isa, integer_to_f32_loop)(from);
}

MapLoop truncate_loop(Isa isa, Dtype to) { return PLUCK_FOR_ISA(isa, choose_truncate)(to); }

MapLoop resize_loop(Isa isa, Dtype from, std::ptrdiff_t to_width) {
  return PLUCK_FOR_ISA(isa, choose_resize)(from, to_width);
}

}  // namespace pluck::detail
