#include "kernels/elementwise/per_axis.h"

#include "kernels/common/running_address.h"
#include "kernels/elementwise/quantization_check.h"

namespace pluck::detail {
namespace {

constexpr DtypeSet kZeroPointDtypes = kShortIntegers | PLUCK_BUILD_I32 | PLUCK_BUILD_U32;

bool check_list(Call& call, const TensorView& list, DtypeSet dtypes, std::ptrdiff_t length,
                Name name) {
  return call.input(list, make_role(dtypes, dtypes), name) &&
         call.same_rank(list.rank(), 1, name) && call.same_size(list.count(), length, name, 0);
}

std::int64_t zero_point_at(const Byte* entry, Dtype dtype) {
  switch (dtype) {
    case Dtype::i8: return load<std::int8_t>(entry);
    case Dtype::u8: return load<std::uint8_t>(entry);
    case Dtype::i16: return load<std::int16_t>(entry);
    case Dtype::u16: return load<std::uint16_t>(entry);
    case Dtype::i32: return load<std::int32_t>(entry);
    default: return load<std::uint32_t>(entry);
  }
}

// Whether `check` accepts the address of each entry. A broadcast list has one, however long it is.
template <class Check>
bool all_entries(const TensorView& list, Check check) {
  const std::ptrdiff_t step = step_of(list, 0);
  const std::ptrdiff_t count = step == 0 ? lesser<std::ptrdiff_t>(list.count(), 1) : list.count();
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    if (!check(bytes_of(list) + i * step)) return false;
  }
  return true;
}

struct PerAxis {
  const Conversion& conversion;
  const TensorView* zero_points;
};

// Operands 2 and 3 are the scales and the zero points. Each row that is handed on has one of each.
void convert_positions(const MapBlock& block, const void* parameters) {
  const PerAxis& per_axis = *static_cast<const PerAxis*>(parameters);
  const bool varies_along_rows = block.inner.step[2] != 0 || block.inner.step[3] != 0;
  const auto& positions = varies_along_rows ? block.inner : block.outer;
  MapBlock row = block;
  if (varies_along_rows) row.inner = block.outer;
  row.outer.size = 1;

  Conversion conversion = per_axis.conversion;
  const MapLoop loop = conversion.loop();
  for (std::ptrdiff_t left = positions.size; left > 0; --left, row.advance(positions)) {
    conversion.quantization.scale = load_at<float>(row.address[2]);
    if (per_axis.zero_points != nullptr) {
      conversion.quantization.zero_point = static_cast<std::int32_t>(
          zero_point_at(pointer_to(row.address[3]), per_axis.zero_points->dtype()));
    }
    loop(row, &conversion);
  }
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

bool check_entries(Call& call, const AxisQuantization& along, Dtype dtype) {
  const auto is_good_scale = [&](const Byte* entry) {
    return check_scale(call, load<float>(entry), "scales");
  };
  const auto is_good_zero_point = [&](const Byte* entry) {
    return check_zero_point(call, zero_point_at(entry, along.zero_points->dtype()), dtype,
                            "zero_points");
  };
  return all_entries(*along.scales, is_good_scale) &&
         (!along.zero_points || all_entries(*along.zero_points, is_good_zero_point));
}

void convert_per_axis(const KernelContext& ctx, const TensorView& data,
                      const AxisQuantization& along, int axis, const Conversion& conversion,
                      const Tensor& out) {
  const int trailing_axes = data.rank() - 1 - axis;
  const PerAxis per_axis{conversion, along.zero_points.get()};
  // Without zero points, the scales fill their place and are not read there.
  const TensorView& zero_points = along.zero_points ? *along.zero_points : *along.scales;
  map(ctx, out, {data, {*along.scales, trailing_axes}, {zero_points, trailing_axes}},
      convert_positions, &per_axis);
}

}  // namespace pluck::detail
