// Defines the kernels of probe.h to print what they get, and calls them in C and by name. It builds
// only in the tree that test_generator.py makes.
#include <pluck/pluck.h>
#include <pluck/pluck_c.h>
#include <pluck/registry.h>

#include <cstdio>

namespace pluck {

Error probe_out(KernelContext&, const TensorView& data, OptionalInput extra, Scaling scaling,
                int axis, Output, OptionalOutput spare, const ProbeOptions& options) {
  std::printf("data=%td extra=%d scale=%g axis=%d spare=%d ", data.count(), bool(extra),
              scaling.scale, axis, bool(spare));
  std::printf("wrap=%d alpha=%g low=%g edge=%d stride=%d axes=%d table=%g,%d count=%d\n",
              options.wrap_negative, options.alpha, options.low.value_or(-1), int(options.edge),
              int(options.stride[1]), options.axes ? options.axes->size() : -1, options.table.scale,
              int(options.table.zero_point), options.count);
  return Error::ok;
}
std::array<Shape, 2> probe_shape(const TensorView& data, int axis) {
  return {data.shape(), Shape(axis)};
}
ScratchSize probe_scratch(Scaling, const ProbeOptions&) { return {}; }

Error fill_out(KernelContext&, std::ptrdiff_t length, Output) {
  std::printf("fill %td\n", length);
  return Error::ok;
}
Error fill_out(KernelContext&, std::ptrdiff_t length, Output, const IndexOptions& options) {
  std::printf("fill %td wrap=%d\n", length, options.wrap_negative);
  return Error::ok;
}
Shape fill_shape(std::ptrdiff_t length) { return Shape(length); }
ScratchSize fill_scratch(std::ptrdiff_t) { return {}; }

}  // namespace pluck

using namespace pluck;

static void print_signatures() {
  for (const KernelInfo* kernel : all_kernels()) {
    std::printf("%s:", kernel->name());
    for (const InputInfo& each : kernel->inputs()) {
      std::printf(" %s%s", each.name, each.optional ? "?" : "");
    }
    for (const AttributeInfo& each : kernel->attributes()) {
      std::printf(" %s%s%s", each.name, each.required ? "" : "?", each.is_size ? "#" : "");
    }
    for (const OutputInfo& each : kernel->outputs()) {
      std::printf(" %s%s=%u", each.name, each.optional ? "?" : "", unsigned(each.may_alias));
    }
    std::puts("");
  }
}

static void call_in_c() {
  std::int8_t memory[5];
  pluck_context ctx = pluck_context_make(nullptr, 0);
  const pluck_view data = PLUCK_VIEW(memory, PLUCK_SHAPE(5));
  pluck_tensor out = PLUCK_ROOM(memory);
  pluck_probe_options options = {};
  pluck_probe_out(&ctx, &data, nullptr, {}, 3, &out, nullptr, &options);

  const std::int64_t list[] = {7, 8};
  options.alpha = 2;
  options.low = 4;
  options.stride = options.axes = {list, 2};
  options.table.zero_point = 6;
  options.count = 9;
  pluck_probe_out(&ctx, &data, &data, {false, 0.5F, 0}, 3, &out, &out, &options);

  options = {};
  options.has_wrap_negative = options.has_alpha = options.has_low = options.has_edge = true;
  options.has_axes = true;
  pluck_probe_out(&ctx, &data, nullptr, {}, 3, &out, nullptr, &options);

  std::printf("shape %td\n", pluck_probe_shape(&data, 3).spare.sizes[0]);
  pluck_fill_out(&ctx, 4, &out);
  pluck_fill_with_options_out(&ctx, 4, &out, nullptr);
}

static void call_by_name() {
  KernelContext ctx;
  const TensorView data = TensorView::spec(Dtype::i8, {5});
  Tensor out;
  const TensorView* const inputs[] = {&data, &data};
  Tensor* const outputs[] = {&out, &out};
  const std::int64_t list[] = {7, 8};
  const Attribute given[] = {{"axis", AttributeValue::of_integer(3)},
                             {"data_scale", AttributeValue::of_real(0.5)},
                             {"alpha", AttributeValue::of_real(2)},
                             {"low", AttributeValue::of_real(4)},
                             {"stride", AttributeValue::of_list(list)},
                             {"axes", AttributeValue::of_list(list)},
                             {"table_zero_point", AttributeValue::of_integer(6)},
                             {"count", AttributeValue::of_integer(9)}};
  call_kernel(ctx, "probe", {{inputs, 1}, {given, 1}, {outputs, 1}});
  call_kernel(ctx, "probe", {inputs, given, outputs});

  const Attribute fill[] = {{"length", AttributeValue::of_integer(4)},
                            {"wrap_negative", AttributeValue::of_boolean(false)}};
  call_kernel(ctx, "fill", {{}, fill, {outputs, 1}});
}

int main() {
  print_signatures();
  call_in_c();
  call_by_name();
}
