// Runs a .pte on ExecuTorch's runtime, on one thread.
//
// Usage: runner MODEL table|global TEMP_BYTES TIMED_MILLISECONDS FOLDER...
//
// Each folder is one run of the same loaded method. It holds in0, in1, ..., and gets out0, out1,
// ...: each a line that describes the tensor, then its bytes. A run prints one line: the
// error, the best time in microseconds, and the pluck kernels that were called.
#include <executorch/extension/data_loader/file_data_loader.h>
#include <executorch/extension/memory_allocator/malloc_memory_allocator.h>
#include <executorch/extension/tensor/tensor.h>
#include <executorch/extension/threadpool/threadpool_guard.h>
#include <executorch/runtime/executor/program.h>
#include <executorch/runtime/platform/runtime.h>
#include <pluck/executorch.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

namespace {

using namespace executorch::extension;
using namespace executorch::runtime;
using Microseconds = std::chrono::duration<double, std::micro>;

// Null while timing.
std::string* kernels_called = nullptr;

// The line holds the rank and the sizes.
TensorPtr read_tensor(const std::string& path, const TensorInfo& info) {
  std::ifstream file(path, std::ios::binary);
  std::size_t rank = 0;
  file >> rank;
  std::vector<executorch::aten::SizesType> sizes(rank);
  for (auto& size : sizes) file >> size;
  file.ignore(2, '\n');
  ET_CHECK_MSG(file.good(), "cannot read %s", path.c_str());
  std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
  return make_tensor_ptr(sizes, std::move(bytes),
                         {info.dim_order().begin(), info.dim_order().end()}, {},
                         info.scalar_type());
}

// The line holds the sizes, the dim order and the dtype.
void write_tensor(const std::string& path, const executorch::aten::Tensor& tensor) {
  std::ofstream file(path, std::ios::binary);
  for (const auto size : tensor.sizes()) file << size << ' ';
  for (const auto axis : tensor.dim_order()) file << int{axis} << ' ';
  file << static_cast<int>(tensor.scalar_type()) << '\n';
  file.write(tensor.const_data_ptr<char>(), static_cast<std::streamsize>(tensor.nbytes()));
}

double best_time(Method& method, Microseconds budget) {
  using Clock = std::chrono::steady_clock;
  Microseconds best = Microseconds::max();
  for (const auto begin = Clock::now(); Clock::now() - begin < budget;) {
    const auto start = Clock::now();
    ET_CHECK(method.execute() == Error::Ok);
    best = std::min<Microseconds>(best, Clock::now() - start);
  }
  return best == Microseconds::max() ? 0 : best.count();
}

void run(Method& method, const std::string& folder, Microseconds budget) {
  std::vector<TensorPtr> inputs;
  for (std::size_t i = 0; i < method.inputs_size(); ++i) {
    inputs.push_back(read_tensor(folder + "/in" + std::to_string(i),
                                 *method.method_meta().input_tensor_meta(i)));
    ET_CHECK(method.set_input(*inputs.back(), i) == Error::Ok);
  }
  std::string called;
  kernels_called = &called;
  const Error error = method.execute();
  kernels_called = nullptr;
  for (std::size_t i = 0; error == Error::Ok && i < method.outputs_size(); ++i) {
    write_tensor(folder + "/out" + std::to_string(i), method.get_output(i).toTensor());
  }
  std::cout << static_cast<int>(error) << ' '
            << (error == Error::Ok ? best_time(method, budget) : 0) << called << std::endl;
}

}  // namespace

void pluck::et::prepare_context(KernelContext& ctx) {
  if (kernels_called == nullptr) return;
  ctx.set_profile_hook([](void* /*user*/, const char* kernel, ProfileEvent event) {
    if (event == ProfileEvent::begin) kernels_called->append(" ").append(kernel);
  });
}

int main(int count, char** words) {
  runtime_init();
  ET_CHECK_MSG(count > 5, "too few arguments");
  const threadpool::NoThreadPoolGuard one_thread;
  Result<FileDataLoader> loader = FileDataLoader::from(words[1]);
  const Result<Program> program = Program::load(&loader.get());
  const Result<MethodMeta> meta = program->method_meta("forward");

  MallocMemoryAllocator heap;
  std::vector<Span<std::uint8_t>> planned;
  for (std::size_t i = 0; i < meta->num_memory_planned_buffers(); ++i) {
    const auto bytes = static_cast<std::size_t>(*meta->memory_planned_buffer_size(i));
    planned.emplace_back(static_cast<std::uint8_t*>(heap.allocate(bytes + 1, 64)), bytes);
  }
  HierarchicalAllocator planned_memory({planned.data(), planned.size()});
  std::vector<std::uint8_t> temp_bytes(std::stoul(words[3]));
  MemoryAllocator temp(static_cast<std::uint32_t>(temp_bytes.size()), temp_bytes.data());
  MemoryManager memory(&heap, &planned_memory, &temp);

  const bool uses_table = std::string(words[2]) == "table";
  Result<Method> method =
      program->load_method("forward", &memory, nullptr, nullptr, nullptr,
                           uses_table ? pluck::et::kernels() : Span<const Kernel>());
  const std::chrono::milliseconds budget(std::stol(words[4]));
  for (int i = 5; i < count; ++i) {
    if (method.ok()) {
      run(*method, words[i], budget);
    } else {
      std::cout << static_cast<int>(method.error()) << " 0\n";
    }
  }
}
