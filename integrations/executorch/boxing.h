// SPDX-License-Identifier: Apache-2.0
// Makes kernel tables: the operators in the boxed form that ExecuTorch's interpreter calls.
#pragma once

#include <pluck/executorch.h>

#include <array>
#include <utility>

#include "integrations/executorch/operator_call.h"

namespace pluck::detail::et {

using executorch::runtime::EValue;
using executorch::runtime::Kernel;
using executorch::runtime::OpFunction;
// A call's arguments, which end with its outputs, and then its result.
using Stack = executorch::runtime::Span<EValue*>;

struct Operator {
  const char* name;
  // Returns false if the stack does not match the schema.
  bool (*call)(EtContext&, Stack);
  // 0 for an operator that works in place.
  std::size_t outputs;
};

// Which rejected calls go to the kernel in the global registry.
enum class HandOver : std::uint8_t {
  // Those for want of a dtype, a rank or memory. Any other is the caller's mistake, and is
  // reported.
  when_lacking,
  // All: pluck's kernel takes fewer arguments than the operator does.
  always,
};

// Calls `op`, whose boxed form is `self`, as ExecuTorch's generated code would.
void dispatch(const Operator& op, HandOver rule, OpFunction self, EtContext& context, Stack stack);

template <class T>
struct Unboxed {
  static auto from(const EValue& value) { return value.tryTo<T>(); }
};

template <class T>
struct Unboxed<std::optional<T>> {
  static auto from(const EValue& value) { return value.tryToOptional<T>(); }
};

// Operators with one signature share this code.
template <class Function>
struct Signature;

template <class Result, class First, class... Rest>
struct Signature<Result (*)(EtContext&, First, Rest...)> {
  using Function = Result (*)(EtContext&, First, Rest...);
  static constexpr bool kIsInPlace = std::is_same_v<First, EtTensor&>;
  static constexpr std::size_t kOutputs = (std::size_t{std::is_same_v<Rest, EtTensor&>} + ...);

  __attribute__((noinline)) static bool call(Function function, EtContext& context, Stack stack) {
    return stack.size() == sizeof...(Rest) + 2 &&
           unbox_and_call(function, context, stack, std::index_sequence_for<Rest...>());
  }

  template <std::size_t... kAt>
  static bool unbox_and_call(Function function, EtContext& context, Stack stack,
                             std::index_sequence<kAt...> /*positions*/) {
    return call_if_ok(function, context, stack, Unboxed<std::decay_t<First>>::from(*stack[0]),
                      Unboxed<std::decay_t<Rest>>::from(*stack[kAt + 1])...);
  }

  template <class... Results>
  static bool call_if_ok(Function function, EtContext& context, [[maybe_unused]] Stack stack,
                         Results&&... arguments) {
    if (!(arguments.ok() && ...)) return false;
    if constexpr (kIsInPlace) {
      // Only an in-place operator's result is not among the values already.
      *stack[sizeof...(Results)] = EValue(function(context, *arguments...));
    } else {
      function(context, *arguments...);
    }
    return true;
  }
};

template <auto kFunction>
bool call_unboxed(EtContext& context, Stack stack) {
  return Signature<decltype(kFunction)>::call(kFunction, context, stack);
}

template <auto kFunction>
constexpr Operator describe(const char* name) {
  return {name, call_unboxed<kFunction>, Signature<decltype(kFunction)>::kOutputs};
}

template <const auto& kOperators, HandOver kRule, std::size_t kAt>
void boxed(EtContext& context, Stack stack) {
  dispatch(kOperators[kAt], kRule, boxed<kOperators, kRule, kAt>, context, stack);
}

template <const auto& kOperators, HandOver kRule, std::size_t... kAt>
constexpr std::array<Kernel, sizeof...(kAt)> box_each(std::index_sequence<kAt...> /*positions*/) {
  return {Kernel(kOperators[kAt].name, boxed<kOperators, kRule, kAt>)...};
}

// The kernel table of an array of operators.
template <const auto& kOperators, HandOver kRule>
constexpr auto box() {
  return box_each<kOperators, kRule>(std::make_index_sequence<std::size(kOperators)>());
}

}  // namespace pluck::detail::et
