#include <pluck/unique.h>

#include "kernels/sorting/distinct.h"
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

  bool make(Call& call, OptionalAxis given) {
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

  ScratchSize scratch(bool sorted) const {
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

bool shape_outputs(Call& call, const Plan& plan, const Outputs& outputs, std::ptrdiff_t groups) {
  for (int i = 0; i < kOutputs; ++i) {
    if (outputs[i] != nullptr && !call.place(*outputs[i], plan.shape(i, groups), name_of(i))) {
      return false;
    }
  }
  for (int i = 0; i < kOutputs; ++i) {
    if (outputs[i] != nullptr) set_shape(*outputs[i], plan.shape(i, groups));
  }
  return true;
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
    Distinct distinct(data, plan.axis, plan.count);
    const bool radix = granted.available() > size.least;
    const std::ptrdiff_t groups = distinct.group(ctx.isa(), take<Byte>(granted, 1), radix);
    if (shape_outputs(call, plan, outputs, groups) && groups != 0) {
      distinct.write(options.sorted, *values, list_slots(first.get()), list_slots(inverse.get()),
                     list_slots(counts.get()));
    }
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
