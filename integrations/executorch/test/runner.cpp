// SPDX-License-Identifier: Apache-2.0
// Runs a .pte on ExecuTorch's runtime, on one thread.
//
// Usage: runner MODEL table|all|global TEMP_BYTES TIMED_MILLISECONDS FOLDER...
//
// Each folder is one run of the same loaded method. It holds in0, in1, ..., and gets out0, out1,
// ...: each a line that describes the tensor, then its bytes. A run prints one line: the
// error, the best time in microseconds, and the pluck kernels that were called.
// A file named steps in the folder gets the time of each instruction, and makes all times CPU time.
// Unless runs are timed, MODEL.etdump gets their ETDump, and MODEL.values the results that it logs.
#include <executorch/devtools/etdump/etdump_flatcc.h>
#include <executorch/extension/data_loader/file_data_loader.h>
#include <executorch/extension/memory_allocator/malloc_memory_allocator.h>
#include <executorch/extension/tensor/tensor.h>
#include <executorch/extension/threadpool/threadpool_guard.h>
#include <executorch/runtime/executor/program.h>
#include <executorch/runtime/platform/runtime.h>
#include <pluck/executorch.h>

#include <chrono>
#include <ctime>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

namespace {

using namespace executorch::extension;
using namespace executorch::runtime;
using Microseconds = std::chrono::duration<double, std::micro>;
using Clock = Microseconds (*)();

Microseconds wall_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

// Slower to read, but a whole model is too long to run without being preempted.
Microseconds cpu_time() {
  timespec time = {};
  ET_CHECK(clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) == 0);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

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

double best_time(Method& method, Microseconds budget, Clock now) {
  Microseconds best = Microseconds::max();
  for (const auto begin = now(); now() - begin < budget;) {
    const auto start = now();
    ET_CHECK(method.execute() == Error::Ok);
    best = std::min(best, now() - start);
  }
  return best == Microseconds::max() ? 0 : best.count();
}

// Writes the best time of each instruction, in microseconds.
void time_steps(Method& method, Microseconds budget, const std::string& path) {
  std::vector<Microseconds> best;
  for (const auto begin = cpu_time(); cpu_time() - begin < budget;) {
    for (std::size_t step = 0;; ++step) {
      const auto start = cpu_time();
      const Error error = method.step();
      const Microseconds time = cpu_time() - start;
      if (error == Error::EndOfMethod) break;
      ET_CHECK(error == Error::Ok);
      if (step == best.size()) best.push_back(time);
      best[step] = std::min(best[step], time);
    }
    ET_CHECK(method.reset_execution() == Error::Ok);
  }
  std::ofstream file(path);
  for (const Microseconds time : best) file << time.count() << '\n';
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
  const bool by_step = std::ifstream(folder + "/steps").good();
  if (error == Error::Ok && by_step) time_steps(method, budget, folder + "/steps");
  const Clock clock = by_step ? cpu_time : wall_time;
  std::cout << static_cast<int>(error) << ' '
            << (error == Error::Ok ? best_time(method, budget, clock) : 0) << called << std::endl;
}

Span<const Kernel> table_named(const std::string& name) {
  if (name == "all") return pluck::et::all_kernels();
  return name == "table" ? pluck::et::kernels() : Span<const Kernel>();
}

void write_bytes(const std::string& path, const void* bytes, std::size_t size) {
  std::ofstream(path, std::ios::binary)
      .write(static_cast<const char*>(bytes), static_cast<std::streamsize>(size));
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

  const Microseconds budget = std::chrono::milliseconds(std::stoi(words[4]));
  executorch::etdump::ETDumpGen tracer;
  const bool traces = budget.count() == 0;
  std::vector<std::uint8_t> logged(traces ? 1 << 21 : 1);
  ET_CHECK(tracer.set_debug_buffer({logged.data(), logged.size()}).ok());
  tracer.set_event_tracer_debug_level(EventTracerDebugLogLevel::kIntermediateOutputs);

  Result<Method> method = program->load_method("forward", &memory, traces ? &tracer : nullptr,
                                               nullptr, nullptr, table_named(words[2]));
  for (int i = 5; i < count; ++i) {
    if (method.ok()) {
      run(*method, words[i], budget);
    } else {
      std::cout << static_cast<int>(method.error()) << " 0\n";
    }
  }
  if (traces && method.ok()) {
    const auto dump = tracer.get_etdump_data();
    write_bytes(std::string(words[1]) + ".etdump", dump.buf, dump.size);
    write_bytes(std::string(words[1]) + ".values", logged.data(), logged.size());
  }
}
