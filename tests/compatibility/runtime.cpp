#include <cstring>

#include "calls.h"

using namespace pluck;  // NOLINT(google-build-using-namespace)

namespace {

bool same(const char* a, const char* b) { return std::strcmp(a, b) == 0; }

void use_types() {
  static_assert(PLUCK_VERSION_MAJOR >= 0 && PLUCK_VERSION_MINOR >= 0 && PLUCK_VERSION_PATCH >= 0);
  static_assert(kMaxRank == PLUCK_MAX_RANK && kDtypeCount >= 13 && kMaxOutputs >= 4);
  static_assert(dtype_of<Half>() == Dtype::f16 && dtype_size(Dtype::u64) == 8 && is_element<float>);
  static_assert(is_integer(Dtype::u8) && is_signed_integer(Dtype::i16) && is_floating(Dtype::bf16));
  static_assert(static_cast<int>(Error::unknown_kernel) == 11 &&
                static_cast<int>(Dtype::f64) == 12);
  CHECK(same(dtype_name(Dtype::boolean), "bool") && same(error_name(Error::overlap), "overlap"));
  CHECK(Half::from_float(1).bits == 0x3C00 && Half{0x4000}.to_float() == 2);
  CHECK(BFloat16::from_float(1).bits == 0x3F80 && BFloat16{0x4000}.to_float() == 2);
}

void use_shapes() {
  const int sizes[] = {2, 3};
  const Shape shape{2, std::size_t{3}};
  CHECK(shape == Shape::of(sizes, 2) && shape != Shape() && shape.ok() && shape.rank() == 2);
  CHECK(shape.count() == 6 && shape[1] == 3 && shape.end() - shape.begin() == 2);
  CHECK(Shape::failed(Error::overlap).error() == Error::overlap);

  IntList list = IntList::of(sizes, 1);
  list.push_back(1);
  CHECK(list.ok() && list.size() == 2 && list[0] == 2 && list.end() - list.begin() == 2);
  CHECK(list == IntList{2, 1} && list != IntList());

  Coordinate at;
  std::ptrdiff_t found = 0;
  CHECK(index_to_coordinate(shape, 5, at) == Error::ok && at == Coordinate{1, 2});
  CHECK(coordinate_to_index(shape, at, found) == Error::ok && found == 5);
  CHECK(coordinate_to_offset(shape, {1, 2}, at, found) == Error::ok && found == 5);
  Odometer odometer(shape);
  odometer.next();
  CHECK(!odometer.done() && odometer.index() == 1 && odometer.coordinate() == Coordinate{0, 1});
}

template <class View>
void use_derived_views(const View& view) {
  CHECK(view.permute({1, 0}).stride(1) == 3 && view.reshape({6}).rank() == 1);
  CHECK(view.slice(1, 0, none, 2).size(1) == 2 && view.narrow(1, 1, 2).count() == 4);
  CHECK(view.select(0, -1).template data_as<float>() == view.template data_as<float>() + 3);
  CHECK(view.flip(0).stride(0) == -3 && view.unsqueeze(0).squeeze(0).shape() == view.shape());
  CHECK(!view.broadcast({2, 2, 3}).is_dense() && view.squeeze(0).error() == Error::shape_mismatch);
}

void use_views() {
  float memory[6] = {};
  std::array<float, 6> container = {};
  const Buffer buffer(memory, Dtype::f32, 6);
  CHECK(buffer.data() == memory && buffer.dtype() == Dtype::f32 &&
        ConstBuffer(buffer).length() == 6);
  CHECK(ConstBuffer(&memory[0]).length() == kUnknownLength && !TensorView().ok() && !Tensor().ok());
  CHECK(TensorView(container, {6}).data() == container.data());
  CHECK(TensorView({memory, 6}, {2}, {-2}, 4).ok() &&
        TensorView::spec(Dtype::i8, {4}).count() == 4);
  CHECK(Tensor::room(memory).is_room() && Tensor::room(memory, 4).capacity() == 4);
  CHECK(Tensor::fixed(memory, {2}, {2}, 1).data() == memory + 1);
  use_derived_views(TensorView(memory, {2, 3}));
  use_derived_views(Tensor::fixed(memory, {2, 3}));

  const TensorView view(memory, {6});
  const TensorView* const pointers[] = {&view};
  TensorList list = TensorList::of(pointers, 1);
  list.push_back(&view);
  CHECK(list.ok() && list.size() == 2 && list[1].dtype() == Dtype::f32);
  Tensor tensor = Tensor::room(memory);
  CHECK(OptionalInput(view).get() == &view && !OptionalInput(none) && Output(tensor)->is_room());
  CHECK(OptionalOutput(&tensor).get() == &tensor && !OptionalOutput(none));
}

void use_context() {
  alignas(8) unsigned char arena[32];
  KernelContext ctx;
  ScratchArena& scratch = ctx.set_scratch(arena, sizeof arena).scratch();
  CHECK(scratch.allocate(8, 8) == arena && scratch.used() == 8 && scratch.available() == 24);
  scratch.rewind(0);
  CHECK(ScratchArena(arena, 4).available() == 4);
  CHECK(ctx.isa() == best_isa() && isa_available(ctx.isa()) && ctx.set_isa(best_isa()));
  CHECK(same(isa_name(Isa::helium), "helium"));

  Executor executor;
  executor.run = [](void* /*self*/, int chunks, Executor::Task task, void* closure) {
    while (chunks-- > 0) task(closure, chunks);
  };
  executor.self = nullptr;
  executor.concurrency = kMaxChunks;
  executor.min_chunk_cost = 1;
  std::ptrdiff_t items = 0;
  CHECK(ctx.set_executor(&executor).executor() == &executor);
  CHECK(ctx.bulk_execute(10, 5,
                         [&](int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) {
                           items += end - begin;
                         }) == 2 &&
        items == 10);

  int events = 0;
  ctx.set_profile_hook(
      [](void* user, const char* /*kernel*/, ProfileEvent event) {
        *static_cast<int*>(user) += event == ProfileEvent::begin ? 1 : 10;
      },
      &events);
  const std::int32_t data[] = {7};
  Room<std::int32_t> out;
  gather_out(ctx, TensorView(data, {1}), TensorView(data, {1}), 0, out.tensor);
  const Failure failure = ctx.failure();
  CHECK(events == 11 && !ctx.ok() && ctx.error() == Error::index_out_of_range);
  CHECK(failure.code == ctx.error() && same(failure.kernel, "gather") &&
        same(failure.argument, "indices"));
  CHECK(failure.value == 7 && !failure.value_is_unsigned && failure.limit == 1 &&
        failure.position == 0);
  char line[96];
  CHECK(format_failure(failure, line, sizeof line) == std::strlen(line));
  ctx.clear();
  CHECK(ctx.ok() && ctx.fail(failure) == failure.code);
}

void use_registry() {
  const KernelInfo* const sort = find_kernel("sort");
  CHECK(all_kernels().size() >= 32 && sort != nullptr && same(sort->name(), "sort"));
  if (sort == nullptr) return;
  const InputInfo& input = sort->inputs()[0];
  const OutputInfo& output = sort->outputs()[0];
  const AttributeInfo& axis = *sort->attributes().begin();
  CHECK(same(input.name, "data") && !input.optional && !input.variadic);
  CHECK(same(output.name, "values") && output.optional && output.may_alias == 1);
  CHECK(same(axis.name, "axis") && axis.type == AttributeType::integer && !axis.required);
  CHECK(axis.default_value.integer == -1 && axis.words.size() == 0);

  const std::int64_t entries[] = {1};
  CHECK(AttributeValue::of_real(2).real == 2 && same(AttributeValue::of_word("add").word, "add"));
  CHECK(AttributeValue::of_list(Span<const std::int64_t>(entries, 1)).list.end() == entries + 1);

  const std::int32_t data[] = {1, 2};
  const TensorView view(data, {2});
  Room<std::int32_t> values;
  Room<std::int32_t> indices;
  const TensorView* inputs[] = {&view};
  const Attribute attributes[] = {{"axis", AttributeValue::of_integer(0)},
                                  {"descending", AttributeValue::of_boolean(true)}};
  Tensor* outputs[] = {&values.tensor, &indices.tensor};
  const KernelArguments arguments{inputs, attributes, outputs};
  KernelContext ctx;
  CHECK(sort->output_shape(arguments, 1) == Shape{2} && sort->scratch(arguments).least == 0);
  CHECK(sort->run(ctx, arguments) == Error::ok && values.holds({2, 1}));
  CHECK(call_kernel(ctx, "sort", arguments) == Error::ok && indices.holds({1, 0}));
}

}  // namespace

void use_runtime() {
  use_types();
  use_shapes();
  use_views();
  use_context();
  use_registry();
}
