// SPDX-License-Identifier: Apache-2.0
#include "kernels/sorting/distinct.h"

#include "kernels/common/tuning.h"
#include "kernels/sorting/loops/heap.h"
#include "kernels/sorting/loops/quick_sort.h"

namespace pluck::detail {

void Distinct::plan_walk(const Tensor* values) {
  const TensorView& data = elements_.view;
  nest_ = LoopNest();
  if (data.count() == 0) return;
  for (int axis = data.rank(); axis-- > 0;) {
    const std::ptrdiff_t step = step_of(data, axis);
    // The repeats of a broadcast axis need copying, but no comparing.
    if (!is_of_elements() && (axis == axis_ || (step == 0 && values == nullptr))) continue;
    nest_.add_outer({data.shape()[axis], {step, values != nullptr ? step_of(*values, axis) : 0}});
  }
}

int Distinct::compare(std::ptrdiff_t a, std::ptrdiff_t b) const {
  const TensorView& data = elements_.view;
  const auto compare_at = [&](const Byte* one, const Byte* other) {
    const AnyKey key = key_at(one, data.dtype(), Order::greatest_first);
    const AnyKey other_key = key_at(other, data.dtype(), Order::greatest_first);
    return key == other_key ? 0 : (key < other_key ? -1 : 1);
  };
  if (is_of_elements()) return compare_at(elements_.at(a), elements_.at(b));
  if (data.count() == 0) return 0;
  const Byte* const one = bytes_of(data) + a * step_of(data, axis_);
  const Byte* const other = bytes_of(data) + b * step_of(data, axis_);
  // Most comparisons end at the first element, before a walk has paid for itself.
  if (const int sign = compare_at(one, other)) return sign;
  for (Walk walk(nest_); walk.next_line();) {
    for (std::ptrdiff_t i = 0; i < walk.columns(); ++i) {
      const std::ptrdiff_t offset = walk.offset(0) + i * nest_[0].step[0];
      if (const int sign = compare_at(one + offset, other + offset)) return sign;
    }
  }
  return 0;
}

// A heap's store: the positions of the slices.
struct Distinct::Slices {
  struct Entry {
    const Distinct* owner;
    std::ptrdiff_t position;

    bool beats(Entry other) const {
      const int sign = owner->compare(position, other.position);
      return sign != 0 ? sign < 0 : position < other.position;
    }
  };

  const Distinct* owner;

  Entry get(std::ptrdiff_t i) const { return {owner, owner->order_.get(i)}; }
  void set(std::ptrdiff_t i, Entry entry) const { owner->order_.set(i, entry.position); }
};

std::ptrdiff_t Distinct::group_end(std::ptrdiff_t i) const {
  if (!kPreferSize && keyed_ != nullptr) {
    const std::uint32_t code = keyed_[i].code;
    while (++i < count_ && keyed_[i].code == code) {
    }
  } else if (is_of_elements()) {
    const AnyKey key = elements_.key(order_.get(i));
    while (++i < count_ && elements_.key(order_.get(i)) == key) {
    }
  } else {
    const std::ptrdiff_t leader = order_.get(i);
    while (++i < count_ && compare(leader, order_.get(i)) == 0) {
    }
  }
  return i;
}

std::ptrdiff_t Distinct::group(Isa isa, Byte* scratch, bool radix) {
  if (count_ == 0) return 0;
  const TensorView& data = elements_.view;
  plan_walk(nullptr);
  const KeyRun line = {bytes_of(data), nest_[0].step[0], count_, data.dtype(), elements_.order};
  const bool in_words = is_of_elements() && nest_.depth() <= 1 && sorts_in_words(line);
  if (!kPreferSize && radix &&
      count_ >
          (in_words ? tuning::kRadixOverGrouping : tuning::kRadixOverHeapSort) * width_of(data)) {
    const RadixResult result =
        radix_sort(count_, data.dtype(), scratch, [&](std::uint32_t* keys, bool upper) {
          for (Walk walk(nest_); walk.next_line(); keys += walk.columns()) {
            const KeyRun run = {bytes_of(data) + walk.offset(0), nest_[0].step[0], walk.columns(),
                                data.dtype(), elements_.order};
            make_keys(isa, run, 0, run.count, keys, upper);
          }
        });
    order_ = word_slots(&result.sorted->position, sizeof(RadixEntry));
    spare_ = word_slots(&result.spare->position);
    if (width_of(data) <= 4) keyed_ = result.sorted;
  } else {
    const std::ptrdiff_t width = position_width(count_);
    order_ = {scratch, width, width};
    spare_ = {order_.at(count_), width, width};
    if (in_words) {
      sort_positions(isa, line, reinterpret_cast<std::uint32_t*>(scratch));
    } else {
      for (std::ptrdiff_t i = 0; i < count_; ++i) order_.set(i, i);
      heap_sort(Slices{this}, count_);
    }
  }
  std::ptrdiff_t groups = 0;
  for (std::ptrdiff_t i = 0; i < count_; i = group_end(i)) ++groups;
  return groups;
}

void Distinct::copy_slice(std::ptrdiff_t position, const Tensor& values,
                          std::ptrdiff_t group) const {
  const TensorView& data = elements_.view;
  if (data.count() == 0) return;
  Byte* const to = bytes_of(values) + group * step_of(values, greater(axis_, 0));
  if (is_of_elements()) return copy_element(to, elements_.at(position), width_of(data));
  const Byte* const from = bytes_of(data) + position * step_of(data, axis_);
  const std::ptrdiff_t* const step = nest_[0].step;
  for (Walk walk(nest_); walk.next_line();) {
    for (std::ptrdiff_t i = 0; i < walk.columns(); ++i) {
      copy_element(to + walk.offset(1) + i * step[1], from + walk.offset(0) + i * step[0],
                   width_of(data));
    }
  }
}

void Distinct::write(bool sorted, const Tensor& values, const Slots& first, const Slots& inverse,
                     const Slots& counts) {
  if (!is_of_elements()) plan_walk(&values);
  std::ptrdiff_t groups = 0;
  const auto add_group = [&](std::ptrdiff_t leader, std::ptrdiff_t count) {
    copy_slice(leader, values, groups);
    if (first.is_given()) first.set(groups, leader);
    if (counts.is_given()) counts.set(groups, count);
    return groups++;
  };
  // Unsorted, this only notes each slice's leader: the first of its group.
  const Slots& labels = sorted ? inverse : spare_;
  for (std::ptrdiff_t i = 0; i < count_;) {
    const std::ptrdiff_t end = group_end(i);
    const std::ptrdiff_t leader = order_.get(i);
    const std::ptrdiff_t label = sorted ? add_group(leader, end - i) : leader;
    for (; labels.is_given() && i < end; ++i) labels.set(order_.get(i), label);
    i = end;
  }
  if (sorted) return;
  // The order is done with, and now maps each leader to its group.
  for (std::ptrdiff_t position = 0; position < count_; ++position) {
    const std::ptrdiff_t leader = spare_.get(position);
    if (leader == position) order_.set(leader, add_group(leader, 0));
    const std::ptrdiff_t group = order_.get(leader);
    if (inverse.is_given()) inverse.set(position, group);
    if (counts.is_given()) counts.set(group, counts.get(group) + 1);
  }
}

}  // namespace pluck::detail
