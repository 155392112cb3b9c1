// The core of greedy non-maximum suppression: the boxes kept so far, and the test of the next one.
#pragma once

#include <pluck/isa.h>

#include "kernels/common/keys/threshold_keys.h"

namespace pluck::detail {

class Suppressor {
 public:
  // The words of storage for each box that may be kept; one more with `wide_labels`.
  static constexpr std::ptrdiff_t kWordsPerBox = 5;

  // `suppressing` is `keys_above(Dtype::f32, iou_threshold)`. Without `wide_labels`, labels fit 32
  // bits.
  Suppressor(Isa isa, std::uint32_t* storage, std::ptrdiff_t capacity, const KeyRange& suppressing,
             bool wide_labels = false);

  // Keeps the box, and says so, unless a kept box with its label suppresses it. `corners` is
  // (x, y, x, y) of two opposite corners. Call it best score first, and not once `full()`.
  bool admit(const float (&corners)[4], std::uint64_t label);

  std::ptrdiff_t size() const { return size_; }
  bool full() const { return size_ == capacity_; }

 private:
  std::uint32_t* storage_;
  std::ptrdiff_t capacity_;
  std::ptrdiff_t size_ = 0;
  // The bits of the least IoU that suppresses, as a signed number; 0 if any does.
  std::int32_t least_iou_;
  Isa isa_;
  bool wide_labels_;
};

}  // namespace pluck::detail
