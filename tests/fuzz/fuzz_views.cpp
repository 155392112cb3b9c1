// SPDX-License-Identifier: Apache-2.0
#include "tests/fuzz/fuzz_views.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "tests/reference/evaluation.h"
#include "tests/support/placement.h"

namespace pluck::test {
namespace {

constexpr Int kMostVisited = 256;

// A view as the rule that finds its elements in the buffer. One that cannot be made has no model.
struct Model {
  Ints shape;
  std::function<Int(Ints)> place_of;

  Int rank() const { return static_cast<Int>(shape.size()); }
  Int count() const { return element_count(shape); }
};
using MaybeModel = std::optional<Model>;

// Mostly within `small` of zero; otherwise near where some arithmetic overflows.
std::ptrdiff_t any_number(Random& random, Int small) {
  if (!random.one_in(12)) return static_cast<std::ptrdiff_t>(random.between(-small, small));
  const std::ptrdiff_t large = (PTRDIFF_MAX >> random.pick({0, 0, 1, 2, 3, 4, 16, 30})) -
                               static_cast<std::ptrdiff_t>(random.below(2));
  return random.one_in(2) ? large : -large - 1;
}

Ints any_sizes(Random& random, Int rank) {
  Ints sizes;
  while (rank-- > 0) {
    sizes.push_back(random.one_in(8) ? any_number(random, 1) : random.between(1, 4));
  }
  return sizes;
}

bool fits_memory(const Ints& sizes, Int width) {
  return is_shape(sizes) && element_count(sizes) <= PTRDIFF_MAX / width;
}

bool resolves(Int& axis, Int rank) {
  const bool exists = axis >= -rank && axis < rank;
  if (exists && axis < 0) axis += rank;
  return exists;
}

Model affine(const Ints& shape, const Ints& strides, Int offset) {
  return {shape, [=](const Ints& at) {
            Int place = offset;
            for (std::size_t axis = 0; axis < at.size(); ++axis) place += at[axis] * strides[axis];
            return place;
          }};
}

MaybeModel strided(const Ints& shape, const Ints& strides, Int offset, Int length, Int width) {
  if (!fits_memory(shape, width) || strides.size() != shape.size()) return std::nullopt;
  Int lowest = offset;
  Int highest = offset;
  for (std::size_t axis = 0; element_count(shape) != 0 && axis < shape.size(); ++axis) {
    Int reach = 0;
    Int& end = strides[axis] < 0 ? lowest : highest;
    if (__builtin_mul_overflow(strides[axis], shape[axis] - 1, &reach) ||
        __builtin_add_overflow(end, reach, &end)) {
      return std::nullopt;
    }
  }
  if (element_count(shape) != 0 && (lowest < 0 || highest >= length)) return std::nullopt;
  return affine(shape, strides, offset);
}

Model positions(const Model& from, Int axis, Int start, Int length, Int step) {
  return {with(from.shape, axis, length), [=](const Ints& at) {
            return from.place_of(with(at, axis, start + at[to_size(axis)] * step));
          }};
}

// Python's `slice.indices`.
MaybeModel sliced(const Model& from, Int axis, SliceBound start, SliceBound stop, Int step) {
  if (!resolves(axis, from.rank()) || step == 0) return std::nullopt;
  const Int size = from.shape[to_size(axis)];
  const Int low = step < 0 ? -1 : 0;
  const Int high = step < 0 ? size - 1 : size;
  const auto cut = [&](Int bound) {
    return std::clamp(bound < 0 ? bound + size : bound, low, high);
  };
  const Int first = start ? cut(*start) : (step < 0 ? high : low);
  const Int end = stop ? cut(*stop) : (step < 0 ? low : high);
  if (step < 0 ? first <= end : first >= end) return positions(from, axis, 0, 0, 0);
  return positions(from, axis, first, ((step < 0 ? end + 1 : end - 1) - first) / step + 1, step);
}

MaybeModel narrowed(const Model& from, Int axis, Int start, Int length) {
  if (!resolves(axis, from.rank()) || start < 0 || length < 0) return std::nullopt;
  if (start > from.shape[to_size(axis)] - length) return std::nullopt;
  return positions(from, axis, start, length, 1);
}

MaybeModel selected(const Model& from, Int axis, Int index) {
  if (!resolves(axis, from.rank()) || !resolves(index, from.shape[to_size(axis)])) {
    return std::nullopt;
  }
  return Model{join(slice(from.shape, 0, axis), slice(from.shape, axis + 1)), [=](const Ints& at) {
                 return from.place_of(join(slice(at, 0, axis), {index}, slice(at, axis)));
               }};
}

MaybeModel squeezed(const Model& from, Int axis) {
  if (!resolves(axis, from.rank()) || from.shape[to_size(axis)] != 1) return std::nullopt;
  return selected(from, axis, 0);
}

MaybeModel unsqueezed(const Model& from, Int axis) {
  if (from.rank() == kMaxRank || !resolves(axis, from.rank() + 1)) return std::nullopt;
  return Model{join(slice(from.shape, 0, axis), {1}, slice(from.shape, axis)), [=](const Ints& at) {
                 return from.place_of(join(slice(at, 0, axis), slice(at, axis + 1)));
               }};
}

MaybeModel permuted(const Model& from, Ints order) {
  Ints shape;
  Ints uses(from.shape.size());
  for (Int& axis : order) {
    if (!resolves(axis, from.rank()) || uses[to_size(axis)]++ != 0) return std::nullopt;
    shape.push_back(from.shape[to_size(axis)]);
  }
  if (shape.size() != from.shape.size()) return std::nullopt;
  return Model{shape, [=](const Ints& at) {
                 Ints source(at.size());
                 for (std::size_t i = 0; i < at.size(); ++i) source[to_size(order[i])] = at[i];
                 return from.place_of(source);
               }};
}

MaybeModel broadcast(const Model& from, const Ints& shape, Int width) {
  const Int added = static_cast<Int>(shape.size()) - from.rank();
  if (added < 0 || !fits_memory(shape, width)) return std::nullopt;
  for (Int axis = 0; axis < from.rank(); ++axis) {
    const Int size = from.shape[to_size(axis)];
    if (size != 1 && size != shape[to_size(added + axis)]) return std::nullopt;
  }
  return Model{shape, [=](const Ints& at) {
                 Ints source = slice(at, added);
                 for (std::size_t i = 0; i < source.size(); ++i) source[i] %= from.shape[i];
                 return from.place_of(source);
               }};
}

// It has strides if the steps from its first element to that one's neighbours lead to all others.
MaybeModel reshaped(const Model& from, const Ints& shape, Int width) {
  if (!fits_memory(shape, width) || element_count(shape) != from.count()) return std::nullopt;
  if (from.count() == 0) return Model{shape, {}};
  const auto place_of = [&](Int index) { return from.place_of(coordinate_of(index, from.shape)); };
  Ints strides;
  for (Int axis = 0; to_size(axis) < shape.size(); ++axis) {
    const Int neighbour = shape[to_size(axis)] > 1 ? element_count(slice(shape, axis + 1)) : 0;
    strides.push_back(place_of(neighbour) - place_of(0));
  }
  const Model model = affine(shape, strides, place_of(0));
  for (Int i = 0; i < from.count(); ++i) {
    if (model.place_of(coordinate_of(i, shape)) != place_of(i)) return std::nullopt;
  }
  return model;
}

// The same count, with factors moved between neighbouring axes, and axes split or merged.
Ints regrouped(Ints sizes, Random& random) {
  sizes.push_back(1);
  for (Int moves = random.between(1, 3); moves > 0; --moves) {
    const std::size_t axis = to_size(random.below(static_cast<Int>(sizes.size())));
    const std::size_t other = to_size(random.below(static_cast<Int>(sizes.size())));
    const Int factor = random.pick<Int>({2, 3, sizes[axis]});
    if (factor < 1 || factor > kMostVisited || sizes[axis] % factor != 0) continue;
    if (sizes[other] > kMostVisited) continue;
    sizes[axis] /= factor;
    sizes[other] *= factor;
  }
  if (random.one_in(2)) sizes.erase(std::remove(sizes.begin(), sizes.end(), 1), sizes.end());
  return sizes;
}

IntList to_list(const Ints& values) { return IntList::of(values.data(), values.size()); }

// A view and its model, which each step changes alike.
class ViewChain {
 public:
  explicit ViewChain(Random& random)
      : random_(random),
        type_(static_cast<Type>(random.below(kTypeCount))),
        width_(static_cast<Int>(width_of(type_))),
        length_(random.pick<Int>({400, 400, 400, 24, 1, 0})),
        block_(to_size(length_ * width_), 0, 0) {
    const Ints shape = any_sizes(random, random.one_in(8) ? random.below(kMaxRank + 2) : 3);
    Ints strides;
    for (std::size_t axis = random.one_in(32) ? 1 : 0; axis < shape.size(); ++axis) {
      const Int dense = element_count(slice(shape, static_cast<Int>(axis) + 1));
      strides.push_back(random.one_in(3) ? any_number(random, 20) : dense);
    }
    const std::ptrdiff_t offset =
        random.one_in(2) ? static_cast<std::ptrdiff_t>(length_ / 2) : any_number(random, 2);
    note("view of " + to_text(length_) + " " + name_of(type_), join(shape, strides, {offset}));
    view_ = TensorView({block_.data(), to_dtype(type_), to_size(length_)}, to_shape(shape),
                       to_list(strides), offset);
    model_ = strided(shape, strides, offset, length_, width_);
  }

  std::string run() {
    for (Int steps = random_.between(1, 6); is_right(); --steps) {
      if (!model_ || steps == 0) return "";
      derive(Model(*model_));
    }
    return history_;
  }

 private:
  void note(const std::string& step, const Ints& numbers) {
    history_ += step + "(" + to_text(numbers) + ") ";
  }

  void derive(const Model& from) {
    const int axis =
        random_.one_in(16)
            ? random_.pick<int>({INT32_MIN, INT32_MAX, kMaxRank, view_.rank(), -view_.rank() - 1})
            : static_cast<int>(random_.between(-from.rank(), from.rank() - 1));
    const std::ptrdiff_t a = any_number(random_, 4);
    const std::ptrdiff_t b = any_number(random_, 4);
    switch (random_.below(8)) {
      case 0: {
        const SliceBound start = random_.one_in(2) ? SliceBound(a) : std::nullopt;
        const SliceBound stop = random_.one_in(2) ? SliceBound(b) : std::nullopt;
        const std::ptrdiff_t step = any_number(random_, 3);
        note("slice", {axis, start.has_value(), a, stop.has_value(), b, step});
        return become(view_.slice(axis, start, stop, step), sliced(from, axis, start, stop, step));
      }
      case 1:
        note("narrow", {axis, a, b});
        return become(view_.narrow(axis, a, b), narrowed(from, axis, a, b));
      case 2:
        note("select", {axis, a});
        return become(view_.select(axis, a), selected(from, axis, a));
      case 3: note("squeeze", {axis}); return become(view_.squeeze(axis), squeezed(from, axis));
      case 4:
        note("unsqueeze", {axis});
        return become(view_.unsqueeze(axis), unsqueezed(from, axis));
      case 5: {
        Ints order = random_.permutation(from.rank() + (random_.one_in(16) ? 1 : 0));
        if (!order.empty() && random_.one_in(4)) order[0] = a;
        note("permute", order);
        return become(view_.permute(to_list(order)), permuted(from, order));
      }
      case 6: {
        Ints shape = join(any_sizes(random_, random_.below(3)), from.shape);
        for (Int& size : shape) {
          size = size == 1 || random_.one_in(16) ? any_sizes(random_, 1)[0] : size;
        }
        note("broadcast", shape);
        return become(view_.broadcast(to_shape(shape)), broadcast(from, shape, width_));
      }
      default: {
        if (from.count() > kMostVisited) return;
        const Ints shape =
            random_.one_in(8) ? any_sizes(random_, 2) : regrouped(from.shape, random_);
        note("reshape", shape);
        return become(view_.reshape(to_shape(shape)), reshaped(from, shape, width_));
      }
    }
  }

  void become(const TensorView& view, MaybeModel model) {
    view_ = view;
    model_ = std::move(model);
  }

  // Whether the view has the model's elements: all of a small one, and a sample of a vast one.
  bool is_right() {
    if (!model_) return !view_.ok() && view_.count() == 0;
    const Int count = model_->count();
    if (!view_.ok() || to_ints(view_.shape()) != model_->shape) return false;
    if (count == 0) return true;
    const Int first = (static_cast<const unsigned char*>(view_.data()) - block_.data()) / width_;
    Ints strides;
    for (int axis = 0; axis < view_.rank(); ++axis) strides.push_back(view_.stride(axis));
    const Model actual = affine(model_->shape, strides, first);
    Random sampler = random_.fork();
    bool is_dense = count <= length_;
    for (Int i = 0; i < std::min(count, kMostVisited); ++i) {
      const Int sampled = i == 0 ? count - 1 : static_cast<Int>(sampler.bits() >> 1) % count;
      const Int index = count <= kMostVisited ? i : sampled;
      const Ints at = coordinate_of(index, model_->shape);
      const Int place = actual.place_of(at);
      if (place != model_->place_of(at) || place < 0 || place >= length_) return false;
      is_dense = is_dense && place - first == index;
    }
    return view_.is_dense() == is_dense;
  }

  Random& random_;
  Type type_;
  Int width_;
  Int length_;
  Block block_;
  TensorView view_;
  MaybeModel model_;
  std::string history_;
};

}  // namespace

std::string fuzz_views(Random& random) { return ViewChain(random).run(); }

}  // namespace pluck::test
