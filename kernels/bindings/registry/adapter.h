// SPDX-License-Identifier: Apache-2.0
// What the generated entries use to pass a call's tensors to a kernel. `KernelInfo` has checked
// that the required ones are there.
#pragma once

#include <type_traits>

#include "kernels/bindings/registry/attributes.h"
#include "kernels/bindings/registry/box_codings.h"
#include "kernels/bindings/registry/pixel_formats.h"
#include "runtime/access.h"

namespace pluck::detail {

template <class Pointer>
std::remove_const_t<Pointer> entry_or_null(Span<Pointer> list, std::size_t i) {
  return i < list.size() ? list[i] : nullptr;
}

inline TensorList inputs_from(const KernelArguments& given, std::size_t first) {
  return TensorList::of(given.inputs.begin() + first, given.inputs.size() - first);
}

// Which of `values` and `indices`, the first two outputs, the call has.
inline Want wanted(const KernelArguments& given) {
  const bool values = entry_or_null(given.outputs, 0) != nullptr;
  const bool indices = entry_or_null(given.outputs, 1) != nullptr;
  return values == indices ? Want::both : (values ? Want::values : Want::indices);
}

template <class... Adapters>
constexpr KernelInfo entry(const char* name, Span<const InputInfo> inputs,
                           Span<const AttributeInfo> attributes, Span<const OutputInfo> outputs,
                           Adapters... adapters) {
  return Access::kernel_info(name, inputs, attributes, outputs, adapters...);
}

}  // namespace pluck::detail
