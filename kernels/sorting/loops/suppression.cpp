// SPDX-License-Identifier: Apache-2.0
// A NaN coordinate makes the area of its box NaN, and with it every IoU. So it does not matter what
// comparisons make of one.
#include "kernels/sorting/loops/suppression.h"

#include <utility>

#include "kernels/common/float_bits.h"
#include "kernels/common/tuning.h"

namespace pluck::detail {
namespace {

PLUCK_ALWAYS_INLINE bool is_below(float a, float b) {
#if defined(__SOFTFP__) || (defined(__riscv) && !defined(__riscv_flen))
  // Integers in the floats' order spare a library call.
  const auto ordered = [](std::int32_t bits) { return bits < 0 ? INT32_MIN - bits : bits; };
  return ordered(bits_of(a)) < ordered(bits_of(b));
#else
  return a < b;
#endif
}

// Keeps the compiler from fusing or regrouping the step that made `value`, whatever its flags.
PLUCK_ALWAYS_INLINE float settled(float value) {
  __asm__("" : "+" PLUCK_FLOAT_REGISTER(value));
  return value;
}

PLUCK_ALWAYS_INLINE float area(const Box& box) {
  return settled((box.x2 - box.x1) * (box.y2 - box.y1));
}

std::uint32_t* upper_label(const KeptBoxes& kept, const std::uint32_t* box) {
  return kept.storage + KeptBoxes::kFields * kept.capacity +
         (box - kept.storage) / (kept.at(1) - kept.at(0));
}

PLUCK_ALWAYS_INLINE bool has_label(const KeptBoxes& kept, std::uint32_t* box, std::uint64_t label) {
  return load<std::uint32_t>(kept.field(box, KeptBoxes::kLabel)) ==
             static_cast<std::uint32_t>(label) &&
         (PLUCK_LIKELY(!kept.wide_labels) ||
          load<std::uint32_t>(upper_label(kept, box)) == label >> 32);
}

// Whether the kept box `other`, which touches `box`, suppresses it.
PLUCK_ALWAYS_INLINE bool suppresses(const KeptBoxes& kept, std::uint32_t* other, const Box& box,
                                    std::uint64_t label) {
  if (!has_label(kept, other, label)) return false;
  const Box old = kept.corners(other);
  const float shared = area(
      {is_below(old.x1, box.x1) ? box.x1 : old.x1, is_below(old.y1, box.y1) ? box.y1 : old.y1,
       is_below(box.x2, old.x2) ? box.x2 : old.x2, is_below(box.y2, old.y2) ? box.y2 : old.y2});
  const std::int32_t iou = bits_of(shared / (settled(area(old) + area(box)) - shared));
  return iou >= kept.least_iou && iou <= kInfinityBits;
}

}  // namespace
}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/sorting/loops/suppression.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

bool Suppressor::admit(float x1, float y1, float x2, float y2, std::uint64_t label) {
  PLUCK_ASSERT(!full());
  Box box{x1, y1, x2, y2};
  if (PLUCK_UNLIKELY(is_below(x2, x1) || is_below(y2, y1))) {
    if (is_below(x2, x1)) std::swap(box.x1, box.x2);
    if (is_below(y2, y1)) std::swap(box.y1, box.y2);
    has_swapped_corners_ = true;
  }
  std::uint32_t* const slot = kept_.at(kept_.size);
  if (PLUCK_UNLIKELY(kept_.least_iou == 0)) {
    for (std::ptrdiff_t i = 0; i != kept_.size; ++i) {
      if (has_label(kept_, kept_.at(i), label)) return false;
    }
  } else if (PLUCK_FOR_ISA(isa_, any_suppresses)(kept_, box, label)) {
    return false;
  }
  const KeptBoxes kept = kept_;
  ++kept_.size;
  store(kept.field(slot, KeptBoxes::kLeft), box.x1);
  store(kept.field(slot, KeptBoxes::kTop), box.y1);
  store(kept.field(slot, KeptBoxes::kRight), box.x2);
  store(kept.field(slot, KeptBoxes::kBottom), box.y2);
  store(kept.field(slot, KeptBoxes::kLabel), static_cast<std::uint32_t>(label));
  if (kept.wide_labels) store(upper_label(kept, slot), static_cast<std::uint32_t>(label >> 32));
  return true;
}

PLUCK_COLD std::ptrdiff_t Suppressor::first_suppressor(Box box, std::uint32_t label) const {
  if (is_below(box.x2, box.x1)) std::swap(box.x1, box.x2);
  if (is_below(box.y2, box.y1)) std::swap(box.y1, box.y2);
  for (std::ptrdiff_t i = 0; i != kept_.size; ++i) {
    if (!has_label(kept_, kept_.at(i), label)) continue;
    const Box old = this->box(i);
    const bool touches = is_below(old.x1, box.x2) && is_below(box.x1, old.x2) &&
                         is_below(old.y1, box.y2) && is_below(box.y1, old.y2);
    if (kept_.least_iou == 0 || (touches && suppresses(kept_, kept_.at(i), box, label))) return i;
  }
  return kept_.size;
}

}  // namespace pluck::detail
