// SPDX-License-Identifier: Apache-2.0
#include "integrations/executorch/boxing.h"

#include <executorch/runtime/core/event_tracer_hooks.h>

#include <cstring>

namespace pluck::detail::et {
namespace {

namespace runtime = executorch::runtime;

bool is_lacking(const Failure& failure) {
  return failure.code == Error::dtype_not_built || failure.code == Error::invalid_dtype ||
         failure.code == Error::scratch_too_small || failure.code == Error::overlap ||
         failure.cause == Cause::too_many_axes;
}

// The kernel that would have had the call without the table, or null. A selective build may have
// registered it for these dtypes and dim orders alone.
__attribute__((noinline)) OpFunction find_registered(const char* name, Stack stack) {
  using Axis = executorch::aten::DimOrderType;
  // Batch norm has the most: five inputs, three outputs and the result.
  runtime::TensorMeta tensors[9];
  std::size_t count = 0;
  for (const EValue* value : stack) {
    if (!value->isTensor() || count == std::size(tensors)) continue;
    const auto order = value->toTensor().dim_order();
    tensors[count++] = {value->toTensor().scalar_type(),
                        {const_cast<Axis*>(order.data()), order.size()}};
  }
  const auto found = runtime::get_op_function_from_registry(name, {tensors, count});
  return found.ok() ? *found : nullptr;
}

// The event has the name that ExecuTorch's generated code would give it.
__attribute__((noinline)) bool call_traced(const Operator& op, Attempt& attempt, Stack stack) {
  char event[80] = "native_call_";
  std::strncat(event, std::strrchr(op.name, ':') + 1, sizeof event - sizeof "native_call_");
  const runtime::internal::EventTracerProfileOpScope scope(attempt.internal_event_tracer(), event);
  if (!op.call(attempt, stack)) return false;
  if (attempt.failure.code != Error::ok) return true;
  const std::size_t result = stack.size() - 1;
  const std::size_t end = op.outputs == 0 ? result + 1 : result;
  for (std::size_t i = result - op.outputs; i < end; ++i) {
    runtime::internal::event_tracer_log_evalue(attempt.internal_event_tracer(), *stack[i]);
  }
  return true;
}

}  // namespace

void dispatch(const Operator& op, HandOver rule, OpFunction self, EtContext& context, Stack stack) {
  Attempt attempt(context);
  const bool is_traced =
      runtime::internal::event_tracer_enabled() && context.internal_event_tracer() != nullptr;
  if (!(is_traced ? call_traced(op, attempt, stack) : op.call(attempt, stack))) {
    ET_LOG(Error, "%s: the arguments do not match its schema", op.name);
    context.fail(runtime::Error::InvalidProgram);
    return;
  }
  if (attempt.failure.code == Error::ok) return;
  const bool hands_over = rule == HandOver::always || is_lacking(attempt.failure);
  const OpFunction other = hands_over ? find_registered(op.name, stack) : nullptr;
  // The application may have put the table in the global registry.
  if (other != nullptr && other != self) {
    other(context, stack);
  } else {
    report(context, op.name, attempt.failure);
  }
}

}  // namespace pluck::detail::et
