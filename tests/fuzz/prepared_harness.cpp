// SPDX-License-Identifier: Apache-2.0
#include "tests/fuzz/prepared_harness.h"

#include <pluck/quantized_arithmetic.h>
#include <pluck/softmax_quantized.h>

#include <algorithm>
#include <iterator>
#include <type_traits>

#include "kernels/bindings/registry/attributes.h"

namespace pluck::test {
namespace {

template <class T>
T attribute_or(const KernelArguments& arguments, const std::string& name, T fallback) {
  for (const Attribute& attribute : arguments.attributes) {
    if (name == attribute.name) return detail::decode<T>(attribute.value);
  }
  return fallback;
}

}  // namespace

bool has_prepared_form(const KernelInfo& kernel) {
  const std::string name = kernel.name();
  return name == "add_quantized" || name == "sub_quantized" || name == "mul_quantized" ||
         name == "squared_difference_quantized" || name == "prelu_quantized" ||
         name == "requantize" || name == "softmax_quantized";
}

bool PreparedHarness::can_express(const KernelInfo& kernel, const Call& call) {
  const auto fits = [&](const Setting& setting) {
    for (const AttributeInfo& info : kernel.attributes()) {
      if (setting.name != info.name) continue;
      Int integer = 0;
      double real = 0;
      return info.type == AttributeType::real ? parse_real(setting.text, real)
                                              : parse_integer(setting.text, integer);
    }
    return false;
  };
  return has_prepared_form(kernel) && call.inputs.size() == kernel.inputs().size() &&
         call.outputs.size() == 1 && call.outputs[0].given &&
         std::all_of(call.attributes.begin(), call.attributes.end(), fits);
}

template <class Prepared, class Prepare, class Run>
Error PreparedHarness::prepare_and_run(Dtype dtype, Prepare prepare, Run run_prepared) {
  if (given_ == Struct::other_dtype) dtype = dtype == Dtype::i8 ? Dtype::i16 : Dtype::i8;
  Prepared prepared{};
  const Error error = prepare(dtype, prepared);
  if (error != Error::ok) return error;
  if (given_ == Struct::other_kernel) {
    // The tag's second byte names the kernel.
    const auto other = static_cast<std::uint32_t>(random_.between(1, 15) << 8);
    prepared.words[0] = random_.one_in(4) ? 0 : prepared.words[0] ^ other;
  }
  if (given_ == Struct::scrambled) {
    const Int one_in = random_.pick<Int>({1, 4, 12});
    // Requantize's second word is the output's dtype, which is checked like the tag.
    const std::size_t first = std::is_same_v<Prepared, PreparedRequantize> ? 2 : 1;
    for (std::size_t i = first; i < std::size(prepared.words); ++i) {
      if (!random_.one_in(one_in)) continue;
      const auto small = static_cast<Bits>(random_.between(-70, 70));
      prepared.words[i] = static_cast<std::uint32_t>(
          random_.pick<Bits>({0, small, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, random_.bits()}));
    }
  }
  return run_prepared(prepared);
}

Error PreparedHarness::run(const KernelInfo& kernel, KernelContext& ctx,
                           const KernelArguments& arguments) {
  const auto quantization = [&](const std::string& tensor) {
    return Quantization{attribute_or(arguments, tensor + "_scale", 1.0F),
                        attribute_or<std::int32_t>(arguments, tensor + "_zero_point", 0)};
  };
  const std::string name = kernel.name();
  const TensorView& a = *arguments.inputs[0];
  const Quantization from = quantization(kernel.inputs()[0].name);
  const Quantization to = quantization("out");
  Tensor& out = *arguments.outputs[0];

  if (name == "requantize") {
    return prepare_and_run<PreparedRequantize>(
        a.dtype(),
        [&](Dtype dtype, auto& p) {
          return requantize_prepare(ctx, dtype, out.dtype(), from, to, p);
        },
        [&](const auto& p) { return requantize_run(ctx, a, p, out); });
  }
  if (name == "softmax_quantized") {
    const auto options = SoftmaxQuantizedOptions().set_beta(attribute_or(arguments, "beta", 1.0F));
    return prepare_and_run<PreparedSoftmax>(
        a.dtype(),
        [&](Dtype dtype, auto& p) {
          return softmax_quantized_prepare(ctx, dtype, from, p, options);
        },
        [&](const auto& p) { return softmax_quantized_run(ctx, a, p, out); });
  }

  const TensorView& b = *arguments.inputs[1];
  const Quantization second = quantization(kernel.inputs()[1].name);
  const auto binary = [&](auto blank, auto prepare, auto run_prepared, const auto&... options) {
    return prepare_and_run<decltype(blank)>(
        a.dtype(),
        [&](Dtype dtype, auto& p) { return prepare(ctx, dtype, from, second, to, p, options...); },
        [&](const auto& p) { return run_prepared(ctx, a, b, p, out); });
  };
  using Bound = std::optional<std::int32_t>;
  const FusedClampOptions bounds{attribute_or(arguments, "low", Bound()),
                                 attribute_or(arguments, "high", Bound())};
  if (name == "add_quantized") {
    return binary(PreparedAdd(), add_quantized_prepare, add_quantized_run, bounds);
  }
  if (name == "sub_quantized") {
    return binary(PreparedSub(), sub_quantized_prepare, sub_quantized_run, bounds);
  }
  if (name == "mul_quantized") {
    return binary(PreparedMul(), mul_quantized_prepare, mul_quantized_run, bounds);
  }
  if (name == "prelu_quantized") {
    return binary(PreparedPrelu(), prelu_quantized_prepare, prelu_quantized_run);
  }
  return binary(PreparedSquaredDifference(), squared_difference_quantized_prepare,
                squared_difference_quantized_run);
}

}  // namespace pluck::test
