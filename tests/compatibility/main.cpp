#include <cstdio>

#include "calls.h"

namespace {
int passed = 0;
int failed = 0;
}  // namespace

void record(bool holds, const char* file, int line) {
  ++(holds ? passed : failed);
  if (!holds) std::printf("%s:%d: failed\n", file, line);
}

int main() {
  use_runtime();
  use_kernels();
  use_heads();
  use_c_runtime();
  use_c_kernels();
#ifdef HAS_THREAD_POOL
  use_threads();
#endif
  std::printf("%d passed, %d failed\n", passed, failed);
  return failed == 0 ? 0 : 1;
}
