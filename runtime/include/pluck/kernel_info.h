// The types of the by-name interface, through which a runtime can plan memory and call kernels
// without knowing their signatures. <pluck/registry.h> has the table.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/error.h>
#include <pluck/lifetime.h>
#include <pluck/tensor.h>

#include <cstddef>
#include <cstdint>

namespace pluck {

/// `length` objects that someone else owns. They must outlive the span, and whatever holds it.
template <class T>
class Span {
 public:
  constexpr Span() = default;
  /// A null `data` counts as empty.
  constexpr Span(T* data PLUCK_LIFETIME_BOUND, std::size_t length)
      : data_(data), length_(data != nullptr ? length : 0) {}
  template <std::size_t kLength>
  constexpr Span(PLUCK_LIFETIME_BOUND T (&array)[kLength])  // NOLINT(google-explicit-constructor)
      : data_(array), length_(kLength) {}

  constexpr std::size_t size() const { return length_; }
  constexpr T* begin() const { return data_; }
  constexpr T* end() const { return data_ + length_; }
  /// Entry `i`, which must be below `size()`.
  constexpr T& operator[](std::size_t i) const { return data_[i]; }

 private:
  T* data_ = nullptr;
  std::size_t length_ = 0;
};

enum class AttributeType : std::uint8_t {
  absent,   ///< No value.
  integer,  ///< In `integer`.
  boolean,  ///< 0 or 1, in `integer`. An `integer` value is accepted for it.
  real,     ///< In `real`. An `integer` value is accepted for it.
  word,     ///< One of the attribute's `words`, in `word`.
  list,     ///< In `list`.
};

/// An attribute's value. `type` says which field holds it.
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

/// An attribute as a call gives it. An `absent` value stands for the default.
struct Attribute {
  const char* name = nullptr;
  AttributeValue value;
};

/// An attribute as a kernel declares it.
struct AttributeInfo {
  const char* name = "";
  AttributeType type = AttributeType::absent;
  /// Whether a call must give it.
  bool required = false;
  /// What it is when not given; `absent` if it is required or may go without a value.
  AttributeValue default_value;
  /// The choices of a `word` attribute.
  Span<const char* const> words;
  /// Whether the `integer` is one of the result's sizes, and so is refused unless it fits a
  /// `std::ptrdiff_t`. Any other integer, such as a limit or an axis, saturates to its type.
  bool is_size = false;
};

/// An input as a kernel declares it.
struct InputInfo {
  const char* name = "";
  bool optional = false;
  /// Whether this input, the last, takes all the remaining tensors.
  bool variadic = false;
};

/// An output as a kernel declares it.
struct OutputInfo {
  const char* name = "";
  bool optional = false;
  /// Bit i is set if this output may be exactly input i, in place.
  std::uint32_t may_alias = 0;
};

inline namespace PLUCK_RANK_NAMESPACE {

/// The arguments of a call by name. Tensors come in the kernel's order; an optional one is left
/// out with a null pointer, or by ending the list early. Attributes come in any order. A missing
/// or surplus tensor, and an attribute that is missing, unknown, repeated or of the wrong type,
/// give `invalid_argument`.
struct KernelArguments {
  Span<const TensorView* const> inputs;
  Span<const Attribute> attributes;
  Span<Tensor* const> outputs;
};

/// The most outputs that a kernel has.
inline constexpr std::size_t kMaxOutputs = 4;

/// A kernel's signature, and its three functions behind one type.
class KernelInfo {
 public:
  constexpr const char* name() const { return name_; }
  constexpr Span<const InputInfo> inputs() const { return inputs_; }
  constexpr Span<const AttributeInfo> attributes() const { return attributes_; }
  constexpr Span<const OutputInfo> outputs() const { return outputs_; }

  /// Runs the kernel, as its `_out` function does.
  Error run(KernelContext& ctx, const KernelArguments& arguments) const;

  /// The shape of output number `output`, or an upper bound where it depends on the data. It
  /// carries the error if the inputs or attributes are wrong, and `invalid_argument` if there is
  /// no such output. Inputs need no data, and `arguments.outputs` is ignored.
  Shape output_shape(const KernelArguments& arguments, std::size_t output) const;

  /// The scratch memory that the call needs. Inputs need no data. `arguments.outputs` only says
  /// which optional outputs are given; if it is empty, all are.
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
