// SPDX-License-Identifier: Apache-2.0
// The wheel hands its resolver to a "registerer" before it makes an interpreter. These put one of
// pluck's in that place, which is the change that a firmware makes in its source.
#include <pluck/tflm.h>

#include <cstdio>
#include <new>

namespace tflite {
// The wheel's resolver, with all of TFLM's kernels. It is smaller than this.
class PythonOpsResolver {
 public:
  PythonOpsResolver();
  alignas(std::max_align_t) char bytes[1 << 15];
};
}  // namespace tflite

namespace {

using namespace pluck::tflm;  // NOLINT(google-build-using-namespace)

const OpResolver& stock() {
  static const tflite::PythonOpsResolver kResolver;
  return *reinterpret_cast<const OpResolver*>(&kResolver);
}

void log_kernel(void* /*user*/, const char* kernel, pluck::ProfileEvent event) {
  if (event == pluck::ProfileEvent::begin) std::fprintf(stderr, "kernel %s\n", kernel);
}

// TFLM's parsers, and at most one kernel.
class Parsers : public OpResolver {
 public:
  explicit Parsers(const Registration& kernel = {}) : kernel_(kernel) {}
  const Registration* FindOp(tflite::BuiltinOperator code) const override {
    return kernel_.invoke != nullptr && code == kernel_.builtin_code ? &kernel_ : nullptr;
  }
  const Registration* FindOp(const char* /*name*/) const override { return nullptr; }
  pluck::detail::tflm::runtime::Parser GetOpDataParser(
      tflite::BuiltinOperator code) const override {
    return stock().GetOpDataParser(code);
  }

 private:
  Registration kernel_;
};

// The tests' nodes are small, so that they are quick.
bool wrap(void* resolver, const OpResolver& inner, bool serves_small_nodes = true) {
  using AllOps = decltype(Resolver(inner));
  static_assert(sizeof(AllOps) <= 200 * sizeof(Registration), "the wheel has that much space");
  auto* wrapper = new (resolver) AllOps(inner);
  wrapper->set_profile_hook(log_kernel);
  if (serves_small_nodes) wrapper->set_serves_small_nodes(true);
  return true;
}

}  // namespace

extern "C" bool with_all_ops(void* resolver) { return wrap(resolver, stock()); }

extern "C" bool with_defaults(void* resolver) { return wrap(resolver, stock(), false); }

extern "C" bool without_stock_kernels(void* resolver) {
  static const Parsers kParsers;
  return wrap(resolver, kParsers, false);
}

extern "C" bool with_two_ops(void* resolver) {
  auto* wrapper = new (resolver) Resolver(stock(), kAdd, kTile);
  wrapper->set_profile_hook(log_kernel);
  wrapper->set_serves_small_nodes(true);
  return true;
}

extern "C" bool with_only_add(void* resolver) {
  new (resolver) Parsers(registration<kAdd>());
  return true;
}
