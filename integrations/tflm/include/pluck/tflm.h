// SPDX-License-Identifier: Apache-2.0
// Runs the nodes of a TensorFlow Lite Micro (TFLM) model on pluck's kernels. See docs/tflm.md.
#pragma once

#include <pluck/context.h>
#include <pluck/lifetime.h>
#include <pluck/tflm_ops.h>
#include <tensorflow/lite/micro/micro_interpreter.h>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

namespace tflite::micro {}

namespace pluck::detail::tflm {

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
using NodeFunction = Status (*)(Context*, GraphNode*);
}  // namespace runtime

runtime::Registration make_registration(const pluck::tflm::Op& op, runtime::NodeFunction prepare,
                                        runtime::NodeFunction invoke);
runtime::Status prepare_alone(const pluck::tflm::Op& op, runtime::Context* context,
                              runtime::GraphNode* node);
runtime::Status invoke_alone(const pluck::tflm::Op& op, runtime::Context* context,
                             runtime::GraphNode* node);

}  // namespace pluck::detail::tflm

namespace pluck::tflm {

/// TFLM's `MicroOpResolver`, in whichever namespace your version has it.
using OpResolver = detail::tflm::runtime::OpResolver;
/// TFLM's `TFLMRegistration`, in whichever namespace your version has it.
using Registration = detail::tflm::runtime::Registration;

/// The base of every `Resolver`, through which code can refer to one with any number of operators.
/// It cannot be copied or moved, because the interpreter keeps pointers into it.
class ResolverBase : public OpResolver {
 public:
  ResolverBase(const ResolverBase&) = delete;
  ResolverBase& operator=(const ResolverBase&) = delete;

  /// pluck's registration if this resolver has the builtin operator. Otherwise it is the stock
  /// resolver's, which may be null. Only a `MicroInterpreter` may call pluck's.
  const Registration* FindOp(detail::tflm::runtime::Code code) const override;
  /// The same for a custom operator. `name` must not be null.
  const Registration* FindOp(const char* name) const override;
  /// The stock resolver's parser of the operator's options. If there is none, it is pluck's own for
  /// an operator of this resolver, and null for any other.
  detail::tflm::runtime::Parser GetOpDataParser(detail::tflm::runtime::Code code) const override;

  /// Calls `hook` with `user` before and after each pluck kernel that `Invoke` runs, which shows
  /// the nodes that pluck took. A null hook turns that off.
  ResolverBase& set_profile_hook(ProfileHook hook, void* user = nullptr) PLUCK_LIFETIME_BOUND {
    hook_ = hook;
    hook_user_ = user;
    return *this;
  }

  /// By default, a node with few elements stays with the stock kernel, which is faster there. Pass
  /// true to have pluck check and run those nodes too. It takes effect in `AllocateTensors`.
  ResolverBase& set_serves_small_nodes(bool value) PLUCK_LIFETIME_BOUND {
    serves_small_nodes_ = value;
    return *this;
  }

 private:
  template <std::size_t kCount>
  friend class Resolver;

  struct Entry {
    // First, so that a node's registration leads to the rest.
    Registration registration;
    const Op* op;
    const ResolverBase* owner;
  };

  explicit ResolverBase(const OpResolver& stock) : stock_(stock) {}
  void enter(const Op* const* ops, Entry* entries, std::size_t count);
  const Registration* find(std::int32_t code) const;

  static detail::tflm::runtime::Status prepare(detail::tflm::runtime::Context* context,
                                               detail::tflm::runtime::GraphNode* node);
  static detail::tflm::runtime::Status invoke(detail::tflm::runtime::Context* context,
                                              detail::tflm::runtime::GraphNode* node);

  const OpResolver& stock_;
  const Entry* first_ = nullptr;
  std::size_t count_ = 0;
  ProfileHook hook_ = nullptr;
  void* hook_user_ = nullptr;
  bool serves_small_nodes_ = false;

  // A virtual destructor would otherwise link the heap.
  static void operator delete(void* /*unused*/) {}  // NOLINT(misc-new-delete-overloads)
};

/// An op resolver to give a `MicroInterpreter` in place of the firmware's own, `stock`. Both must
/// outlive the interpreter. `kCount`, the number of operators, is deduced from the arguments.
///
/// `AllocateTensors` chooses a kernel for each node. A node that pluck does not support, or finds
/// malformed, goes to the kernel in `stock`; if there is none, `AllocateTensors` fails. `Invoke`
/// fails, with a message through `MicroPrintf`, on a bad value such as an index out of range.
template <std::size_t kCount>
class Resolver : public ResolverBase {
 public:
  /// Has every operator in `kAllOps`, and so links nearly all of pluck.
  explicit Resolver(const OpResolver& stock PLUCK_LIFETIME_BOUND) : ResolverBase(stock) {
    static_assert(kCount == std::size(kAllOps));
    enter(kAllOps, entries_, kCount);
  }

  /// Has, and links, only the given operators: `Resolver resolver(stock, kAdd, kLogistic)`.
  template <class... Ops>
  Resolver(const OpResolver& stock PLUCK_LIFETIME_BOUND, const Op& first, const Ops&... others)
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

/// Deduces `kCount`: the number of operators given, or that of `kAllOps` if there are none.
template <class... Ops>
Resolver(const OpResolver&, const Ops&...)
    -> Resolver<sizeof...(Ops) == 0 ? std::size(kAllOps) : sizeof...(Ops)>;

/// pluck's kernel for one operator, to register in place of TFLM's, which is then not linked:
/// `resolver.AddAdd(registration<kAdd>())`. It takes nodes of any size. There is no stock kernel to
/// fall back to, so a node that pluck does not support fails `AllocateTensors`. That includes the
/// i8 activations whose lookup table the stock kernel fills.
template <const Op& kOp>
Registration registration() {
  return detail::tflm::make_registration(
      kOp,
      [](auto* context, auto* node) { return detail::tflm::prepare_alone(kOp, context, node); },
      [](auto* context, auto* node) { return detail::tflm::invoke_alone(kOp, context, node); });
}

}  // namespace pluck::tflm
