// SPDX-License-Identifier: Apache-2.0
// Checks the arguments of a call by name against the kernel's signature.
#include <pluck/kernel_info.h>

#include "kernels/bindings/registry/generated/registry_entries.h"
#include "kernels/bindings/registry/same_text.h"
#include "runtime/call.h"

namespace pluck {
namespace {

// Converts `given` to the type that `info` declares. A word also gets its number among the choices.
bool convert(const AttributeInfo& info, const AttributeValue& given, AttributeValue& value) {
  const bool is_whole =
      given.type == AttributeType::integer || given.type == AttributeType::boolean;
  value = given;
  value.type = info.type;
  switch (info.type) {
    case AttributeType::integer:
      return is_whole &&
             (!info.is_size || static_cast<std::ptrdiff_t>(given.integer) == given.integer);
    case AttributeType::boolean: return is_whole && (given.integer == 0 || given.integer == 1);
    case AttributeType::real:
      if (is_whole) value.real = static_cast<double>(given.integer);
      return is_whole || given.type == AttributeType::real;
    case AttributeType::list:
      if (is_whole) value.list = {&given.integer, 1};
      return is_whole || given.type == AttributeType::list;
    default:
      value.integer = 0;
      for (const char* word : info.words) {
        if (given.type == AttributeType::word && detail::same_text(given.word, word)) return true;
        ++value.integer;
      }
      return false;
  }
}

// A call's attributes in the kernel's order, or the name of the argument that is wrong.
class Binding {
 public:
  Binding(const KernelInfo& kernel, const KernelArguments& arguments) {
    bind_attributes(kernel.attributes(), arguments.attributes);
    const Span<const InputInfo> inputs = kernel.inputs();
    const bool variadic = inputs.size() > 0 && inputs[inputs.size() - 1].variadic;
    check_tensors(inputs, arguments.inputs, variadic, "inputs");
  }

  template <class Info, class Pointer>
  void check_tensors(Span<const Info> declared, Span<Pointer> given, bool variadic,
                     detail::Name list) {
    if (given.size() > declared.size() && !variadic) refuse(list);
    for (std::size_t i = 0; i < declared.size(); ++i) {
      if (!declared[i].optional && (i >= given.size() || given[i] == nullptr)) {
        refuse(declared[i].name);
      }
    }
  }

  const char* fault() const { return fault_; }
  const AttributeValue* values() const { return values_; }

 private:
  void refuse(detail::Name name) {
    if (fault_ == nullptr) fault_ = name.text();
  }

  void bind_attributes(Span<const AttributeInfo> declared, Span<const Attribute> given) {
    std::size_t known = 0;
    for (std::size_t i = 0; i < declared.size(); ++i) {
      const AttributeInfo& info = declared[i];
      const AttributeValue* value = &info.default_value;
      std::size_t matches = 0;
      for (const Attribute& attribute : given) {
        if (!detail::same_text(attribute.name, info.name)) continue;
        ++matches;
        if (attribute.value.type != AttributeType::absent) value = &attribute.value;
      }
      known += matches;
      const bool absent = value->type == AttributeType::absent;
      if (matches > 1 || (absent ? info.required : !convert(info, *value, values_[i]))) {
        refuse(info.name);
      }
    }
    if (known != given.size()) refuse("attributes");
  }

  const char* fault_ = nullptr;
  AttributeValue values_[detail::kMaxAttributes];
};

}  // namespace

Error KernelInfo::run(KernelContext& ctx, const KernelArguments& arguments) const {
  Binding binding(*this, arguments);
  binding.check_tensors(outputs_, arguments.outputs, false, "outputs");
  if (binding.fault() == nullptr) return run_(ctx, arguments, binding.values());
  Failure failure;
  failure.code = Error::invalid_argument;
  failure.kernel = name_;
  failure.argument = binding.fault();
  return ctx.fail(failure);
}

Shape KernelInfo::output_shape(const KernelArguments& arguments, std::size_t output) const {
  const Binding binding(*this, arguments);
  if (binding.fault() != nullptr || output >= outputs_.size()) {
    return Shape::failed(Error::invalid_argument);
  }
  return shape_(arguments, binding.values(), output);
}

ScratchSize KernelInfo::scratch(const KernelArguments& arguments) const {
  const Binding binding(*this, arguments);
  if (binding.fault() != nullptr) return {0, 0, Error::invalid_argument};
  return scratch_(arguments, binding.values());
}

}  // namespace pluck
