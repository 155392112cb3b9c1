// SPDX-License-Identifier: Apache-2.0
// Uses what release 0.2 added to the DLPack adapter. Never edit it: if it stops building or
// passing, so have users' programs.
#include <dlpack/dlpack.h>

#include <cstdint>
#include <cstdio>

// What DLPack 1.0 adds, for a machine with an older header.
#ifndef DLPACK_FLAG_BITMASK_READ_ONLY
#define DLPACK_FLAG_BITMASK_READ_ONLY 1U
struct DLManagedTensorVersioned {
  struct {
    std::uint32_t major, minor;
  } version;
  void* manager_ctx;
  void (*deleter)(DLManagedTensorVersioned*);
  std::uint64_t flags;
  DLTensor dl_tensor;
};
#endif

#include <pluck/dlpack.h>
#include <pluck/pluck.h>

int main() {
  const std::int32_t source[] = {1, -2, 3};
  std::int32_t target[] = {0, 0, 0};
  pluck::DlpackTensor from(pluck::TensorView(source, {3}));
  pluck::DlpackTensor to(pluck::TensorView(target, {3}));
  const DLManagedTensorVersioned input{
      {1, 0}, nullptr, nullptr, DLPACK_FLAG_BITMASK_READ_ONLY, *from.get()};
  const DLManagedTensorVersioned output{{1, 0}, nullptr, nullptr, 0, *to.get()};

  pluck::KernelContext ctx;
  pluck::Tensor out = pluck::tensor_from_dlpack_versioned(output);
  pluck::neg_out(ctx, pluck::view_from_dlpack_versioned(input), out);
  const bool passed =
      ctx.ok() && target[0] == -1 && target[1] == 2 && target[2] == -3 &&
      pluck::tensor_from_dlpack_versioned(input).error() == pluck::Error::invalid_tensor;
  std::puts(passed ? "1 passed, 0 failed" : "0 passed, 1 failed");
  return passed ? 0 : 1;
}
