// Mistakes, each with the warning that `clang -verify` must find. It is never linked.
#include <pluck/copy.h>
#include <pluck/kernel_info.h>

#include <array>

using namespace pluck;

const std::array<float, 2> make_container();

void keep_temporaries(Tensor& cache, const TensorView& view) {
  const Output row = cache.select(0, 1);                // expected-warning {{temporary}}
  const OptionalOutput other = cache.select(0, 1);      // expected-warning {{temporary}}
  const Shape& shape = view.flip(0).shape();            // expected-warning {{temporary}}
  const ConstBuffer buffer = make_container();          // expected-warning {{temporary}}
  const Span<const std::int64_t> span = {{1, 0}};       // expected-warning {{temporary}}
  const auto list = AttributeValue::of_list({{1, 0}});  // expected-warning {{temporary}}
  const KernelArguments arguments{{{&view, &view}}};    // expected-warning {{temporary}}
  auto& ctx = KernelContext().set_executor(nullptr);    // expected-warning {{temporary}}
}

void keep_variables(KernelContext& ctx, Tensor& cache, const TensorView& view) {
  const std::int64_t order[] = {1, 0};
  const TensorView* const inputs[] = {&view};
  const Attribute attributes[] = {{"perm", AttributeValue::of_list(order)}};
  const KernelArguments arguments{inputs, attributes};
  const OptionalOutput whole = Output(cache);
  const OptionalInput kept = view.flip(0);
  copy_out(ctx, view.flip(0), cache.select(0, 1));
}
