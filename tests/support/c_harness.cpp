// SPDX-License-Identifier: Apache-2.0
#include "tests/support/c_harness.h"

#include <cstring>
#include <optional>
#include <tuple>
#include <type_traits>

#include "kernels/bindings/c/bridge.h"
#include "kernels/bindings/registry/box_codings.h"
#include "kernels/bindings/registry/pixel_formats.h"
#include "tests/support/c_options.h"

namespace pluck::test {
namespace {

// A call by name, read off as the parameters of a C function ask for it.
class Reader {
 public:
  Reader(const KernelInfo& kernel, KernelContext& ctx, const KernelArguments& given)
      : kernel_(kernel), ctx_(ctx), given_(given) {}

  // Whether all that the call gives has gone into parameters, and all that it needs was given.
  bool complete(bool with_outputs) const {
    return expressible_ && attributes_used_ == given_.attributes.size() &&
           input_ >= given_.inputs.size() && (!with_outputs || output_ >= given_.outputs.size());
  }

  void read(pluck_context*& ctx) { ctx = reinterpret_cast<pluck_context*>(&ctx_); }

  void read(const pluck_view*& view) {
    view = reinterpret_cast<const pluck_view*>(next(kernel_.inputs(), given_.inputs, input_));
  }

  void read(pluck_tensor*& tensor) {
    tensor = reinterpret_cast<pluck_tensor*>(next(kernel_.outputs(), given_.outputs, output_));
  }

  void read(pluck_view_list& list) {
    for (; input_ < given_.inputs.size(); ++input_) {
      views_.push_back(reinterpret_cast<const pluck_view*>(given_.inputs[input_]));
    }
    require(!views_.empty());
    list = {views_.data(), views_.size()};
  }

  void read(pluck_model_outputs& list) {
    const TensorView* const scales = next(kernel_.inputs(), given_.inputs, input_);
    const TensorView* const zero_points = next(kernel_.inputs(), given_.inputs, input_);
    const auto holds = [&](const TensorView* view, Dtype dtype) {
      return view != nullptr && view->dtype() == dtype && view->data() != nullptr &&
             view->shape() == Shape{static_cast<std::ptrdiff_t>(given_.inputs.size() - input_)};
    };
    require(holds(scales, Dtype::f32) && holds(zero_points, Dtype::i32));
    for (std::ptrdiff_t i = 0; expressible_ && input_ < given_.inputs.size(); ++input_, ++i) {
      outputs_.push_back({reinterpret_cast<const pluck_view*>(given_.inputs[input_]),
                          {scales->data_as<float>()[i * scales->stride(0)],
                           zero_points->data_as<std::int32_t>()[i * zero_points->stride(0)]}});
    }
    list = {outputs_.data(), outputs_.size()};
  }

  void read(pluck_optional_axis& axis) { (*this)(next_name(), axis.axis, axis.has_axis); }

  void read(pluck_pixel_format& format) {
    std::uint8_t number = 0;
    require((*this)(next_name(), number));
    format = expressible_ ? detail::kPixelFormats[number].reader : nullptr;
  }

  void read(pluck_quantization& quantization) {
    quantization = PLUCK_QUANTIZATION_INIT;
    // By name, options may come first.
    while (std::strstr(kernel_.attributes()[attribute_].name, "scale") == nullptr) ++attribute_;
    (*this)(next_name(), quantization.scale);
    (*this)(next_name(), quantization.zero_point);
  }

  void read(pluck_axis_quantization& along) {
    read(along.scales);
    read(along.zero_points);
    read(along.axis);
  }

  // The defaults come from a null pointer if the call sets no option, and else from the INIT macro.
  template <class Options>
  void read(const Options*& pointer) {
    static_assert(sizeof(Options) <= sizeof options_[0]);
    auto* options = new (options_[structs_++]) Options;
    const std::size_t before = attributes_used_;
    visit_fields(*options, *this);
    pointer = attributes_used_ > before ? options : nullptr;
  }

  template <class T, std::enable_if_t<!std::is_pointer_v<T>, int> = 0>
  void read(T& value) {
    // Only a scratch query has a byte beyond the required attributes.
    if constexpr (std::is_same_v<T, pluck_want>) {
      if (attribute_ == kernel_.attributes().size() || !kernel_.attributes()[attribute_].required) {
        value = want();
        return;
      }
    }
    require((*this)(next_name(), value));
  }

  // Sets `field` if the call gives the attribute `name`.
  template <class T>
  bool operator()(const char* name, T& field) {
    for (const Attribute& attribute : given_.attributes) {
      if (std::strcmp(attribute.name, name) != 0) continue;
      ++attributes_used_;
      require(decode(name, attribute.value, field));
      return true;
    }
    return false;
  }

  template <class T>
  void operator()(const char* name, T& field, bool& flag) {
    if ((*this)(name, field)) flag = true;
  }

 private:
  void require(bool condition) { expressible_ = expressible_ && condition; }

  const char* next_name() { return kernel_.attributes()[attribute_++].name; }

  template <class Info, class Pointer>
  std::remove_const_t<Pointer> next(Span<const Info> declared, Span<Pointer> given,
                                    std::size_t& number) {
    const auto tensor = number < given.size() ? given[number] : nullptr;
    require(tensor != nullptr || declared[number].optional);
    ++number;
    return tensor;
  }

  pluck_want want() const {
    const bool values = given_.outputs.size() > 0 && given_.outputs[0] != nullptr;
    const bool indices = given_.outputs.size() > 1 && given_.outputs[1] != nullptr;
    return values == indices ? PLUCK_WANT_BOTH : (values ? PLUCK_WANT_VALUES : PLUCK_WANT_INDICES);
  }

  std::int64_t number_of_word(const char* name, const char* word) const {
    for (const AttributeInfo& info : kernel_.attributes()) {
      for (std::size_t i = 0; std::strcmp(info.name, name) == 0 && i < info.words.size(); ++i) {
        if (std::strcmp(info.words[i], word) == 0) return static_cast<std::int64_t>(i);
      }
    }
    return -1;
  }

  template <class T>
  bool decode(const char* name, const AttributeValue& value, T& field) const {
    if constexpr (std::is_same_v<T, pluck_list>) {
      field = {value.list.begin(), value.list.size()};
      return value.type == AttributeType::list;
    } else if constexpr (std::is_same_v<T, pluck_box_coding>) {
      std::uint8_t number = 0;
      if (!decode(name, value, number)) return false;
      field = detail::kBoxCodings[number].decoder;
      return true;
    } else if constexpr (std::is_floating_point_v<T>) {
      field = static_cast<T>(value.real);
      return value.type == AttributeType::real;
    } else if constexpr (std::is_same_v<T, std::uint8_t>) {
      const bool is_word = value.type == AttributeType::word;
      const std::int64_t number = is_word ? number_of_word(name, value.word) : -1;
      field = static_cast<T>(number);
      return number >= 0;
    } else {
      field = static_cast<T>(value.integer);
      return value.type == AttributeType::integer && field == value.integer;
    }
  }

  const KernelInfo& kernel_;
  KernelContext& ctx_;
  const KernelArguments& given_;
  std::size_t input_ = 0;
  std::size_t output_ = 0;
  std::size_t attribute_ = 0;
  std::size_t attributes_used_ = 0;
  bool expressible_ = true;
  std::vector<const pluck_view*> views_;
  std::vector<pluck_model_output> outputs_;
  std::size_t structs_ = 0;
  alignas(8) unsigned char options_[3][192] = {};
};

// Calls `function` if C can express the call.
template <class Result, class... Types>
bool call(Result (*function)(Types...), Reader reader, Result& result) {
  std::tuple<Types...> arguments{};
  std::apply([&reader](auto&... each) { (reader.read(each), ...); }, arguments);
  if (!reader.complete(std::is_same_v<Result, pluck_error>)) return false;
  result = std::apply(function, arguments);
  return true;
}

// `shapes` is one shape that all outputs share, or a struct with one for each.
bool same_shapes(const void* shapes, std::size_t bytes, const KernelInfo& kernel,
                 const KernelArguments& arguments) {
  bool same = true;
  for (std::size_t i = 0; i < bytes / sizeof(pluck_shape); ++i) {
    const pluck_shape& shape = static_cast<const pluck_shape*>(shapes)[i];
    same = same && detail::from_c(shape) == kernel.output_shape(arguments, i);
  }
  return same;
}

template <class Shapes, class... Types>
Shapes result_of(Shapes (*function)(Types...));

bool has_wide_integer(const KernelArguments& arguments) {
  bool found = false;
  for (const Attribute& attribute : arguments.attributes) {
    found = found || static_cast<std::int32_t>(attribute.value.integer) != attribute.value.integer;
  }
  return found;
}

template <class... Types, class ShapeQuery, class ScratchQuery>
Error run_in_c(pluck_error (*run)(Types...), ShapeQuery shape, ScratchQuery scratch,
               const KernelInfo& kernel, KernelContext& ctx, const KernelArguments& arguments) {
  const Reader reader(kernel, ctx, arguments);
  decltype(result_of(shape)) shapes{};
  pluck_scratch_size size{};
  const ScratchSize expected = kernel.scratch(arguments);
  const bool has_size = call(scratch, reader, size);
  // By name, a detector's scales are the data of a tensor, which no query reads. In C they are
  // numbers, so the queries reject more, and may find another of several errors first.
  if (has_size && size.error != PLUCK_OK && (std::is_same_v<Types, pluck_model_outputs> || ...)) {
    pluck_error error = PLUCK_OK;
    if (!call(run, reader, error)) kernel.run(ctx, arguments);
    if (!ctx.ok()) return ctx.error();
  }
  if (call(shape, reader, shapes) && !same_shapes(&shapes, sizeof shapes, kernel, arguments)) {
    return ctx.fail({Error::unknown_kernel, false, "the C shape query differs"});
  }
  if (has_size && (size.least != expected.least || size.best != expected.best ||
                   static_cast<Error>(size.error) != expected.error)) {
    return ctx.fail({Error::unknown_kernel, false, "the C scratch query differs"});
  }
  pluck_error error = PLUCK_OK;
  if (call(run, reader, error)) return static_cast<Error>(error);
  // Falling back must never be how a valid call passes, unless it has an integer that may be too
  // wide for C.
  return kernel.run(ctx, arguments) != Error::ok || has_wide_integer(arguments)
             ? ctx.error()
             : ctx.fail({Error::unknown_kernel, false, "C cannot express this call"});
}

class CHarness : public Harness {
 public:
  Error run(const KernelInfo& kernel, KernelContext& ctx,
            const KernelArguments& arguments) override {
    std::optional<Error> error;
    visit_c_kernels([&](const char* name, auto out, auto shape, auto scratch) {
      if (std::strcmp(name, kernel.name()) != 0) return;
      error = run_in_c(out, shape, scratch, kernel, ctx, arguments);
    });
    return error ? *error : ctx.fail({Error::unknown_kernel});
  }
};

}  // namespace

Harness& c_harness() {
  static CHarness harness;
  return harness;
}

}  // namespace pluck::test
