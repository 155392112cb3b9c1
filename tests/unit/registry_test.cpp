// SPDX-License-Identifier: Apache-2.0
#include <pluck/registry.h>

#include "tests/support/catch.h"
#include "tests/support/placement.h"

namespace pluck::test {
namespace {

using Value = AttributeValue;

std::string signature_of(const char* name) {
  const KernelInfo* kernel = find_kernel(name);
  REQUIRE(kernel != nullptr);
  std::string text;
  for (const InputInfo& input : kernel->inputs()) text += input.name + std::string(" ");
  text += "->";
  for (const OutputInfo& output : kernel->outputs()) {
    text += std::string(" ") + output.name + (output.optional ? "?" : "");
  }
  return text;
}

std::string attribute_of(const char* kernel, const std::string& name) {
  for (const AttributeInfo& info : find_kernel(kernel)->attributes()) {
    if (name != info.name) continue;
    const char* const types[] = {"absent", "integer", "boolean", "real", "word", "list"};
    const Value& value = info.default_value;
    std::string text = types[static_cast<int>(info.type)];
    for (const char* word : info.words) text += std::string(" ") + word;
    if (value.type == AttributeType::absent) return text + (info.required ? "" : "?");
    return text + " = " + (value.type == AttributeType::word ? value.word : to_text(value.integer));
  }
  return "unknown";
}

// Gathers element 2 of {5, 6, 7}, and returns it or "error argument".
std::string gather_with(const std::vector<Attribute>& attributes, std::size_t input_count = 2,
                        std::size_t output_count = 1) {
  const std::int8_t data[] = {5, 6, 7};
  const std::int32_t index[] = {2};
  std::int8_t result[1] = {};
  const TensorView views[] = {{data, {3}}, {index, {1}}};
  const TensorView* const inputs[] = {&views[0], &views[1], &views[1]};
  Tensor out = Tensor::room(result);
  Tensor* const outputs[] = {&out, &out};
  const KernelArguments arguments{
      {inputs, input_count}, {attributes.data(), attributes.size()}, {outputs, output_count}};
  KernelContext ctx;
  const Error error = call_kernel(ctx, "gather", arguments);
  if (output_count == 1) {
    CHECK(find_kernel("gather")->output_shape(arguments, 0).error() == error);
    CHECK(find_kernel("gather")->scratch(arguments).error == error);
    CHECK(find_kernel("gather")->output_shape(arguments, 1).error() != Error::ok);
  }
  return ctx.ok() ? to_text(result[0])
                  : error_name(error) + std::string(" ") + ctx.failure().argument;
}

TEST_CASE("kernels are found by their exact names", "[registry]") {
  for (const KernelInfo* kernel : all_kernels()) {
    CHECK(find_kernel(std::string(kernel->name()).c_str()) == kernel);
    CHECK(kernel->outputs().size() <= kMaxOutputs);
  }
  for (const char* name : {"", "gathe", "gatherx", "Gather", static_cast<const char*>(nullptr)}) {
    KernelContext ctx;
    CHECK(find_kernel(name) == nullptr);
    CHECK(call_kernel(ctx, name, {}) == Error::unknown_kernel);
    CHECK(ctx.error() == Error::unknown_kernel);
  }
}

TEST_CASE("a kernel reflects its signature", "[registry]") {
  CHECK(signature_of("gather") == "data indices -> out");
  CHECK(signature_of("nonzero") == "data -> indices count?");
  CHECK(attribute_of("gather", "axis") == "integer");
  CHECK(attribute_of("gather", "batch_dims") == "integer = 0");
  CHECK(attribute_of("gather", "wrap_negative") == "boolean = 1");
  CHECK(attribute_of("gather", "out_of_range") == "word error skip clamp = error");
  CHECK(attribute_of("argmax", "axis") == "integer?");
  CHECK(attribute_of("nonzero", "fill") == "integer = -1");
}

TEST_CASE("a call by name checks its attributes", "[registry]") {
  const Attribute axis{"axis", Value::of_integer(0)};
  CHECK(gather_with({axis}) == "7");
  CHECK(gather_with({{"wrap_negative", Value::of_boolean(false)}, axis, {"batch_dims", {}}}) ==
        "7");
  CHECK(gather_with({}) == "invalid_argument axis");
  CHECK(gather_with({{"axis", {}}}) == "invalid_argument axis");
  CHECK(gather_with({axis, axis}) == "invalid_argument axis");
  CHECK(gather_with({{"axis", Value::of_real(0)}}) == "invalid_argument axis");
  CHECK(gather_with({{"axis", Value::of_integer(Int{1} << 32)}}) == "invalid_axis axis");
  CHECK(gather_with({axis, {"axes", axis.value}}) == "invalid_argument attributes");
  CHECK(gather_with({axis, {nullptr, axis.value}}) == "invalid_argument attributes");
  for (const Value& value : {Value::of_integer(2), Value::of_word("yes")}) {
    CHECK(gather_with({axis, {"wrap_negative", value}}) == "invalid_argument wrap_negative");
  }
  for (const Value& value : {Value::of_word("skipped"), Value::of_word(nullptr), axis.value}) {
    CHECK(gather_with({axis, {"out_of_range", value}}) == "invalid_argument out_of_range");
  }
}

TEST_CASE("a call by name checks how many tensors it has", "[registry]") {
  const Attribute axis{"axis", Value::of_integer(0)};
  CHECK(gather_with({axis}, 1, 1) == "invalid_argument indices");
  CHECK(gather_with({axis}, 3, 1) == "invalid_argument inputs");
  CHECK(gather_with({axis}, 2, 0) == "invalid_argument out");
  CHECK(gather_with({axis}, 2, 2) == "invalid_argument outputs");
}

}  // namespace
}  // namespace pluck::test
