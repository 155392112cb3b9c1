// Runs the nodes of a TensorFlow Lite Micro model on pluck's kernels.
#pragma once

#include <pluck/context.h>
#include <pluck/tflm_ops.h>
#include <tensorflow/lite/micro/micro_interpreter.h>

#include <cstddef>
#include <iterator>
#include <utility>

namespace tflite::micro {}

namespace pluck::tflm {

// TFLM has moved these types from `tflite` and the global namespace into `tflite::micro`.
namespace runtime {
using namespace ::tflite;         // NOLINT(google-build-using-namespace)
using namespace ::tflite::micro;  // NOLINT(google-build-using-namespace)
using Code = BuiltinOperator;
using Context = TfLiteContext;
using GraphNode = TfLiteNode;
using OpResolver = MicroOpResolver;
using Registration = TFLMRegistration;
using Status = TfLiteStatus;
using Parser = decltype(std::declval<OpResolver&>().GetOpDataParser(Code()));

Status prepare_alone(const Op& op, Context* context, GraphNode* node);
Status invoke_alone(const Op& op, Context* context, GraphNode* node);
}  // namespace runtime

/// What every `Resolver` has, whatever its number of ops.
class ResolverBase : public runtime::OpResolver {
 public:
  ResolverBase(const ResolverBase&) = delete;
  ResolverBase& operator=(const ResolverBase&) = delete;

  const runtime::Registration* FindOp(runtime::Code code) const override;
  const runtime::Registration* FindOp(const char* name) const override;
  runtime::Parser GetOpDataParser(runtime::Code code) const override;

  /// Calls `hook` around each of pluck's kernels in `Invoke`, which shows what pluck serves.
  void set_profile_hook(ProfileHook hook, void* user = nullptr) {
    hook_ = hook;
    hook_user_ = user;
  }

  /// By default a node stays with the stock kernel where that is faster, as it is on few elements.
  /// With this, pluck serves and checks those too. Call it before `AllocateTensors`.
  void set_serves_small_nodes(bool value) { serves_small_nodes_ = value; }

 protected:
  struct Entry {
    // First, so that a node's registration leads to the rest.
    runtime::Registration registration;
    const Op* op;
    const ResolverBase* owner;
  };

  explicit ResolverBase(const runtime::OpResolver& stock) : stock_(stock) {}
  void enter(const Op* const* ops, Entry* entries, std::size_t count);

 private:
  static runtime::Status prepare(runtime::Context* context, runtime::GraphNode* node);
  static runtime::Status invoke(runtime::Context* context, runtime::GraphNode* node);
  const runtime::Registration* find(std::int32_t code) const;

  const runtime::OpResolver& stock_;
  const Entry* first_ = nullptr;
  std::size_t count_ = 0;
  ProfileHook hook_ = nullptr;
  void* hook_user_ = nullptr;
  bool serves_small_nodes_ = false;

  // A virtual destructor would otherwise link the heap.
  static void operator delete(void* /*unused*/) {}  // NOLINT(misc-new-delete-overloads)
};

/// Wraps the firmware's own resolver, `stock`, for a `MicroInterpreter`. A node that pluck cannot
/// serve goes to the kernel of `stock`. Both resolvers must outlive the interpreter.
template <std::size_t kCount>
class Resolver : public ResolverBase {
 public:
  /// Serves every op, and so links nearly all of pluck.
  explicit Resolver(const runtime::OpResolver& stock) : ResolverBase(stock) {
    static_assert(kCount == std::size(kAllOps));
    enter(kAllOps, entries_, kCount);
  }

  /// Serves only the given ops: `Resolver resolver(stock, kAdd, kLogistic)`.
  template <class... Ops>
  Resolver(const runtime::OpResolver& stock, const Op& first, const Ops&... others)
      : ResolverBase(stock) {
    const Op* const ops[] = {&first, &others...};
    static_assert(kCount == 1 + sizeof...(Ops));
    enter(ops, entries_, kCount);
  }

 private:
  Entry entries_[kCount];

  // A virtual destructor would otherwise link the heap.
  static void operator delete(void* /*unused*/) {}  // NOLINT(misc-new-delete-overloads)
};

template <class... Ops>
Resolver(const runtime::OpResolver&, const Ops&...)
    -> Resolver<sizeof...(Ops) == 0 ? std::size(kAllOps) : sizeof...(Ops)>;

/// One op with no kernel behind it, as in `resolver.AddAdd(registration<kAdd>())`. A node that
/// pluck cannot serve fails `AllocateTensors`.
template <const Op& kOp>
runtime::Registration registration() {
  runtime::Registration result = {};
  result.prepare = [](runtime::Context* context, runtime::GraphNode* node) {
    return runtime::prepare_alone(kOp, context, node);
  };
  result.invoke = [](runtime::Context* context, runtime::GraphNode* node) {
    return runtime::invoke_alone(kOp, context, node);
  };
  result.builtin_code = kOp.code;
  return result;
}

}  // namespace pluck::tflm
