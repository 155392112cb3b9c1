// The best element of a search so far. Few elements beat it, so the test for that is made cheaper
// than a key, at the price of more work when one does. Each leader has:
//
//   read(address)    an element
//   is_final(value)  whether it is a NaN, which nothing beats; may be left to `take`
//   rank(value)      the form that the next two take
//   loses_to(rank)   whether it strictly beats the leader
//   take(rank)       makes it the leader; false if it is a NaN
#pragma once

#include "kernels/common/keys/order_keys.h"
#include "platform/target.h"

namespace pluck::detail {

using Register = std::size_t;

// Keeps a rare block behind its branch: as conditional instructions it would cost on every turn.
PLUCK_ALWAYS_INLINE void keep_branch() { __asm__ volatile(""); }

template <class Bits>
class IntegerLeader {
 public:
  IntegerLeader(Dtype dtype, Order order) : flip_(IntegerKeys<Bits>(dtype, order).flip) {
    keep_in_register(flip_);
  }

  PLUCK_ALWAYS_INLINE Register read(const Byte* from) const {
    return static_cast<Register>(load<Bits>(from));
  }
  static constexpr bool is_final(Register /*bits*/) { return false; }
  PLUCK_ALWAYS_INLINE Register rank(Register bits) const { return bits ^ flip_; }
  PLUCK_ALWAYS_INLINE bool loses_to(Register key) const { return key > best_; }
  PLUCK_ALWAYS_INLINE bool take(Register key) {
    best_ = key;
    return true;
  }

 private:
  Register flip_;
  Register best_ = 0;
};

// Against a positive leader, floats compare as signed integers. Against a negative one they do once
// their magnitude bits are inverted. Elements are sign-extended to a register.
template <class Bits>
class FloatLeader {
 public:
  using Signed = std::make_signed_t<Register>;

  FloatLeader(Dtype dtype, Order order)
      : infinity_(static_cast<Register>(infinity_bits<Bits>(dtype)) << kSignShift),
        flip_(order == Order::greatest_first ? kMagnitude : -1) {
    keep_in_register(infinity_);
  }

  PLUCK_ALWAYS_INLINE Signed read(const Byte* from) const {
    return static_cast<Signed>(load<std::make_signed_t<Bits>>(from));
  }
  PLUCK_ALWAYS_INLINE bool is_final(Signed bits) const { return without_sign(bits) > infinity_; }
  PLUCK_ALWAYS_INLINE Signed rank(Signed bits) const { return bits ^ flip_; }
  PLUCK_ALWAYS_INLINE bool loses_to(Signed rank) const { return rank > best_; }
  PLUCK_ALWAYS_INLINE bool take(Signed rank) {
    keep_in_register(rank);
    // A negative leader has a rank below -1, and is followed by any sign. -0 leads as +0 does.
    if (best_ < 0 && rank >= -1) {
      flip_ ^= kMagnitude;
      rank = rank < 0 ? 0 : rank ^ kMagnitude;
    }
    best_ = rank;
    return true;
  }

 private:
  static constexpr auto kMagnitude = static_cast<Signed>(kSignBit<Bits> - 1);
  static constexpr unsigned kSignShift = 8 * (sizeof(Register) - sizeof(Bits)) + 1;

  static PLUCK_ALWAYS_INLINE Register without_sign(Signed bits) {
    return static_cast<Register>(bits) << kSignShift;
  }

  Register infinity_;
  Signed flip_;
  Signed best_ = -1;
};

// A microcontroller's FPU tests an f32 in fewer instructions than its integer unit. The result is
// the same unless the FPU flushes subnormals, or the compiler was told that there are no NaNs.
#if PLUCK_MICROCONTROLLER && defined(__ARM_FP) && !__FINITE_MATH_ONLY__
inline constexpr bool kComparesWithFpu = true;

PLUCK_ALWAYS_INLINE bool fpu_flushes_to_zero() {
  std::uint32_t status = 0;
  __asm__ volatile("vmrs %0, fpscr" : "=r"(status));
  return (status >> 24 & 1U) != 0;
}
#else
inline constexpr bool kComparesWithFpu = false;

constexpr bool fpu_flushes_to_zero() { return false; }
#endif

template <bool kGreatest>
class FpuLeader {
 public:
  FpuLeader(Dtype /*dtype*/, Order /*order*/) {}

  PLUCK_ALWAYS_INLINE float read(const Byte* from) const { return load<float>(from); }
  static constexpr bool is_final(float /*value*/) { return false; }
  static constexpr float rank(float value) { return value; }
  PLUCK_ALWAYS_INLINE bool loses_to(float value) const {
    return kGreatest ? __builtin_islessequal(value, best_) == 0
                     : __builtin_isgreaterequal(value, best_) == 0;
  }
  PLUCK_ALWAYS_INLINE bool take(float value) {
    const bool is_number = __builtin_isunordered(value, best_) == 0;
    best_ = value;
    return is_number;
  }

 private:
  float best_ = 0;
};

}  // namespace pluck::detail
