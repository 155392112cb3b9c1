// SPDX-License-Identifier: Apache-2.0
#include "tests/support/bound_call.h"

#include "tests/support/placement.h"

namespace pluck::test {
namespace {

// Text that does not suit the declared type goes in as what it looks like, to be refused.
AttributeValue to_value(const std::string& text, AttributeType declared, Ints& list) {
  double real = 0;
  if (declared == AttributeType::real && parse_real(text, real)) {
    return AttributeValue::of_real(real);
  }
  if (parse_list(text, list)) {
    return list.size() == 1 && declared != AttributeType::list
               ? AttributeValue::of_integer(list[0])
               : AttributeValue::of_list({list.data(), list.size()});
  }
  return parse_real(text, real) ? AttributeValue::of_real(real)
                                : AttributeValue::of_word(text.c_str());
}

}  // namespace

BoundCall::BoundCall(const KernelInfo& kernel, const Call& call)
    : inputs(call.inputs.size()), outputs(call.outputs.size()), lists_(call.attributes.size()) {
  for (std::size_t i = 0; i < lists_.size(); ++i) {
    const Setting& setting = call.attributes[i];
    AttributeType declared = AttributeType::absent;
    for (const AttributeInfo& info : kernel.attributes()) {
      if (setting.name == info.name) declared = info.type;
    }
    attributes_.push_back({setting.name.c_str(), to_value(setting.text, declared, lists_[i])});
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    inputs[i] = TensorView::spec(to_dtype(call.inputs[i].type), to_shape(call.inputs[i].shape));
    input_pointers_.push_back(&inputs[i]);
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    output_pointers_.push_back(call.outputs[i].given ? &outputs[i] : nullptr);
  }
}

KernelArguments BoundCall::arguments() const {
  return {{input_pointers_.data(), input_pointers_.size()},
          {attributes_.data(), attributes_.size()},
          {output_pointers_.data(), output_pointers_.size()}};
}

}  // namespace pluck::test
