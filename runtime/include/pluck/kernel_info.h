// SPDX-License-Identifier: Apache-2.0
/// @file
/// The types for calling kernels by name.
///
/// With them, a runtime can plan memory and call kernels without knowing their signatures at
/// compile time. `<pluck/registry.h>` has the functions that look kernels up.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/error.h>
#include <pluck/lifetime.h>
#include <pluck/tensor.h>

#include <cstddef>
#include <cstdint>

namespace pluck {

/// A non-owning reference to an array. The array must outlive the span and anything that holds it.
template <class T>
class Span {
 public:
  constexpr Span() = default;
  /// Refers to the `length` objects at `data`. A null `data` gives an empty span.
  constexpr Span(T* data PLUCK_LIFETIME_BOUND, std::size_t length)
      : data_(data), length_(data != nullptr ? length : 0) {}
  template <std::size_t kLength>
  constexpr Span(PLUCK_LIFETIME_BOUND T (&array)[kLength])  // NOLINT(google-explicit-constructor)
      : data_(array), length_(kLength) {}

  constexpr std::size_t size() const { return length_; }
  constexpr T* begin() const { return data_; }
  constexpr T* end() const { return data_ + length_; }
  /// Returns entry `i`, which must be less than `size()`.
  constexpr T& operator[](std::size_t i) const { return data_[i]; }

 private:
  T* data_ = nullptr;
  std::size_t length_ = 0;
};

/// The type of an attribute, which says which field of `AttributeValue` holds its value.
enum class AttributeType : std::uint8_t {
  absent,   ///< There is no value.
  integer,  ///< An integer, in `integer`.
  boolean,  ///< 0 or 1, in `integer`. A call may also give a value of type `integer`.
  real,     ///< A floating-point number, in `real`. A call may also give an `integer`.
  word,     ///< The name of an enumerator, in `word`. It is one of `AttributeInfo::words`.
  list,     ///< A list of integers, in `list`.
};

/// The value of an attribute, which is any argument of a kernel that is not a tensor. `type` says
/// which field holds the value. Create one with the `of_` functions.
struct AttributeValue {
  AttributeType type = AttributeType::absent;
  std::int64_t integer = 0;
  double real = 0;
  const char* word = nullptr;
  Span<const std::int64_t> list;

  static constexpr AttributeValue of_integer(std::int64_t value) {
    return {AttributeType::integer, value, 0, nullptr, {}};
  }
  static constexpr AttributeValue of_boolean(bool value) {
    return {AttributeType::boolean, value ? 1 : 0, 0, nullptr, {}};
  }
  static constexpr AttributeValue of_real(double value) {
    return {AttributeType::real, 0, value, nullptr, {}};
  }
  static constexpr AttributeValue of_word(const char* value PLUCK_LIFETIME_BOUND) {
    return {AttributeType::word, 0, 0, value, {}};
  }
  static constexpr AttributeValue of_list(Span<const std::int64_t> value PLUCK_LIFETIME_BOUND) {
    return {AttributeType::list, 0, 0, nullptr, value};
  }
};

/// A named attribute in a call. An `absent` value selects the default.
struct Attribute {
  const char* name = nullptr;
  AttributeValue value;
};

/// Describes an attribute that a kernel accepts.
struct AttributeInfo {
  const char* name = "";
  AttributeType type = AttributeType::absent;
  /// True if every call must give the attribute.
  bool required = false;
  /// The value used if a call omits the attribute. It is `absent` if the attribute is required or
  /// has no default.
  AttributeValue default_value;
  /// The allowed values of a `word` attribute.
  Span<const char* const> words;
  /// True if the integer is one of the result's sizes. A call is rejected if such a value does not
  /// fit in `std::ptrdiff_t`. Any other integer, such as a limit or an axis, saturates to its C++
  /// type.
  bool is_size = false;
};

/// Describes an input of a kernel.
struct InputInfo {
  const char* name = "";
  /// True if a call may omit the input.
  bool optional = false;
  /// True if this input, which is then the last, takes all the remaining tensors.
  bool variadic = false;
};

/// Describes an output of a kernel.
struct OutputInfo {
  const char* name = "";
  /// True if a call may omit the output.
  bool optional = false;
  /// Bit i is set if this output may be the same tensor as input i, so that the kernel works in
  /// place.
  std::uint32_t may_alias = 0;
};

inline namespace PLUCK_RANK_NAMESPACE {

/// The arguments of a call by name. Give the tensors in the order in which the kernel declares
/// them, and the attributes in any order. To omit an optional tensor, pass a null pointer or end
/// the list early.
///
/// The call returns `invalid_argument` if a tensor is missing or there are too many, or if an
/// attribute is missing, unknown, repeated or of the wrong type.
struct KernelArguments {
  Span<const TensorView* const> inputs;
  Span<const Attribute> attributes;
  Span<Tensor* const> outputs;
};

/// The maximum number of outputs of any kernel.
inline constexpr std::size_t kMaxOutputs = 4;

/// Describes a kernel's signature, and calls its three functions through a common interface.
class KernelInfo {
 public:
  /// Returns the kernel's name, such as "gather".
  constexpr const char* name() const { return name_; }
  /// Returns the inputs, in the order in which a call gives them.
  constexpr Span<const InputInfo> inputs() const { return inputs_; }
  /// Returns the attributes, including the fields of the kernel's options.
  constexpr Span<const AttributeInfo> attributes() const { return attributes_; }
  /// Returns the outputs, in the order in which a call gives them.
  constexpr Span<const OutputInfo> outputs() const { return outputs_; }

  /// Runs the kernel, as its `_out` function does.
  Error run(KernelContext& ctx, const KernelArguments& arguments) const;

  /// Returns the shape of output number `output`, or an upper bound if the shape depends on the
  /// data. The inputs need no data, and `arguments.outputs` is ignored. The shape carries an error
  /// if the inputs or attributes are not valid, and `invalid_argument` if there is no such output.
  Shape output_shape(const KernelArguments& arguments, std::size_t output) const;

  /// Returns the scratch memory that the call needs. The inputs need no data. `arguments.outputs`
  /// is used only to see which optional outputs are present, and an empty list means all of them.
  ScratchSize scratch(const KernelArguments& arguments) const;

 private:
  friend struct detail::Access;

  // The adapters take one checked value for each attribute, in the order of `attributes_`.
  using Run = Error (*)(KernelContext&, const KernelArguments&, const AttributeValue*);
  using ShapeQuery = Shape (*)(const KernelArguments&, const AttributeValue*, std::size_t);
  using ScratchQuery = ScratchSize (*)(const KernelArguments&, const AttributeValue*);

  constexpr KernelInfo(const char* name, Span<const InputInfo> inputs,
                       Span<const AttributeInfo> attributes, Span<const OutputInfo> outputs,
                       Run run_adapter, ShapeQuery shape_adapter, ScratchQuery scratch_adapter)
      : name_(name),
        inputs_(inputs),
        attributes_(attributes),
        outputs_(outputs),
        run_(run_adapter),
        shape_(shape_adapter),
        scratch_(scratch_adapter) {}

  const char* name_;
  Span<const InputInfo> inputs_;
  Span<const AttributeInfo> attributes_;
  Span<const OutputInfo> outputs_;
  Run run_;
  ShapeQuery shape_;
  ScratchQuery scratch_;
};

}  // namespace PLUCK_RANK_NAMESPACE
}  // namespace pluck
