// SPDX-License-Identifier: Apache-2.0
#include "tests/kernels/indexing/addressing.h"

namespace pluck::test {
namespace {

// Resolves every index, used or not: element i is checked against sizes[i % sizes.size()].
Ints resolve_all(Evaluation& evaluation, const Array& indices, const Ints& sizes) {
  const IndexRule rule(evaluation);
  Ints positions;
  for (Int i = 0, count = indices.count(); i < count; ++i) {
    positions.push_back(rule.resolve(indices.integer(i), sizes[to_size(i) % sizes.size()]));
  }
  return positions;
}

// `locate` turns a coordinate of the result into one of the data.
template <class Locate>
Addresses address(const Ints& shape, const Ints& data_shape, const Locate& locate) {
  require(is_shape(shape), kInvalidTensor);
  return {shape, [=](Int i) {
            const Ints source = locate(coordinate_of(i, shape));
            bool skipped = false;
            for (const Int position : source) skipped = skipped || position == kSkipped;
            return skipped ? kSkipped : index_of(source, data_shape);
          }};
}

void require_same_batch(const Ints& data, const Ints& indices, Int batch_dims) {
  require(slice(data, 0, batch_dims) == slice(indices, 0, batch_dims), kShapeMismatch);
}

}  // namespace

IndexRule::IndexRule(Evaluation& evaluation)
    : evaluation_(evaluation),
      wrap_negative_(evaluation.flag("wrap_negative", true)),
      out_of_range_(evaluation.word("out_of_range", {"error", "skip", "clamp"})) {}

Int IndexRule::resolve(Int index, Int size) const {
  if (wrap_negative_ && index < 0 && index >= -size) index += size;
  if (index >= 0 && index < size) return index;
  if (out_of_range_ == "clamp" && size > 0) return index < 0 ? 0 : size - 1;
  if (out_of_range_ != "skip") evaluation_.note_bad_index();
  return kSkipped;
}

Addresses address_slices(Evaluation& evaluation, Int batch_dims) {
  const Ints data = at_least_1d(evaluation.input(0).shape);
  const Array& indices = evaluation.index_input(1);
  const Int axis = resolve_axis(evaluation.integer("axis"), evaluation.input(0).rank());
  require(0 <= batch_dims && batch_dims <= axis && batch_dims <= indices.rank(), kInvalidArgument);
  require_same_batch(data, indices.shape, batch_dims);
  const Ints positions = resolve_all(evaluation, indices, {data[to_size(axis)]});
  const Int after = axis + indices.rank() - batch_dims;
  const Ints shape =
      join(slice(data, 0, axis), slice(indices.shape, batch_dims), slice(data, axis + 1));
  return address(shape, data, [=, &indices](const Ints& at) {
    const Int index =
        index_of(join(slice(at, 0, batch_dims), slice(at, axis, after)), indices.shape);
    return join(slice(at, 0, axis), {positions[to_size(index)]}, slice(at, after));
  });
}

Addresses address_elements(Evaluation& evaluation) {
  const Ints data = at_least_1d(evaluation.input(0).shape);
  const Array& indices = evaluation.index_input(1);
  const Ints shape = at_least_1d(indices.shape);
  const Int axis = resolve_axis(evaluation.integer("axis"), evaluation.input(0).rank());
  require(shape.size() == data.size(), kShapeMismatch);
  for (std::size_t i = 0; i < data.size(); ++i) {
    require(i == to_size(axis) || shape[i] <= data[i], kShapeMismatch);
  }
  const Ints positions = resolve_all(evaluation, indices, {data[to_size(axis)]});
  Addresses addresses = address(shape, data, [=](const Ints& at) {
    return with(at, axis, positions[to_size(index_of(at, shape))]);
  });
  addresses.shape = indices.shape;
  return addresses;
}

Addresses address_tuples(Evaluation& evaluation, Int batch_dims) {
  const Array& data = evaluation.input(0);
  const Array& indices = evaluation.index_input(1);
  require(indices.rank() >= 1, kShapeMismatch);
  require(0 <= batch_dims && batch_dims < indices.rank(), kInvalidArgument);
  const Int length = indices.shape.back();
  require(length >= 1 && length <= data.rank() - batch_dims, kShapeMismatch);
  require_same_batch(data.shape, indices.shape, batch_dims);
  const Ints positions =
      resolve_all(evaluation, indices, slice(data.shape, batch_dims, batch_dims + length));
  const Ints tuples = slice(indices.shape, 0, indices.rank() - 1);
  const Ints shape = join(tuples, slice(data.shape, batch_dims + length));
  return address(shape, data.shape, [=, &indices](const Ints& at) {
    const Int first = index_of(at, tuples) * length;
    return join(slice(at, 0, batch_dims), slice(positions, first, first + length),
                slice(at, indices.rank() - 1));
  });
}

Addresses address_axes(Evaluation& evaluation, Int first_index_input) {
  const Ints data = at_least_1d(evaluation.input(0).shape);
  Ints axes = evaluation.list("axes");
  const Int count = static_cast<Int>(axes.size());
  require(count >= 1 && count == evaluation.input_count() - first_index_input, kInvalidArgument);
  std::vector<bool> indexed(data.size());
  for (Int& axis : axes) {
    axis = resolve_axis(axis, evaluation.input(0).rank());
    require(!indexed[to_size(axis)], kInvalidAxis);
    indexed[to_size(axis)] = true;
  }
  Ints common;
  std::vector<Ints> positions;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    require(i == 0 || axes[i - 1] < axes[i], kInvalidArgument);
    const Array& indices = evaluation.index_input(first_index_input + static_cast<Int>(i));
    common = broadcast_shape(common, indices.shape);
    positions.push_back(resolve_all(evaluation, indices, {data[to_size(axes[i])]}));
  }
  Ints others;
  for (std::size_t axis = 0; axis < data.size(); ++axis) {
    if (!indexed[axis]) others.push_back(data[axis]);
  }
  const Int begin = axes.back() - axes.front() == count - 1 ? axes.front() : 0;
  const Int end = begin + static_cast<Int>(common.size());
  const Ints shape = join(slice(others, 0, begin), common, slice(others, begin));
  return address(shape, data, [=, &evaluation](const Ints& at) {
    const Int point = index_of(slice(at, begin, end), common);
    Ints source = join(slice(at, 0, begin), slice(at, end));
    for (std::size_t i = 0; i < axes.size(); ++i) {
      const Ints& own = evaluation.input(first_index_input + static_cast<Int>(i)).shape;
      const Int position = positions[i][to_size(broadcast_index(point, own, common))];
      source = join(slice(source, 0, axes[i]), {position}, slice(source, axes[i]));
    }
    return source;
  });
}

}  // namespace pluck::test
