// The operators in the boxed form that ExecuTorch's interpreter calls.
#include <pluck/executorch.h>

#include <utility>

#include "integrations/executorch/operator_call.h"

namespace pluck::et {
namespace {

using executorch::runtime::EValue;
using executorch::runtime::Kernel;
using executorch::runtime::OpFunction;
using Stack = executorch::runtime::Span<EValue*>;

template <class T>
struct Unboxed {
  static auto from(const EValue& value) { return value.tryTo<T>(); }
};

template <class T>
struct Unboxed<std::optional<T>> {
  static auto from(const EValue& value) { return value.tryToOptional<T>(); }
};

const char* name_of(OpFunction function) {
  for (const Kernel& kernel : kernels()) {
    if (kernel.op_ == function) return kernel.name_;
  }
  return "";
}

// Gives a call that pluck cannot serve to the kernel that would have had it, if there is one.
bool hand_over(EtContext& context, Stack stack, OpFunction self) {
  if (std::all_of(stack.begin(), stack.end(), [](const EValue* value) {
        return !value->isTensor() || is_supported(value->toTensor());
      })) {
    return false;
  }
  const char* const name = name_of(self);
  if (!executorch::runtime::registry_has_op_function(name)) return false;
  const OpFunction other = *executorch::runtime::get_op_function_from_registry(name);
  // The application may have put this table in the global registry.
  if (other == self) return false;
  other(context, stack);
  return true;
}

template <class Result, class... Parameters, std::size_t... kAt>
bool unbox_and_call(Result (*function)(EtContext&, Parameters...), EtContext& context, Stack stack,
                    std::index_sequence<kAt...> /*positions*/) {
  std::tuple arguments = {Unboxed<std::decay_t<Parameters>>::from(*stack[kAt])...};
  if (!(std::get<kAt>(arguments).ok() && ...)) return false;
  if constexpr (std::is_same_v<std::tuple_element_t<0, std::tuple<Parameters...>>, EtTensor&>) {
    // Only an in-place operator's result is not among the values already.
    *stack[sizeof...(kAt)] = EValue(function(context, *std::get<kAt>(arguments)...));
  } else {
    function(context, *std::get<kAt>(arguments)...);
  }
  return true;
}

template <class Result, class... Parameters>
constexpr std::size_t count_arguments(Result (* /*function*/)(EtContext&, Parameters...)) {
  return sizeof...(Parameters);
}

// The stack holds the arguments, then the result.
template <auto kFunction>
void boxed(EtContext& context, Stack stack) {
  constexpr std::size_t kCount = count_arguments(kFunction);
  if (hand_over(context, stack, boxed<kFunction>)) return;
  if (stack.size() != kCount + 1 ||
      !unbox_and_call(kFunction, context, stack, std::make_index_sequence<kCount>())) {
    ET_LOG(Error, "%s: the arguments do not match its schema", name_of(boxed<kFunction>));
    context.fail(executorch::runtime::Error::InvalidProgram);
  }
}

constexpr Kernel kKernels[] = {
    Kernel("aten::argmax.out", boxed<native::argmax_out>),
    Kernel("aten::argmin.out", boxed<native::argmin_out>),
    Kernel("aten::bucketize.Tensor_out", boxed<native::bucketize_out>),
    Kernel("aten::cumsum.out", boxed<native::cumsum_out>),
    Kernel("aten::embedding.out", boxed<native::embedding_out>),
    Kernel("aten::gather.out", boxed<native::gather_out>),
    Kernel("aten::index.Tensor_out", boxed<native::index_out>),
    Kernel("aten::index_put.out", boxed<native::index_put_out>),
    Kernel("aten::index_put_", boxed<native::index_put_in_place>),
    Kernel("aten::index_select.out", boxed<native::index_select_out>),
    Kernel("aten::masked_fill.Scalar_out", boxed<native::masked_fill_out>),
    Kernel("aten::masked_scatter.out", boxed<native::masked_scatter_out>),
    Kernel("aten::masked_select.out", boxed<native::masked_select_out>),
    Kernel("aten::max.dim_max", boxed<native::max_out>),
    Kernel("aten::min.dim_min", boxed<native::min_out>),
    Kernel("aten::nonzero.out", boxed<native::nonzero_out>),
    Kernel("aten::permute_copy.out", boxed<native::permute_copy_out>),
    Kernel("aten::scatter.src_out", boxed<native::scatter_src_out>),
    Kernel("aten::scatter.value_out", boxed<native::scatter_value_out>),
    Kernel("aten::scatter_add.out", boxed<native::scatter_add_out>),
    Kernel("aten::searchsorted.Tensor_out", boxed<native::searchsorted_out>),
    Kernel("aten::sort.values", boxed<native::sort_out>),
    Kernel("aten::sort.values_stable", boxed<native::sort_stable_out>),
    Kernel("aten::topk.values", boxed<native::topk_out>),
    Kernel("aten::where.self_out", boxed<native::where_out>),
};

}  // namespace

executorch::runtime::Span<const Kernel> kernels() { return kKernels; }

}  // namespace pluck::et
