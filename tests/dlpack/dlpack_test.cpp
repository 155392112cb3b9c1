// SPDX-License-Identifier: Apache-2.0
#include <dlpack/dlpack.h>

#include <cstdint>

// Debian 12's header predates versioned tensors. tests/frameworks/shim.cpp builds without these.
#ifndef DLPACK_FLAG_BITMASK_READ_ONLY
#define DLPACK_FLAG_BITMASK_READ_ONLY 1u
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

#include <pluck/copy.h>
#include <pluck/dlpack.h>

#include "tests/support/catch.h"

namespace pluck::test {
namespace {

constexpr std::uint64_t kIsCopied = 2;

DLManagedTensorVersioned versioned(DlpackTensor& tensor, std::uint64_t flags) {
  return {{1, 99}, nullptr, nullptr, flags, *tensor.get()};
}

TEST_CASE("a versioned tensor is written unless it is read-only", "[dlpack]") {
  const std::int16_t source[] = {1, 2, 3};
  std::int16_t target[] = {0, 0, 0};
  DlpackTensor from(TensorView(source, {3})), to(TensorView(target, {3}));
  const bool read_only = GENERATE(false, true);
  const std::uint64_t flags = kIsCopied | (read_only ? DLPACK_FLAG_BITMASK_READ_ONLY : 0);

  KernelContext ctx;
  copy_out(ctx, view_from_dlpack_versioned(versioned(from, DLPACK_FLAG_BITMASK_READ_ONLY)),
           tensor_from_dlpack_versioned(versioned(to, flags)));
  CHECK(ctx.error() == (read_only ? Error::invalid_tensor : Error::ok));
  for (int i = 0; i < 3; ++i) CHECK(target[i] == (read_only ? 0 : source[i]));
}

TEST_CASE("another major version is refused", "[dlpack]") {
  float data[2] = {};
  DlpackTensor tensor(TensorView(data, {2}));
  DLManagedTensorVersioned managed = versioned(tensor, 0);
  managed.version.major = GENERATE(0u, 2u);
  CHECK(view_from_dlpack_versioned(managed).error() == Error::invalid_tensor);
  CHECK(tensor_from_dlpack_versioned(managed).error() == Error::invalid_tensor);
}

TEST_CASE("an empty view is exported with null data, and comes back", "[dlpack]") {
  float data[6] = {};
  CHECK(DlpackTensor(TensorView(data, {2, 3})).get()->data == data);
  DlpackTensor empty(TensorView(data, {2, 0}));
  REQUIRE(empty.error() == Error::ok);
  CHECK(empty.get()->data == nullptr);
  const TensorView back = view_from_dlpack(*empty.get());
  CHECK(back.error() == Error::ok);
  CHECK(back.shape() == Shape{2, 0});
}

}  // namespace
}  // namespace pluck::test
