// Makes a kernel's registry entry from its three typed functions. The type of each parameter says
// what it is, so an entry only adds the names.
#pragma once

#include <array>
#include <utility>

#include "kernels/bindings/registry/attributes.h"
#include "runtime/by_name.h"
#include "runtime/call.h"

namespace pluck::detail {

enum class Parameter : std::uint8_t { context, input, attribute, output, want, options };

template <class T, class... Others>
inline constexpr bool kIsAnyOf = (std::is_same_v<T, Others> || ...);

template <class T>
constexpr Parameter kind_of() {
  if (std::is_same_v<T, KernelContext>) return Parameter::context;
  if (kIsAnyOf<T, TensorView, OptionalInput, TensorList>) return Parameter::input;
  if (kIsAnyOf<T, Output, OptionalOutput>) return Parameter::output;
  if (std::is_same_v<T, Want>) return Parameter::want;
  return kIsOptions<T> ? Parameter::options : Parameter::attribute;
}

// How many of the first `end` of `Types` are of `kind`.
template <class... Types>
constexpr std::size_t count_kind(Parameter kind, std::size_t end = sizeof...(Types)) {
  const Parameter kinds[] = {kind_of<Types>()...};
  std::size_t count = 0;
  for (std::size_t i = 0; i < end; ++i) count += kinds[i] == kind ? 1U : 0U;
  return count;
}

template <class T>
constexpr std::size_t count_attributes() {
  if constexpr (kIsOptions<T>) {
    return std::tuple_size_v<decltype(fields_of<T>())>;
  } else {
    return kind_of<T>() == Parameter::attribute ? 1 : 0;
  }
}

// The number of the parameter at `place` among those of its kind. Attributes and the fields of
// options are counted together.
template <class... Types>
constexpr std::size_t number_of(std::size_t place) {
  const Parameter kinds[] = {kind_of<Types>()...};
  const std::size_t attributes[] = {count_attributes<Types>()...};
  if (attributes[place] == 0) return count_kind<Types...>(kinds[place], place);
  std::size_t number = 0;
  for (std::size_t i = 0; i < place; ++i) number += attributes[i];
  return number;
}

struct BoundCall {
  KernelContext* ctx;
  const KernelArguments& arguments;
  const AttributeValue* values;
};

template <class Pointer>
std::remove_const_t<Pointer> entry_or_null(Span<Pointer> list, std::size_t i) {
  return i < list.size() ? list[i] : nullptr;
}

// The argument of type T, which is number `i` of its kind. Options follow `i` attributes.
template <class T>
decltype(auto) argument(const BoundCall& call, std::size_t i) {
  const KernelArguments& given = call.arguments;
  if constexpr (std::is_same_v<T, KernelContext>) {
    return *call.ctx;
  } else if constexpr (std::is_same_v<T, TensorView>) {
    return *given.inputs[i];
  } else if constexpr (std::is_same_v<T, OptionalInput>) {
    return OptionalInput(entry_or_null(given.inputs, i));
  } else if constexpr (std::is_same_v<T, TensorList>) {
    return TensorList::of(given.inputs.begin() + i, given.inputs.size() - i);
  } else if constexpr (std::is_same_v<T, Output>) {
    return Output(*given.outputs[i]);
  } else if constexpr (std::is_same_v<T, OptionalOutput>) {
    return OptionalOutput(entry_or_null(given.outputs, i));
  } else if constexpr (std::is_same_v<T, Want>) {
    const bool values = entry_or_null(given.outputs, 0) != nullptr;
    const bool indices = entry_or_null(given.outputs, 1) != nullptr;
    return values == indices ? Want::both : (values ? Want::values : Want::indices);
  } else if constexpr (kIsOptions<T>) {
    T options;
    constexpr auto kFields = fields_of<T>();
    std::apply(
        [&](auto... fields) {
          ((fields.of(options) =
                AttributeOf<typename decltype(fields)::Type>::decode(call.values[i++])),
           ...);
        },
        kFields);
    return options;
  } else {
    return AttributeOf<T>::decode(call.values[i]);
  }
}

template <class Result, class... Types, std::size_t... kPlaces>
Result invoke(Result (*function)(Types...), const BoundCall& call,
              std::index_sequence<kPlaces...> /*places*/) {
  constexpr std::size_t kNumbers[] = {number_of<std::decay_t<Types>...>(kPlaces)...};
  return function(argument<std::decay_t<Types>>(call, kNumbers[kPlaces])...);
}

template <class Result, class... Types>
Result invoke(Result (*function)(Types...), const BoundCall& call) {
  return invoke(function, call, std::index_sequence_for<Types...>());
}

// The reflected parameters of a `name_out` function.
template <class... Types>
struct Signature {
  static constexpr std::size_t kInputs = count_kind<Types...>(Parameter::input);
  static constexpr std::size_t kOutputs = count_kind<Types...>(Parameter::output);
  static constexpr std::size_t kAttributes = (count_attributes<Types>() + ...);
  static constexpr std::size_t kNames =
      kInputs + kOutputs + count_kind<Types...>(Parameter::attribute);
  static_assert(kAttributes <= kMaxAttributes && kOutputs <= kMaxOutputs);

  InputInfo inputs[kInputs];
  AttributeInfo attributes[greater<std::size_t>(kAttributes, 1)];
  OutputInfo outputs[kOutputs];
};

template <class T, class Reflected>
constexpr void reflect_parameter(Reflected& signature, const char* const*& name,
                                 std::size_t (&counts)[3]) {
  auto& [input, attribute, output] = counts;
  if constexpr (kind_of<T>() == Parameter::input) {
    signature.inputs[input++] = {*name++, std::is_same_v<T, OptionalInput>,
                                 std::is_same_v<T, TensorList>};
  } else if constexpr (kind_of<T>() == Parameter::output) {
    signature.outputs[output++] = {*name++, std::is_same_v<T, OptionalOutput>, 0};
  } else if constexpr (kind_of<T>() == Parameter::attribute) {
    signature.attributes[attribute++] = AttributeOf<T>::describe(*name++, nullptr);
  } else if constexpr (kIsOptions<T>) {
    std::apply(
        [&signature, &next = attribute](auto... fields) {
          [[maybe_unused]] const T defaults{};
          ((signature.attributes[next++] = AttributeOf<typename decltype(fields)::Type>::describe(
                fields.name, &fields.of(defaults))),
           ...);
        },
        fields_of<T>());
  }
}

template <class... Types, class... Names>
constexpr auto reflect(Error (* /*run*/)(Types...), InputSet may_alias, Names... given_names) {
  using Reflected = Signature<std::decay_t<Types>...>;
  static_assert(sizeof...(Names) == Reflected::kNames, "name each input, attribute and output");
  const char* const names[] = {given_names...};
  const char* const* name = names;
  std::size_t counts[3] = {};
  Reflected signature{};
  (reflect_parameter<std::decay_t<Types>>(signature, name, counts), ...);
  signature.outputs[0].may_alias = may_alias;
  return signature;
}

template <auto kRun, auto kShape, auto kScratch>
struct Adapter {
  static Error run(KernelContext& ctx, const KernelArguments& arguments,
                   const AttributeValue* values) {
    return invoke(kRun, {&ctx, arguments, values});
  }

  static Shape shape(const KernelArguments& arguments, const AttributeValue* values,
                     [[maybe_unused]] std::size_t output) {
    const auto answer = invoke(kShape, {nullptr, arguments, values});
    if constexpr (std::is_same_v<decltype(answer), const Shape>) {
      return answer;
    } else {
      return answer[output];
    }
  }

  static ScratchSize scratch(const KernelArguments& arguments, const AttributeValue* values) {
    return invoke(kScratch, {nullptr, arguments, values});
  }

  template <class Reflected>
  static constexpr KernelInfo entry(const char* name, const Reflected& signature) {
    return Access::kernel_info(
        name, Span<const InputInfo>(signature.inputs),
        Span<const AttributeInfo>(signature.attributes, Reflected::kAttributes),
        Span<const OutputInfo>(signature.outputs), &run, &shape, &scratch);
  }
};

}  // namespace pluck::detail

// Defines `name_entry` for kernel_list.h. The strings name the parameters of `name_out`, in order.
// `may_alias` is the set of inputs that the first output may be.
#define PLUCK_REGISTER_IN_PLACE(name, may_alias, ...)                             \
  constexpr auto name##_signature = reflect(&name##_out, may_alias, __VA_ARGS__); \
  extern const KernelInfo name##_entry;                                           \
  constexpr KernelInfo name##_entry =                                             \
      Adapter<&name##_out, &name##_shape, &name##_scratch>::entry(#name, name##_signature)
#define PLUCK_REGISTER(name, ...) PLUCK_REGISTER_IN_PLACE(name, 0, __VA_ARGS__)
