// SPDX-License-Identifier: Apache-2.0
// Calls kernels by name for Python, with tensors as DLPack describes them. See pluck.py.
#include <pluck/dlpack.h>
#include <pluck/registry.h>
#include <pluck/thread_pool.h>

#include <chrono>
#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace {

using pluck::AttributeValue;

// A call that is put together argument by argument. Deques keep their elements' addresses.
struct Call {
  pluck::KernelArguments arguments() const {
    return {{inputs.data(), inputs.size()},
            {attributes.data(), attributes.size()},
            {outputs.data(), outputs.size()}};
  }
  const char* keep(const char* text) { return texts.emplace_back(text).c_str(); }

  const pluck::KernelInfo* kernel = nullptr;
  pluck::KernelContext ctx;
  std::vector<const pluck::TensorView*> inputs;
  std::vector<pluck::Attribute> attributes;
  std::vector<pluck::Tensor*> outputs;
  std::deque<pluck::Tensor> tensors;
  std::deque<std::string> texts;
  std::deque<std::vector<std::int64_t>> lists;
  std::vector<unsigned char> scratch;
  char message[256] = {};
};

// Describes memory that Python owns.
struct Exported {
  explicit Exported(const pluck::TensorView& view) : described(view) {}

  pluck::DlpackTensor described;
  DLManagedTensor managed{};
};

}  // namespace

extern "C" {

// Null past the last one.
const char* kernel_name(std::size_t number) {
  return number < pluck::all_kernels().size() ? pluck::all_kernels()[number]->name() : nullptr;
}

// Null if there is no such kernel.
Call* call_new(const char* name) {
  auto call = std::make_unique<Call>();
  call->kernel = pluck::find_kernel(name);
  return call->kernel != nullptr ? call.release() : nullptr;
}

void call_delete(Call* call) { delete call; }

void add_input(Call* call, const DLTensor* tensor) {
  call->inputs.push_back(tensor != nullptr
                             ? &call->tensors.emplace_back(pluck::tensor_from_dlpack(*tensor))
                             : nullptr);
}

void add_output(Call* call, const DLTensor* tensor, bool is_room) {
  if (tensor == nullptr) return call->outputs.push_back(nullptr);
  pluck::Tensor& out = call->tensors.emplace_back(pluck::tensor_from_dlpack(*tensor));
  if (is_room) {
    out = pluck::Tensor::room({out.data(), out.dtype(), static_cast<std::size_t>(out.count())});
  }
  call->outputs.push_back(&out);
}

void set_integer(Call* call, const char* name, std::int64_t value) {
  call->attributes.push_back({call->keep(name), AttributeValue::of_integer(value)});
}

void set_real(Call* call, const char* name, double value) {
  call->attributes.push_back({call->keep(name), AttributeValue::of_real(value)});
}

void set_word(Call* call, const char* name, const char* value) {
  call->attributes.push_back({call->keep(name), AttributeValue::of_word(call->keep(value))});
}

void set_list(Call* call, const char* name, const std::int64_t* values, std::size_t length) {
  const auto& list = call->lists.emplace_back(values, values + length);
  call->attributes.push_back({call->keep(name), AttributeValue::of_list({list.data(), length})});
}

// The most elements that an output may get; 0 if the call will be refused.
std::ptrdiff_t room_needed(const Call* call, std::size_t output) {
  return call->kernel->output_shape(call->arguments(), output).count();
}

// Gives the call its best scratch, once for each thread.
void add_scratch(Call* call, std::size_t threads) {
  call->scratch.resize(call->kernel->scratch(call->arguments()).best * threads);
  call->ctx.set_scratch(call->scratch.data(), call->scratch.size());
}

// Runs the call `times` times, and returns the microseconds that each took. `pool` may be null.
double run(Call* call, const pluck::ThreadPool* pool, int times) {
  using Clock = std::chrono::steady_clock;
  call->ctx.clear();
  call->ctx.set_executor(pool != nullptr ? pool->executor() : nullptr);
  const pluck::KernelArguments arguments = call->arguments();
  const Clock::time_point start = Clock::now();
  for (int i = 0; i < times; ++i) call->kernel->run(call->ctx, arguments);
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count() / times;
}

const char* error_name(const Call* call) { return pluck::error_name(call->ctx.error()); }

const char* failure_text(Call* call) {
  pluck::format_failure(call->ctx.failure(), call->message, sizeof call->message);
  return call->message;
}

// Whoever takes the result must call its deleter. Null if the output is not valid.
DLManagedTensor* export_output(const Call* call, std::size_t output) {
  auto exported = std::make_unique<Exported>(*call->outputs[output]);
  if (exported->described.get() == nullptr) return nullptr;
  exported->managed = {*exported->described.get(), exported.get(), [](DLManagedTensor* self) {
                         delete static_cast<Exported*>(self->manager_ctx);
                       }};
  return &exported.release()->managed;
}

// Null if it cannot be started.
pluck::ThreadPool* pool_new(int threads) {
  auto pool = std::make_unique<pluck::ThreadPool>();
  return pool->start(threads) == 0 ? pool.release() : nullptr;
}

void pool_delete(pluck::ThreadPool* pool) { delete pool; }

}  // extern "C"
