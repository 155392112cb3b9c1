#include "kernels/sorting/loops/suppression.h"

namespace pluck::detail {
namespace {

// Kept boxes are stored as one array for each field. Coordinates are integers in the floats' order.
enum Field : std::uint8_t { kLeft, kTop, kRight, kBottom, kLabel, kUpperLabel, kFields };

struct KeptBoxes {
  std::uint32_t* storage;
  std::ptrdiff_t capacity;
  std::ptrdiff_t size;
  std::int32_t least_iou;
  bool wide_labels;

  std::uint32_t* column(int field) const { return storage + field * capacity; }
  std::int32_t at(int field, std::ptrdiff_t i) const {
    return load<std::int32_t>(column(field) + i);
  }
};

struct Candidate {
  std::int32_t field[kFields];
};

constexpr std::uint32_t kSign = kSignBit<std::uint32_t>;

// Between sign-and-magnitude and two's complement, either way.
std::uint32_t recode(std::uint32_t bits) { return (bits & kSign) != 0 ? kSign - bits : bits; }

// Keeps the compiler from fusing or regrouping the step that made `value`, whatever its flags.
float settled(float value) {
  auto bits = bit_cast<std::uint32_t>(value);
  keep_in_register(bits);
  return bit_cast<float>(bits);
}

float length(std::int32_t low, std::int32_t high) {
  return bit_cast<float>(recode(static_cast<std::uint32_t>(high))) -
         bit_cast<float>(recode(static_cast<std::uint32_t>(low)));
}

float area(std::int32_t left, std::int32_t top, std::int32_t right, std::int32_t bottom) {
  return settled(length(left, right) * length(top, bottom));
}

bool same_upper_label(const KeptBoxes& kept, std::ptrdiff_t i, const Candidate& box) {
  return !kept.wide_labels || kept.at(kUpperLabel, i) == box.field[kUpperLabel];
}

// For a kept box that touches the candidate and has its `kLabel`. Apart, so that the scan
// keeps its registers.
PLUCK_NOINLINE bool suppresses(const KeptBoxes& kept, std::ptrdiff_t i, const Candidate& box) {
  const std::int32_t* const own = box.field;
  const std::int32_t left = kept.at(kLeft, i);
  const std::int32_t top = kept.at(kTop, i);
  const std::int32_t right = kept.at(kRight, i);
  const std::int32_t bottom = kept.at(kBottom, i);
  const float shared = area(greater(left, own[kLeft]), greater(top, own[kTop]),
                            lesser(right, own[kRight]), lesser(bottom, own[kBottom]));
  const float both = settled(area(left, top, right, bottom) +
                             area(own[kLeft], own[kTop], own[kRight], own[kBottom]));
  const auto iou = bit_cast<std::int32_t>(shared / (both - shared));
  return iou >= kept.least_iou && iou <= infinity_bits<std::int32_t>(Dtype::f32) &&
         same_upper_label(kept, i, box);
}

bool has_label(const KeptBoxes& kept, const Candidate& box) {
  for (std::ptrdiff_t i = 0; i < kept.size; ++i) {
    if (kept.at(kLabel, i) == box.field[kLabel] && same_upper_label(kept, i, box)) return true;
  }
  return false;
}

}  // namespace
}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/sorting/loops/suppression.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

Suppressor::Suppressor(Isa isa, std::uint32_t* storage, std::ptrdiff_t capacity,
                       const KeyRange& suppressing, bool wide_labels)
    : storage_(storage),
      capacity_(capacity),
      least_iou_(static_cast<std::int32_t>(greater<AnyKey>(suppressing.least, kSign) - kSign)),
      isa_(isa),
      wide_labels_(wide_labels) {}

bool Suppressor::admit(const float (&corners)[4], std::uint64_t label) {
  PLUCK_ASSERT(!full());
  Candidate box = {};
  for (int side = 0; side < 2; ++side) {
    const auto a = static_cast<std::int32_t>(recode(load<std::uint32_t>(&corners[side])));
    const auto b = static_cast<std::int32_t>(recode(load<std::uint32_t>(&corners[side + 2])));
    box.field[kLeft + side] = lesser(a, b);
    box.field[kRight + side] = greater(a, b);
  }
  box.field[kLabel] = static_cast<std::int32_t>(label);
  box.field[kUpperLabel] = static_cast<std::int32_t>(label >> 32);

  const KeptBoxes kept = {storage_, capacity_, size_, least_iou_, wide_labels_};
  if (least_iou_ == 0 ? has_label(kept, box) : PLUCK_FOR_ISA(isa_, any_suppresses)(kept, box)) {
    return false;
  }
  for (int field = 0; field < kWordsPerBox + (wide_labels_ ? 1 : 0); ++field) {
    store(kept.column(field) + size_, box.field[field]);
  }
  ++size_;
  return true;
}

}  // namespace pluck::detail
