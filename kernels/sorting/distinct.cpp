#include "kernels/sorting/distinct.h"

#include "kernels/sorting/line_order.h"
#include "kernels/sorting/loops/heap_sort.h"

namespace pluck::detail {

int Distinct::compare(std::ptrdiff_t a, std::ptrdiff_t b) const {
  const TensorView& data = elements_.view;
  const auto compare_at = [&](const Byte* one, const Byte* other) PLUCK_INLINE_LAMBDA {
    const AnyKey key = key_at(one, data.dtype(), Order::greatest_first);
    const AnyKey other_key = key_at(other, data.dtype(), Order::greatest_first);
    return key == other_key ? 0 : (key < other_key ? -1 : 1);
  };
  if (is_of_elements()) return compare_at(elements_.at(a), elements_.at(b));
  if (data.count() == 0) return 0;
  const std::ptrdiff_t one = a * step_of(data, axis_);
  const std::ptrdiff_t other = b * step_of(data, axis_);
  // Most comparisons end at the first element, before finding the rows has paid for itself.
  if (const int sign = compare_at(bytes_of(data) + one, bytes_of(data) + other)) return sign;
  for (Rows rows(elements_, 1, axis_); rows.next();) {
    for (std::ptrdiff_t i = 0; i < rows.run().count; ++i) {
      const Byte* const element = rows.run().at(i);
      if (const int sign = compare_at(element + one, element + other)) return sign;
    }
  }
  return 0;
}

bool Distinct::precedes(std::ptrdiff_t i, std::ptrdiff_t j) const {
  const std::ptrdiff_t a = order_.get(i);
  const std::ptrdiff_t b = order_.get(j);
  const int sign = compare(a, b);
  return sign != 0 ? sign < 0 : a < b;
}

std::ptrdiff_t Distinct::group_end(std::ptrdiff_t i) const {
  if (!kPreferSize && keyed_ != nullptr) {
    const std::uint32_t code = keyed_[i].code;
    while (++i < count_ && keyed_[i].code == code) {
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
  if (radix && radix_pays(data.dtype(), count_)) {
    const RadixResult result =
        radix_sort(count_, data.dtype(), scratch, [&](std::uint32_t* keys, bool upper) {
          for (Rows rows(elements_); rows.next();) {
            make_keys(isa, rows.run(), 0, rows.run().count, keys + rows.first_index(), upper);
          }
        });
    order_ = word_slots(&result.sorted->position, sizeof(RadixEntry));
    spare_ = word_slots(&result.spare->position);
    if (width_of(data) <= 4) keyed_ = result.sorted;
  } else {
    const std::ptrdiff_t width = position_width(count_);
    order_ = {scratch, width, width};
    spare_ = {order_.at(count_), width, width};
    if (!kPreferSize && is_of_elements()) {
      BestPositions<FlatElements> best(elements_, order_, count_, {});
      best.offer_all(count_);
      best.sort();
    } else {
      for (std::ptrdiff_t i = 0; i < count_; ++i) order_.set(i, i);
      heap_sort(*this, count_);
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
  const std::ptrdiff_t from = position * step_of(data, axis_);
  for (Rows rows(elements_, PTRDIFF_MAX, axis_); rows.next();) {
    Byte* const row = to + offset_of_index(values, rows.first_index(), axis_);
    for (std::ptrdiff_t i = 0; i < rows.run().count; ++i) {
      copy_element(row + i * step_of(values, rows.axis()), rows.run().at(i) + from, width_of(data));
    }
  }
}

void Distinct::write(bool sorted, const Tensor& values, const Slots& first, const Slots& inverse,
                     const Slots& counts) {
  std::ptrdiff_t groups = 0;
  const auto add_group = [&](std::ptrdiff_t leader, std::ptrdiff_t count) {
    copy_slice(leader, values, groups);
    if (first.first != nullptr) first.set(groups, leader);
    if (counts.first != nullptr) counts.set(groups, count);
    return groups++;
  };
  // Unsorted, this only notes each slice's leader: the first of its group.
  const Slots& labels = sorted ? inverse : spare_;
  for (std::ptrdiff_t i = 0; i < count_;) {
    const std::ptrdiff_t end = group_end(i);
    const std::ptrdiff_t leader = order_.get(i);
    const std::ptrdiff_t label = sorted ? add_group(leader, end - i) : leader;
    for (; labels.first != nullptr && i < end; ++i) labels.set(order_.get(i), label);
    i = end;
  }
  if (sorted) return;
  // The order is done with, and now maps each leader to its group.
  for (std::ptrdiff_t position = 0; position < count_; ++position) {
    const std::ptrdiff_t leader = spare_.get(position);
    if (leader == position) order_.set(leader, add_group(leader, 0));
    const std::ptrdiff_t group = order_.get(leader);
    if (inverse.first != nullptr) inverse.set(position, group);
    if (counts.first != nullptr) counts.set(group, counts.get(group) + 1);
  }
}

}  // namespace pluck::detail
