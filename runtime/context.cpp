// SPDX-License-Identifier: Apache-2.0
#include <pluck/context.h>

#include "platform/compiler.h"

namespace pluck {
namespace {

struct Split {
  KernelContext::ChunkFunction function;
  void* closure;
  std::ptrdiff_t items_each;
  // The first chunks take one item more.
  std::ptrdiff_t longer_chunks;
};

void run_chunk(void* closure, int chunk) {
  const Split& split = *static_cast<const Split*>(closure);
  const std::ptrdiff_t begin =
      chunk * split.items_each + detail::lesser<std::ptrdiff_t>(chunk, split.longer_chunks);
  split.function(split.closure, chunk, begin,
                 begin + split.items_each + (chunk < split.longer_chunks ? 1 : 0));
}

}  // namespace

int KernelContext::bulk_execute(std::ptrdiff_t count, std::ptrdiff_t grain, ChunkFunction function,
                                void* closure) const {
  if (count <= 0) return 0;
  if (executor_ != nullptr && executor_->run != nullptr) {
    const int chunks = static_cast<int>(
        detail::lesser<std::ptrdiff_t>(detail::lesser(executor_->concurrency, kMaxChunks),
                                       count / detail::greater<std::ptrdiff_t>(grain, 1)));
    if (chunks > 1) {
      Split split{function, closure, count / chunks, count % chunks};
      executor_->run(executor_->self, chunks, run_chunk, &split);
      return chunks;
    }
  }
  function(closure, 0, 0, count);
  return 1;
}

}  // namespace pluck
