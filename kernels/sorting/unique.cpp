// SPDX-License-Identifier: Apache-2.0
#include <pluck/unique.h>

#include "kernels/sorting/distinct.h"
#include "kernels/sorting/label_counts.h"
#include "kernels/sorting/ranked_outputs.h"
#include "runtime/room.h"

namespace pluck {
namespace detail {
namespace {

enum OutputNumber : std::uint8_t { kValues, kFirst, kInverse, kCounts, kOutputs };

struct Plan {
  const TensorView& data;
  int axis = kNoAxis;
  // The elements or slices.
  std::ptrdiff_t count = 0;

  PLUCK_FAST_INLINE bool make(Call& call, OptionalAxis given) {
    if (!call.input(data, kData, "data")) return false;
    count = data.count();
    if (!given) return true;
    if (!call.axis(*given, data.rank())) return false;
    count = axis_size(data, *given);
    if (data.rank() > 0) axis = *given;
    return true;
  }

  Shape shape(int output, std::ptrdiff_t groups) const {
    if (output != kValues || axis == kNoAxis) {
      return list_of(output == kInverse ? count : groups);
    }
    return with_size(data.shape(), axis, groups);
  }

  PLUCK_FAST_INLINE ScratchSize scratch(bool sorted) const {
    const auto width = static_cast<std::size_t>(position_width(count));
    const std::size_t least = ScratchLayout().add(count, sorted ? width : 2 * width).bytes();
    const bool has_radix = data.count() == count && count > kSmallK && width == 4;
    return {least, has_radix ? radix_scratch(count).bytes() : least};
  }
};

Name name_of(int output) {
  if (output == kValues) return "values";
  if (output == kFirst) return "first";
  return output == kInverse ? Name("inverse") : Name("counts");
}

using Outputs = Tensor* const[kOutputs];

bool check_outputs(Call& call, const Plan& plan, const Outputs& outputs,
                   const ScratchArena& granted) {
  PLUCK_UNROLL(4)
  for (int i = 0; i < kOutputs; ++i) {
    if (outputs[i] == nullptr) continue;
    const Tensor& out = *outputs[i];
    const bool suits = i == kValues ? call.output_dtype(out, exactly(plan.data.dtype()), name_of(i))
                                    : call.index_output_dtype(
                                          out, plan.count - (i == kCounts ? 0 : 1), name_of(i));
    if (!suits || !check_apart(call, granted, out, i == kValues ? plan.data.count() : plan.count)) {
      return false;
    }
  }
  return true;
}

PLUCK_NOINLINE bool shape_outputs(Call& call, const Plan& plan, const Outputs& outputs,
                                  std::ptrdiff_t groups) {
  const Shape values = plan.shape(kValues, groups);
  const auto length = [&](int output) { return output == kInverse ? plan.count : groups; };
  if (!call.place(*outputs[kValues], values, name_of(kValues))) return false;
  PLUCK_UNROLL(3)
  for (int i = kFirst; i < kOutputs; ++i) {
    if (outputs[i] == nullptr) continue;
    if (!place_list(call, *outputs[i], length(i), name_of(i))) return false;
  }
  set_shape(*outputs[kValues], values);
  PLUCK_UNROLL(3)
  for (int i = kFirst; i < kOutputs; ++i) {
    if (outputs[i] != nullptr) set_length(*outputs[i], length(i));
  }
  return true;
}

// Returns false if the values range too widely. This and the next are kept apart, so that their
// frames do not add up.
template <class Bits>
PLUCK_NOINLINE bool unique_labels(Call& call, const Plan& plan, const Outputs& outputs,
                                  Byte* scratch, std::size_t bytes) {
  const KeyRun run = {bytes_of(plan.data), sizeof(Bits), plan.count, plan.data.dtype(), {}};
  LabelCounts<Bits> labels;
  const std::ptrdiff_t groups = labels.count(run, reinterpret_cast<Counter*>(scratch),
                                             (bytes - (kScratchAlignment - 1)) / sizeof(Counter));
  if (groups != 0 && shape_outputs(call, plan, outputs, groups)) {
    labels.write(list_slots(outputs[kValues]), list_slots(outputs[kCounts]), groups);
  }
  return groups != 0;
}

PLUCK_NOINLINE void unique_slices(Call& call, const Plan& plan, const Outputs& outputs,
                                  Byte* scratch, bool radix, bool sorted) {
  Distinct distinct(plan.data, plan.axis, plan.count);
  const std::ptrdiff_t groups = distinct.group(call.context().isa(), scratch, radix);
  if (shape_outputs(call, plan, outputs, groups) && groups != 0) {
    distinct.write(sorted, *outputs[kValues], list_slots(outputs[kFirst]),
                   list_slots(outputs[kInverse]), list_slots(outputs[kCounts]));
  }
}

}  // namespace
}  // namespace detail

using namespace detail;

Error unique_out(KernelContext& ctx, const TensorView& data, OptionalAxis axis, Output values,
                 OptionalOutput first, OptionalOutput inverse, OptionalOutput counts,
                 const UniqueOptions& options) {
  Call call(ctx, "unique");
  Plan plan = {data};
  Outputs outputs = {&*values, first.get(), inverse.get(), counts.get()};
  if (!plan.make(call, axis)) return call.finish();
  const ScratchSize size = plan.scratch(options.sorted);
  ScratchArena granted;
  if (call.scratch(size, granted) && check_outputs(call, plan, outputs, granted)) {
    const std::size_t bytes = granted.available();
    Byte* const scratch = take<Byte>(granted, 1);
    constexpr DtypeSet kLabels = kBuiltIntegers & ~dtypes_of_width(8);
    bool is_done = false;
    if (!first && !inverse && options.sorted && plan.axis == kNoAxis && plan.count != 0 &&
        data.is_dense() && is_among(data.dtype(), kLabels)) {
      with_width<kLabels>(width_of(data), [&](auto bits) {
        is_done = unique_labels<decltype(bits)>(call, plan, outputs, scratch, bytes);
      });
    }
    if (!is_done) unique_slices(call, plan, outputs, scratch, bytes > size.least, options.sorted);
  }
  return call.finish();
}

std::array<Shape, 4> unique_shape(const TensorView& data, OptionalAxis axis,
                                  const UniqueOptions& /*options*/) {
  Query query;
  Plan plan = {data};
  plan.make(query.call(), axis);
  const auto answer = [&](int output) { return query.answer(plan.shape(output, plan.count)); };
  return {answer(kValues), answer(kFirst), answer(kInverse), answer(kCounts)};
}

ScratchSize unique_scratch(const TensorView& data, OptionalAxis axis,
                           const UniqueOptions& options) {
  Query query;
  Plan plan = {data};
  return query.answer(plan.make(query.call(), axis) ? plan.scratch(options.sorted) : ScratchSize());
}

}  // namespace pluck
