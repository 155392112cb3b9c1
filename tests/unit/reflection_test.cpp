// How the registry derives an entry from a kernel's typed functions, on a kernel made for the test.
#include "kernels/bindings/registry/adapter.h"
#include "tests/support/catch.h"

namespace pluck::detail {
namespace {

struct ProbeOptions : IndexPolicy {
  bool flag = true;
  int number = 7;
  double real = 0.5;
  std::optional<int> maybe;
};

struct PlainOptions {
  int other = -3;
};

}  // namespace

PLUCK_FIELDS(ProbeOptions, PLUCK_FIELD(flag), PLUCK_FIELD(number), PLUCK_FIELD(real),
             PLUCK_FIELD(maybe));
PLUCK_FIELDS(PlainOptions, PLUCK_FIELD(other));

namespace {

Error probe_out(KernelContext& /*ctx*/, const TensorView& /*data*/, OptionalInput /*extra*/,
                const TensorList& /*rest*/, int /*axis*/, const IntList& /*sizes*/, Output /*out*/,
                OptionalOutput /*spare*/, const ProbeOptions& /*options*/, PlainOptions /*plain*/) {
  return Error::ok;
}

// The shape and the scratch show what arrived.
Shape probe_shape(const TensorView& data, OptionalInput extra, const TensorList& /*rest*/, int axis,
                  const IntList& /*sizes*/, const ProbeOptions& options, PlainOptions /*plain*/) {
  return Shape(data.count(), extra ? 1 : 0, axis, options.number);
}

ScratchSize probe_scratch(const TensorView& /*data*/, Want want, int axis) {
  return {static_cast<std::size_t>(want), static_cast<std::size_t>(axis), Error::ok};
}

auto probe_signature() {
  return reflect(&probe_out, 0b101, "data", "extra", "rest", "axis", "sizes", "out", "spare");
}

TEST_CASE("a parameter's type says whether it is an input or an output", "[registry]") {
  const auto signature = probe_signature();
  std::string inputs;
  for (const InputInfo& input : signature.inputs) {
    inputs += input.name + std::string(input.optional ? "? " : input.variadic ? "... " : " ");
  }
  CHECK(inputs == "data extra? rest... ");
  CHECK(signature.outputs[0].name == std::string("out"));
  CHECK(!signature.outputs[0].optional);
  CHECK(signature.outputs[0].may_alias == 0b101);
  CHECK(signature.outputs[1].optional);
  CHECK(signature.outputs[1].may_alias == 0);
}

TEST_CASE("attributes and the fields of options are declared with their defaults", "[registry]") {
  const auto signature = probe_signature();
  const char* const types[] = {"absent", "integer", "boolean", "real", "word", "list"};
  std::string text;
  for (const AttributeInfo& info : signature.attributes) {
    text += info.name + std::string(info.required ? ":" : "?") + types[static_cast<int>(info.type)];
    text += " ";
  }
  CHECK(text ==
        "axis:integer sizes:list flag?boolean number?integer real?real maybe?integer "
        "wrap_negative?boolean out_of_range?word other?integer ");
  CHECK(signature.attributes[2].default_value.integer == 1);
  CHECK(signature.attributes[3].default_value.integer == 7);
  CHECK(signature.attributes[4].default_value.real == 0.5);
  CHECK(signature.attributes[5].default_value.type == AttributeType::absent);
  CHECK(signature.attributes[7].default_value.word == std::string("error"));
  CHECK(signature.attributes[7].words.size() == 3);
  CHECK(signature.attributes[8].default_value.integer == -3);
}

TEST_CASE("an options struct counts as one attribute for each field", "[registry]") {
  CHECK(kind_of<ProbeOptions>() == Parameter::options);
  CHECK(count_attributes<ProbeOptions>() == 6);
  CHECK(count_attributes<IntList>() == 1);
  CHECK(count_attributes<Want>() == 0);
}

TEST_CASE("parameters are numbered within their kind, and fields as attributes", "[registry]") {
  const std::size_t numbers[] = {0, 0, 0, 1, 0, 1, 0, 7, 1};
  for (std::size_t place = 0; place < std::size(numbers); ++place) {
    CHECK(number_of<KernelContext, TensorView, int, OptionalInput, Output, ProbeOptions, Want,
                    PlainOptions, OptionalOutput>(place) == numbers[place]);
  }
}

TEST_CASE("an entry passes each argument to its parameter", "[registry]") {
  const auto signature = probe_signature();
  const KernelInfo kernel =
      Adapter<&probe_out, &probe_shape, &probe_scratch>::entry("probe", signature);
  const TensorView data = TensorView::spec(Dtype::i8, {5});
  const TensorView* const inputs[] = {&data, nullptr, &data};
  const Attribute attributes[] = {{"sizes", AttributeValue::of_list({})},
                                  {"axis", AttributeValue::of_integer(2)}};
  const KernelArguments arguments{inputs, attributes, {}};
  CHECK(kernel.name() == std::string("probe"));
  CHECK(kernel.output_shape(arguments, 0) == Shape(5, 0, 2, 7));
  CHECK(kernel.scratch(arguments).least == static_cast<std::size_t>(Want::both));
  CHECK(kernel.scratch(arguments).best == 2);
}

}  // namespace
}  // namespace pluck::detail
