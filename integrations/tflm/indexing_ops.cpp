// SPDX-License-Identifier: Apache-2.0
// Ops that take or make indices.
#include <algorithm>
#include <cstring>

#include "integrations/tflm/node.h"

namespace pluck::tflm {
namespace {

// TFLite counts no index from the end.
template <class KernelOptions>
KernelOptions without_wrapping(OutOfRange out_of_range = OutOfRange::error) {
  return KernelOptions().set_wrap_negative(false).set_out_of_range(out_of_range);
}

bool gather_along(Node& node, const TensorView& data, const TensorView& indices) {
  auto options = without_wrapping<GatherOptions>();
  options.batch_dims = node.options.batch_dims + (node.options.batch_dims < 0 ? indices.rank() : 0);
  const int axis = node.options.axis;
  if (node.preparing()) {
    return is_index_dtype(indices.dtype()) &&
           node.gives_reshaped(gather_shape(data, indices, axis, options), data.dtype());
  }
  return succeeded(gather_out(node.ctx, data, indices, axis, node.output(), options));
}

bool gather(Node& node) { return gather_along(node, node.input(0), node.input(1)); }

bool embedding_lookup(Node& node) { return gather_along(node, node.input(1), node.input(0)); }

bool gather_nd(Node& node) {
  const TensorView data = node.input(0);
  const TensorView indices = node.input(1);
  const auto options = without_wrapping<GatherOptions>();
  if (node.preparing()) {
    return is_index_dtype(indices.dtype()) &&
           node.gives_reshaped(gather_nd_shape(data, indices, options), data.dtype());
  }
  return succeeded(gather_nd_out(node.ctx, data, indices, node.output(), options));
}

bool scatter_nd(Node& node) {
  const TensorView indices = node.input(0);
  const TensorView updates = node.input(1);
  const TensorView zeros = zero_of(updates.dtype()).broadcast(shape_of(node.input(2)));
  const auto options = without_wrapping<ScatterOptions>().set_reduce(Reduce::add);
  if (node.preparing()) {
    return is_index_dtype(indices.dtype()) &&
           node.gives(scatter_nd_shape(zeros, indices, updates, options), updates.dtype());
  }
  return succeeded(scatter_nd_out(node.ctx, zeros, indices, updates, node.output(), options));
}

// The number of segments is the one that the model declares.
bool sum_segments(Node& node, OutOfRange out_of_range) {
  const TensorView data = node.input(0);
  const TensorView ids = node.input(1);
  const TensorView zeros = zero_of(data.dtype()).broadcast(node.declared().shape());
  const auto options = without_wrapping<ScatterOptions>(out_of_range).set_reduce(Reduce::add);
  if (node.preparing()) {
    return ids.dtype() == Dtype::i32 && is_index_dtype(Dtype::i32) && !is_quantized(data.dtype()) &&
           node.gives(scatter_slices_shape(zeros, ids, data, 0, options), data.dtype());
  }
  return succeeded(scatter_slices_out(node.ctx, zeros, ids, data, 0, node.output(), options));
}

bool segment_sum(Node& node) { return sum_segments(node, OutOfRange::error); }

// A negative id drops its row, but one that is too great is an error.
bool unsorted_segment_sum(Node& node) {
  const std::ptrdiff_t segments = node.declared().size(0);
  if (node.preparing()) {
    return integer_of(node.input(2)) == segments && sum_segments(node, OutOfRange::skip);
  }
  const TensorView ids = node.input(1);
  const auto* id = ids.data_as<std::int32_t>();
  for (std::ptrdiff_t i = 0; id != nullptr && i < ids.count(); ++i) {
    if (id[i] < segments) continue;
    node.ctx.fail(
        {Error::index_out_of_range, false, "scatter_slices", "indices", id[i], segments, i});
    return false;
  }
  return sum_segments(node, OutOfRange::skip);
}

bool one_hot(Node& node) {
  const TensorView indices = node.input(0);
  const std::optional<int> depth = integer_of(node.input(1));
  const TensorView on = node.input(2);
  const TensorView off = node.input(3);
  if (!depth || on.count() != 1 || off.count() != 1 || on.dtype() != off.dtype()) return false;
  alignas(std::int64_t) unsigned char pair[2 * sizeof(std::int64_t)] = {};
  const TensorView values(ConstBuffer(pair, on.dtype(), 2), {2});
  const auto options = without_wrapping<IndexOptions>(OutOfRange::skip);
  const int axis = node.options.axis;
  if (node.preparing()) {
    return is_index_dtype(indices.dtype()) &&
           node.gives(one_hot_shape(indices, values, *depth, axis, options), on.dtype());
  }
  const std::size_t width = dtype_size(on.dtype());
  std::memcpy(pair, off.data(), width);
  std::memcpy(pair + width, on.data(), width);
  return succeeded(one_hot_out(node.ctx, indices, values, *depth, axis, node.output(), options));
}

bool topk(Node& node) {
  const TensorView data = node.input(0);
  const std::optional<int> k = integer_of(node.input(1));
  if (!k) return false;
  if (!node.preparing()) {
    node.lend(node.state<Scratch>());
    return succeeded(topk_out(node.ctx, data, *k, node.output(0), node.output(1)));
  }
  const Shape shape = topk_shape(data, *k);
  const Dtype index_dtype = node.declared(1).dtype();
  if (node.output_count() != 2 || !is_data_dtype(data.dtype()) || !is_index_dtype(index_dtype) ||
      !node.declares(0, shape, data.dtype()) || !node.declares(1, shape, index_dtype)) {
    return false;
  }
  const std::optional<Scratch> scratch = node.request(topk_scratch(data, *k).best);
  return scratch && node.keep(*scratch);
}

bool bucketize(Node& node) {
  const TensorView values = node.input(0);
  const auto* boundaries = static_cast<const float*>(node.options.array);
  const TensorView table(boundaries, {node.options.array_length});
  constexpr SearchsortedOptions kRight = {true};
  if (!node.preparing()) {
    return succeeded(searchsorted_out(node.ctx, table, values, node.output(), kRight));
  }
  return is_data_dtype(Dtype::f32) && is_index_dtype(Dtype::i32) &&
         node.has_output(searchsorted_shape(table, values, kRight), Dtype::i32) &&
         std::is_sorted(boundaries, boundaries + table.count());
}

// Whether `count` steps of `delta` are the fewest that cover `span`.
bool covers(std::int64_t span, std::int64_t delta, std::ptrdiff_t count) {
  const std::int64_t ahead = delta < 0 ? -span : span;
  const std::int64_t step = delta < 0 ? -delta : delta;
  return step > 0 && ahead >= 0 && ahead <= count * step && ahead > (count - 1) * step;
}

bool covers(float span, float delta, std::ptrdiff_t count) {
  const float steps = span / delta;
  return steps >= 0 && steps <= static_cast<float>(count) && steps > static_cast<float>(count - 1);
}

// Its inputs may change from run to run, so long as they give the declared length.
template <class T, class Wide>
bool range_of(Node& node) {
  Wide given[3] = {};
  bool is_known = true;
  for (int number = 0; number < 3; ++number) {
    const TensorView scalar = node.input(number);
    if (scalar.dtype() != dtype_of<T>() || scalar.count() != 1) return false;
    is_known = is_known && scalar.data() != nullptr;
    if (is_known) given[number] = *scalar.data_as<T>();
  }
  const auto [start, limit, delta] = given;
  const std::ptrdiff_t count = node.declared().count();
  if (is_known && !covers(limit - start, delta, count)) {
    node.ctx.fail({Error::invalid_argument, false, "range", "limit"});
    return false;
  }
  if (node.preparing()) return node.has_output({count}, dtype_of<T>());
  if (!check_output_memory(node, "range")) return false;
  T* out = node.output().data_as<T>();
  Wide value = start;
  for (std::ptrdiff_t i = 0; i < count; ++i, value += delta) out[i] = static_cast<T>(value);
  return true;
}

bool range(Node& node) {
  return node.input_dtype(0) == Dtype::f32 ? range_of<float, float>(node)
                                           : range_of<std::int32_t, std::int64_t>(node);
}

}  // namespace

const Op kGather = {36, 2, gather};
const Op kGatherNd = {107, 2, gather_nd};
const Op kEmbeddingLookup = {7, 2, embedding_lookup};
const Op kScatterNd = {122, 3, scatter_nd};
const Op kSegmentSum = {125, 2, segment_sum};
const Op kUnsortedSegmentSum = {155, 3, unsorted_segment_sum};
const Op kOneHot = {85, 4, one_hot};
const Op kTopkV2 = {48, 2, topk};
const Op kBucketize = {147, 1, bucketize};
const Op kRange = {96, 3, range};

}  // namespace pluck::tflm
