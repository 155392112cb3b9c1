// SPDX-License-Identifier: Apache-2.0
#include "platform/posix/worker_stacks.h"

#include <unistd.h>

#include <cerrno>

#include "platform/compiler.h"

#if defined(__linux__)
#include <link.h>
#endif

namespace pluck::detail {
namespace {

// For the deepest kernel of the large memory profile, the C library's record of the thread, lazy
// binding and a signal frame. tests/posix/worker_stacks.cpp holds the kernels to half of it.
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && \
    !PLUCK_HAS_FEATURE(address_sanitizer) && !PLUCK_HAS_FEATURE(thread_sanitizer) &&            \
    !PLUCK_HAS_FEATURE(memory_sanitizer)
constexpr std::size_t kFrameBytes = std::size_t{64} << 10;
#else
constexpr std::size_t kFrameBytes = std::size_t{1} << 20;
#endif

// Linux's C libraries take thread-local storage out of the stack; other systems allocate it apart.
std::size_t thread_local_bytes() {
  std::size_t total = 0;
#if defined(__linux__)
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* sum) {
        for (std::size_t i = 0; i < object->dlpi_phnum; ++i) {
          const auto& segment = object->dlpi_phdr[i];
          if (segment.p_type != PT_TLS) continue;
          // The storage is padded to its alignment, and so is the top of the stack.
          *static_cast<std::size_t*>(sum) += segment.p_memsz + 2 * segment.p_align;
        }
        return 0;
      },
      &total);
#endif
  return total;
}

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

// One worker's need, in whole pages.
std::size_t least_stack_bytes() {
  const auto system_least = static_cast<std::size_t>(greater(sysconf(_SC_THREAD_STACK_MIN), 0L));
  const std::size_t bytes = greater(kFrameBytes + thread_local_bytes(), system_least);
  const std::size_t page = page_bytes();
  return (bytes + page - 1) / page * page;
}

}  // namespace

std::size_t worker_stacks_bytes(int workers) {
  if (workers == 0) return 0;
  return static_cast<std::size_t>(workers) * least_stack_bytes() + page_bytes() - 1;
}

int use_given_stack(pthread_attr_t& attributes, void* memory, std::size_t bytes, int worker,
                    int workers) {
  const std::size_t page = page_bytes();
  const std::size_t padding = (0 - address_of(memory)) % page;
  if (bytes < padding) return EINVAL;
  const std::size_t share = (bytes - padding) / static_cast<std::size_t>(workers) / page * page;
  if (share < least_stack_bytes()) return EINVAL;
  Byte* const first = static_cast<Byte*>(memory) + padding;
  return pthread_attr_setstack(&attributes, first + static_cast<std::size_t>(worker) * share,
                               share);
}

int use_system_stack(pthread_attr_t& attributes) {
  std::size_t bytes = 0;
  const int error = pthread_attr_getstacksize(&attributes, &bytes);
  const std::size_t least = least_stack_bytes();
  return error != 0 || bytes >= least ? error : pthread_attr_setstacksize(&attributes, least);
}

}  // namespace pluck::detail
