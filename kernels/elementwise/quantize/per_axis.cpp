// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/quantize/per_axis.h"

#include "kernels/common/checks/quantization_checks.h"
#include "kernels/common/tuning.h"

namespace pluck::detail {
namespace {

constexpr DtypeSet kZeroPointDtypes = kShortIntegers | PLUCK_BUILD_I32 | PLUCK_BUILD_U32;

PLUCK_FAST_INLINE bool check_list(Call& call, const TensorView& list, DtypeSet dtypes,
                                  std::ptrdiff_t length, Name name) {
  return call.input(list, make_role(dtypes, dtypes), name) &&
         call.same_rank(list.rank(), 1, name) && call.same_size(list.count(), length, name, 0);
}

// Whether `check` accepts the address of each entry. A broadcast list has one, however long it is.
template <class Check>
bool all_entries(const TensorView& list, Check check) {
  const std::ptrdiff_t step = step_of(list, 0);
  const std::ptrdiff_t count = step == 0 ? lesser<std::ptrdiff_t>(list.count(), 1) : list.count();
  const Byte* entry = bytes_of(list);
  for (std::ptrdiff_t left = count; left != 0; --left, entry = advanced(entry, step)) {
    if (PLUCK_UNLIKELY(!check(address_of(entry)))) return false;
  }
  return true;
}

}  // namespace

bool plan_per_axis(Call& call, const TensorView& data, const AxisQuantization& along, int& axis) {
  axis = along.axis;
  if (!call.axis(axis, data.rank())) return false;
  if (!along.scales) return call.fail({Error::invalid_tensor, Cause::unassigned}, "scales");
  const std::ptrdiff_t length = axis_size(data, axis);
  return check_list(call, *along.scales, PLUCK_BUILD_F32, length, "scales") &&
         (!along.zero_points ||
          check_list(call, *along.zero_points, kZeroPointDtypes, length, "zero_points"));
}

bool check_entries(Call& call, const AxisQuantization& along, Dtype dtype, PerAxis& job) {
  const auto is_good_scale = [&](std::uintptr_t entry) {
    return check_scale(call, load_at<float>(entry), "scales");
  };
  const auto is_good_zero_point = [&](std::uintptr_t entry) {
    const Dtype listed = job.scaling.zero_points = along.zero_points->dtype();
    std::int64_t value = zero_point_at(entry, listed);
    if (value == 0) return true;
    job.zero_points = along.zero_points.get();
    if (listed == Dtype::u32) value &= UINT32_MAX;
    return check_zero_point(call, value, dtype, "zero_points");
  };
  return all_entries(*along.scales, is_good_scale) &&
         (!along.zero_points || all_entries(*along.zero_points, is_good_zero_point));
}

void convert_per_axis(const KernelContext& ctx, const TensorView& data,
                      const AxisQuantization& along, const PerAxis& job, const Tensor& out) {
  const int trailing = data.rank() - 1 - job.axis;
  const TensorView& scales = *along.scales;
  // In a dense output, the stride is the length of a run with one scale.
  const bool by_elements = job.by_elements != nullptr && job.zero_points == nullptr &&
                           absolute(Access::strides(out)[job.axis]) <= tuning::kShortMapRow;
  const MapLoop loop = by_elements ? job.by_elements : job.by_rows;
  const MapInputs inputs = {data, {scales, trailing}, {job.zero_points, trailing}};
  MapBlock block;
  if (!as_one_block(ctx, out, inputs, block)) {
    return map_strided(ctx, out, inputs, loop, &job.scaling, !by_elements);
  }
  if (by_elements && block.outer.size > 1) return map_block(block, loop, &job.scaling);
  if (!by_elements && moves_later_inputs(block.inner)) std::swap(block.inner, block.outer);
  loop(block, &job.scaling);
}

}  // namespace pluck::detail
