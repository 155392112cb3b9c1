// SPDX-License-Identifier: Apache-2.0
// Each kernel's own checks of attributes, shapes and dtypes, with the argument that each names.
#include <pluck/pluck.h>
#include <pluck/registry.h>

#include <cstdlib>
#include <map>
#include <sstream>

#include "tests/reference/model.h"
#include "tests/support/catch.h"
#include "tests/support/staged_call.h"

namespace pluck::test {
namespace {

// KernelModel::valid_call describes the text. A later value replaces an earlier one.
std::map<std::string, std::string> parse_arguments(const std::string& text) {
  std::map<std::string, std::string> arguments;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const std::size_t equals = word.find('=');
    const std::string name = word.substr(0, equals);
    arguments[name] = word.substr(equals + 1);
    if (arguments[name] == "none") arguments.erase(name);
  }
  return arguments;
}

Type dtype_in(const std::string& text) {
  Type type = Type::u8;
  REQUIRE(parse_type(text.substr(0, text.find('[')), type));
  return type;
}

Array parse_input(const std::string& text) {
  const std::size_t open = text.find('[');
  const std::size_t close = text.find(']');
  Ints shape;
  REQUIRE(parse_list(text.substr(open + 1, close - open - 1), shape));
  Array array(dtype_in(text), shape);
  const Bits bits = std::strtoull(text.c_str() + close + 1, nullptr, 0);
  for (Int i = 0; i < array.count(); ++i) array.set(i, bits);
  return array;
}

// Runs the call and returns its error, and the argument that the failure names.
std::string outcome_of(const KernelInfo& kernel, const std::string& text,
                       const std::string& error) {
  auto arguments = parse_arguments(text);
  Case call;
  call.call.kernel = kernel.name();
  call.expected.error = error;
  for (const InputInfo& input : kernel.inputs()) {
    const auto given = arguments.extract(input.name);
    if (given) call.call.inputs.push_back(parse_input(given.mapped()));
  }
  // A list's second tensor.
  if (const auto more = arguments.extract("more")) {
    call.call.inputs.push_back(parse_input(more.mapped()));
  }
  for (const OutputInfo& output : kernel.outputs()) {
    const auto given = arguments.extract(output.name);
    call.call.outputs.push_back({!given.empty(), given ? dtype_in(given.mapped()) : Type::u8, 600});
  }
  for (const auto& [name, value] : arguments) call.call.set(name, value);

  QueriedCase queried(kernel, call);
  const Replay dense;
  StagedCall staged(queried, dense);
  const std::string problem = staged.run(call.expected);
  if (staged.ctx.ok()) return "ok";
  return problem.empty() ? error + " " + staged.ctx.failure().argument : problem;
}

TEST_CASE("each kernel's own checks name the argument at fault", "[refusals]") {
  for (const KernelInfo* kernel : all_kernels()) {
    const std::string name = kernel->name();
    const KernelModel& model = model_of(name);
    INFO(model.name);
    REQUIRE(model.valid_arguments != nullptr);
    const std::string valid = model.valid_arguments;
    CHECK(outcome_of(*kernel, valid, "ok") == "ok");
    for (const KernelModel::Check& check : model.checks) {
      const std::string error = check.error;
      const std::string change = check.change;
      INFO(valid << " with " << change);
      const std::string named = change.substr(0, change.find('='));
      CHECK(outcome_of(*kernel, valid + " " + change, error) ==
            (error == "ok" ? error : error + " " + named));
    }
  }
}

// "error argument", after which the context is ready for the next call.
std::string take_failure(KernelContext& ctx) {
  const std::string text =
      ctx.ok() ? "ok" : error_name(ctx.error()) + std::string(" ") + ctx.failure().argument;
  ctx.clear();
  return text;
}

template <class Enum>
Enum after(Enum last) {
  return static_cast<Enum>(static_cast<int>(last) + 1);
}

// The registry refuses these before a kernel sees them.
TEST_CASE("typed calls refuse what cannot be said by name", "[refusals]") {
  const float numbers[6] = {};
  const std::ptrdiff_t zero[1] = {};
  float floats[4] = {};
  std::int32_t integers[4] = {};
  bool flags[6] = {};
  const TensorView data(numbers, {1});
  const TensorView index(zero, {1});
  Tensor out = Tensor::room(floats);
  Tensor positions = Tensor::room(integers);
  KernelContext ctx;

  gather_out(ctx, data, index, 0, out, GatherOptions().set_out_of_range(after(OutOfRange::clamp)));
  CHECK(take_failure(ctx) == "invalid_argument out_of_range");
  const IndexOptions no_policy = IndexOptions().set_out_of_range(after(OutOfRange::clamp));
  gather_elements_out(ctx, data, index, 0, out, no_policy);
  CHECK(take_failure(ctx) == "invalid_argument out_of_range");
  index_out(ctx, data, {index}, {0}, out, no_policy);
  CHECK(take_failure(ctx) == "invalid_argument out_of_range");
  gather_nd_out(ctx, data, index, out, GatherOptions().set_out_of_range(no_policy.out_of_range));
  CHECK(take_failure(ctx) == "invalid_argument out_of_range");
  one_hot_out(ctx, index, TensorView(numbers, {2}), 1, 0, out, no_policy);
  CHECK(take_failure(ctx) == "invalid_argument out_of_range");
  bincount_out(ctx, index, 1, positions, no_policy);
  CHECK(take_failure(ctx) == "invalid_argument out_of_range");
  scatter_slices_out(ctx, data, index, data, 0, out,
                     ScatterOptions().set_reduce(after(Reduce::mean)));
  CHECK(take_failure(ctx) == "invalid_argument reduce");
  nonzero_out(ctx, data, positions, none,
              NonzeroOptions().set_layout(after(NonzeroLayout::columns)));
  CHECK(take_failure(ctx) == "invalid_argument layout");
  compare_out(ctx, data, data, after(Relation::greater_equal), Tensor::room(flags));
  CHECK(take_failure(ctx) == "invalid_argument relation");
  compare_scalar_out(ctx, data, 0, after(Relation::greater_equal), Tensor::room(flags));
  CHECK(take_failure(ctx) == "invalid_argument relation");
  classify_out(ctx, data, {}, 1, positions, none,
               ClassifyOptions().set_activation(after(Activation::identity)));
  CHECK(take_failure(ctx) == "invalid_argument activation");
  AxisQuantization along(0, data);
  along.scales = none;
  quantize_per_axis_out(ctx, data, along, positions);
  CHECK(take_failure(ctx) == "invalid_tensor scales");
  index_out(ctx, data, TensorList::of(nullptr, 0), {}, out);
  CHECK(take_failure(ctx) == "invalid_argument indices");
  const IntList unreadable = IntList::of(static_cast<const std::int64_t*>(nullptr), 1);
  unravel_index_out(ctx, index, unreadable, positions);
  CHECK(take_failure(ctx) == "invalid_argument shape");
  transpose_out(ctx, data, unreadable, out);
  CHECK(take_failure(ctx) == "invalid_argument perm");
  index_out(ctx, data, {index}, unreadable, out);
  CHECK(take_failure(ctx) == "invalid_argument axes");
  copy_out(ctx, data.broadcast({3}), Tensor::fixed(floats, {2}));
  CHECK(take_failure(ctx) == "shape_mismatch data");
  CHECK(topk_scratch(data, 1, after(Want::indices)).error == Error::invalid_argument);

  const TensorView box(numbers, {6, 1});
  detect_out(ctx, box, {}, after(YoloFormat::v5), out, out, positions, none);
  CHECK(take_failure(ctx) == "invalid_argument format");
  detect_out(ctx, box, {}, YoloFormat::v8, out, out, positions, none,
             DetectOptions().set_fit(after(ImageFit::center_crop)));
  CHECK(take_failure(ctx) == "invalid_argument fit");

  if constexpr (sizeof(std::ptrdiff_t) > 4) {
    classify_out(ctx, data.broadcast({PTRDIFF_MAX / 8}), {}, 1, positions, none);
    CHECK(take_failure(ctx) == "shape_mismatch scores");
  }
}

TEST_CASE("a result over the rank limit is refused", "[refusals][limits]") {
  const std::int32_t zeros[2] = {};
  std::int32_t memory[2] = {};
  TensorView deepest(zeros, {});
  while (deepest.rank() < kMaxRank) deepest = deepest.unsqueeze(0);
  const TensorView square(zeros, {1, 1});
  KernelContext ctx;
  gather_out(ctx, square, deepest, 0, Tensor::room(memory));
  CHECK(take_failure(ctx) == "invalid_tensor out");
  one_hot_out(ctx, deepest, TensorView(zeros, {2}), 1, 0, Tensor::room(memory));
  CHECK(take_failure(ctx) == "invalid_tensor out");
  scatter_slices_out(ctx, square, deepest, deepest, 0, Tensor::room(memory));
  CHECK(take_failure(ctx) == "invalid_tensor updates");
}

}  // namespace
}  // namespace pluck::test
