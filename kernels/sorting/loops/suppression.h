// SPDX-License-Identifier: Apache-2.0
// The core of greedy non-maximum suppression: the boxes kept so far, and the test of the next one.
#pragma once

#include <pluck/isa.h>

#include "kernels/common/keys/threshold_keys.h"

namespace pluck::detail {

// Two opposite corners.
struct Box {
  float x1;
  float y1;
  float x2;
  float y2;
};

// Vectors want an array for each field. Without them, the fields of a box are best together.
struct KeptBoxes {
  enum Field : std::uint8_t { kLeft, kTop, kRight, kBottom, kLabel, kFields };
  static constexpr bool kByField = PLUCK_HAS_VECTORS && !kPreferSize;

  std::uint32_t* at(std::ptrdiff_t i) const { return storage + i * (kByField ? 1 : kFields); }
  std::uint32_t* field(std::uint32_t* box, Field which) const {
    return box + which * (kByField ? capacity : 1);
  }
  Box corners(std::uint32_t* box) const {
    return {load<float>(field(box, kLeft)), load<float>(field(box, kTop)),
            load<float>(field(box, kRight)), load<float>(field(box, kBottom))};
  }

  std::uint32_t* storage;
  std::ptrdiff_t capacity;
  std::ptrdiff_t size;
  // The bits of the least IoU that suppresses, as a signed number; 0 if any does.
  std::int32_t least_iou;
  // Whether the upper halves of the labels follow all the fields, laid out as one more.
  bool wide_labels;
};

class Suppressor {
 public:
  // The words of storage for each box that may be kept; one more with `wide_labels`.
  static constexpr std::ptrdiff_t kWordsPerBox = KeptBoxes::kFields;

  // `suppressing` is the keys of the f32 above the IoU threshold. Without `wide_labels`, labels fit
  // 32 bits.
  Suppressor(Isa isa, std::uint32_t* storage, std::ptrdiff_t capacity, const KeyRange& suppressing,
             bool wide_labels = false)
      : kept_{storage, capacity, 0,
              greater<std::int32_t>(static_cast<std::int32_t>(suppressing.least ^ kZero), 0),
              wide_labels},
        isa_(isa) {}

  // Keeps the box, and says so, unless a kept box with its label suppresses it. Call it best score
  // first, and not once `full()`.
  bool admit(float x1, float y1, float x2, float y2, std::uint64_t label);

  // The first kept box that suppresses this one, or `size()`.
  std::ptrdiff_t first_suppressor(Box box, std::uint32_t label) const;

  std::ptrdiff_t size() const { return kept_.size; }
  bool full() const { return kept_.size == kept_.capacity; }

  // A kept box, with its lesser coordinates first. That is as it came, unless
  // `has_swapped_corners`.
  Box box(std::ptrdiff_t i) const { return kept_.corners(kept_.at(i)); }
  bool has_swapped_corners() const { return has_swapped_corners_; }

 private:
  static constexpr AnyKey kZero = kSignBit<std::uint32_t>;

  KeptBoxes kept_;
  Isa isa_;
  bool has_swapped_corners_ = false;
};

}  // namespace pluck::detail
