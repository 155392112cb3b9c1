// SPDX-License-Identifier: Apache-2.0
// Checks that the library was built with the test's settings, and prints its version.
#include <pluck/pluck.h>

#include <cstdint>
#include <cstdio>

// With any other rank limit in the library, this would not link.
static_assert(PLUCK_MAX_RANK == 5 && PLUCK_PREFER_SIZE == 1);

template <class T>
static pluck::Error find_best(std::int32_t (&best)[1]) {
  const T scores[] = {3, 9, 4};
  pluck::KernelContext ctx;
  return pluck::argmax_out(ctx, pluck::TensorView(scores, {3}), 0, pluck::Tensor::room(best));
}

extern "C" int check_package() {
  std::int32_t best[1] = {};
  if (find_best<std::int16_t>(best) != pluck::Error::dtype_not_built) return 2;
  if (find_best<std::int8_t>(best) != pluck::Error::ok || best[0] != 1) return 3;
  std::printf("pluck %d.%d.%d\n", PLUCK_VERSION_MAJOR, PLUCK_VERSION_MINOR, PLUCK_VERSION_PATCH);
  return 0;
}
