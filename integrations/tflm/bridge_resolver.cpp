// SPDX-License-Identifier: Apache-2.0
// Chooses between pluck and the stock kernel for each node, and runs those that pluck takes.
#include <tensorflow/lite/micro/micro_log.h>

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "integrations/tflm/bridge.h"

namespace pluck::detail::tflm {
namespace {

constexpr char kDetectionName[] = "TFLite_Detection_PostProcess";

// pluck gives the bytes of TFLM's default build, which rounds twice when it rescales.
bool stock_rounds_otherwise([[maybe_unused]] const Op& op, [[maybe_unused]] const Node& node) {
#if (defined(TFLITE_SINGLE_ROUNDING) && TFLITE_SINGLE_ROUNDING) || \
    defined(CMSIS_NN_USE_SINGLE_ROUNDING)
  switch (op.code) {
    case BuiltinOperator_ADD:
    case BuiltinOperator_SUB:
    case BuiltinOperator_MUL:
    case BuiltinOperator_SQUARED_DIFFERENCE:
    case BuiltinOperator_PRELU:
    case BuiltinOperator_QUANTIZE:
    case BuiltinOperator_MEAN:
    case BuiltinOperator_SUM:
    case BuiltinOperator_SOFTMAX:
    case BuiltinOperator_RESIZE_BILINEAR: return is_quantized(node.input_dtype(0));
    default: break;
  }
#endif
  return false;
}

bool stock_is_faster(const Op& op, const Node& node) {
  if (op.least_elements == nullptr) return false;
  std::ptrdiff_t most = node.declared().count();
  for (int i = 0; i < node.input_count(); ++i) most = std::max(most, node.input(i).count());
  return most < op.least_elements(node);
}

bool accepts(const Op& op, const Node::Handles& handles) {
  Node node(handles, true);
  return node.input_count() <= op.most_inputs && has_plain_tensors(handles.context, handles.node) &&
         read_options(op.code, *handles.node, node.options) && !stock_rounds_otherwise(op, node) &&
         !(handles.prefers_faster_stock && stock_is_faster(op, node)) && op.serve(node);
}

Status reject(const Op& op) {
  static_cast<void>(op);  // A build without messages drops the call.
  MicroPrintf("pluck cannot serve this node, and the resolver has no other kernel for op %d",
              static_cast<int>(op.code));
  return kTfLiteError;
}

// Not inlined, so that the text takes no stack while kernels run.
[[gnu::noinline]] Status report([[maybe_unused]] const Failure& failure) {
#ifndef TF_LITE_STRIP_ERROR_STRINGS
  char text[160];
  format_failure(failure, text, sizeof text);
  MicroPrintf("pluck: %s", text);
#endif
  return kTfLiteError;
}

Status run(const Op& op, const Node::Handles& handles, ProfileHook hook, void* user) {
  Node node(handles, false);
  node.ctx.set_profile_hook(hook, user);
  read_options(op.code, *handles.node, node.options);
  if (op.serve(node)) return kTfLiteOk;
  // An op that stops before any kernel has found a bad shape or value in a tensor.
  node.ctx.fail({Error::invalid_argument});
  return report(node.ctx.failure());
}

// TFLM does not pass a kernel its registration, but its interpreter keeps that beside the node.
const Registration*& registration_of(GraphNode* node) {
  static_assert(offsetof(NodeAndRegistration, node) == 0);
  return reinterpret_cast<NodeAndRegistration*>(node)->registration;
}

}  // namespace

Registration make_registration(const Op& op, NodeFunction prepare, NodeFunction invoke) {
  Registration registration = {};
  registration.prepare = prepare;
  registration.invoke = invoke;
  registration.builtin_code = op.code;
  if (op.code == BuiltinOperator_CUSTOM) registration.custom_name = kDetectionName;
  return registration;
}

Status prepare_alone(const Op& op, Context* context, GraphNode* node) {
  return accepts(op, {context, node}) ? kTfLiteOk : reject(op);
}

Status invoke_alone(const Op& op, Context* context, GraphNode* node) {
  return run(op, {context, node}, nullptr, nullptr);
}

}  // namespace pluck::detail::tflm

namespace pluck::tflm {

void ResolverBase::enter(const Op* const* ops, Entry* entries, std::size_t count) {
  first_ = entries;
  count_ = count;
  for (std::size_t i = 0; i < count; ++i) {
    entries[i] = {make_registration(*ops[i], prepare, invoke), ops[i], this};
  }
}

const Registration* ResolverBase::find(std::int32_t code) const {
  for (std::size_t i = 0; i < count_; ++i) {
    if (first_[i].op->code == code) return &first_[i].registration;
  }
  return nullptr;
}

const Registration* ResolverBase::FindOp(Code code) const {
  const Registration* own = code != BuiltinOperator_CUSTOM ? find(code) : nullptr;
  return own != nullptr ? own : stock_.FindOp(code);
}

const Registration* ResolverBase::FindOp(const char* name) const {
  const bool is_detection = std::strcmp(name, kDetectionName) == 0;
  const Registration* own = is_detection ? find(BuiltinOperator_CUSTOM) : nullptr;
  return own != nullptr ? own : stock_.FindOp(name);
}

Parser ResolverBase::GetOpDataParser(Code code) const {
  const Parser parser = stock_.GetOpDataParser(code);
  return parser != nullptr || find(code) == nullptr ? parser : own_parser(code);
}

Status ResolverBase::prepare(Context* context, GraphNode* node) {
  const auto& entry = *reinterpret_cast<const Entry*>(registration_of(node));
  const OpResolver& resolver = entry.owner->stock_;
  const Registration* stock = entry.op->code == BuiltinOperator_CUSTOM
                                  ? resolver.FindOp(kDetectionName)
                                  : resolver.FindOp(static_cast<Code>(entry.op->code));
  const bool prefers_faster_stock = stock != nullptr && !entry.owner->serves_small_nodes_;
  if (accepts(*entry.op, {context, node, stock, prefers_faster_stock})) return kTfLiteOk;
  if (stock == nullptr) return reject(*entry.op);
  // From here on the interpreter calls the stock kernel itself, at no cost to the node.
  registration_of(node) = stock;
  return prepare_stock(*stock, context, node);
}

Status ResolverBase::invoke(Context* context, GraphNode* node) {
  const auto& entry = *reinterpret_cast<const Entry*>(registration_of(node));
  return run(*entry.op, {context, node}, entry.owner->hook_, entry.owner->hook_user_);
}

}  // namespace pluck::tflm
