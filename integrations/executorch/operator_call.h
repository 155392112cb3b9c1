// One call of an operator: ExecuTorch's tensors, memory and errors in pluck's terms.
#pragma once

#include <pluck/executorch_ops.h>
#include <pluck/pluck.h>

#include <algorithm>
#include <limits>

namespace pluck::et {

// Whether this build of pluck can view `tensor`, as data or as indices.
bool is_supported(const EtTensor& tensor);

// An attribute in a narrower type. One that does not fit stays out of every range.
template <class T>
T saturate(std::int64_t value) {
  using Limits = std::numeric_limits<T>;
  return static_cast<T>(std::clamp<std::int64_t>(value, Limits::min(), Limits::max()));
}

// Room for one element of any dtype.
struct Slot {
  alignas(8) unsigned char bytes[8] = {};
};

// As with a KernelContext, steps do nothing once one has failed, and then give views that carry an
// error. The destructor tells ExecuTorch about the first failure.
class OperatorCall {
 public:
  OperatorCall(EtContext& context, const char* name);
  OperatorCall(const OperatorCall&) = delete;
  OperatorCall& operator=(const OperatorCall&) = delete;
  ~OperatorCall();

  KernelContext& ctx() { return ctx_; }

  // Fails unless `condition` holds, and returns whether the call may go on.
  bool require(bool condition, Error code, const char* argument, std::int64_t value = 0,
               std::int64_t limit = 0);

  // Views a tensor where it lies, in any dim order.
  Tensor view(const EtTensor& tensor);

  // Resizes `out` and views it. A shape that carries an error changes nothing, and the kernel
  // whose query gave it then says what is wrong.
  Tensor result(EtTensor& out, const Shape& shape);

  // A dense tensor in ExecuTorch's temp memory.
  Tensor temporary(EtDtype dtype, const Shape& shape);

  // Gives the context the scratch that makes a kernel fastest, if the temp memory has it.
  void offer_scratch(const ScratchSize& size);

  // `tensor` in `dtype`: itself, or a copy in `slot` if it fits there, or else a temporary.
  TensorView converted(const EtTensor& tensor, EtDtype dtype, Slot& slot);

  // A 0-d view of `value`, converted to the dtype of `like` and kept in `slot`.
  static TensorView scalar(const EtScalar& value, const TensorView& like, Slot& slot);

  // The number of non-zero elements; 0 after a failure.
  std::ptrdiff_t count_nonzero(const TensorView& data);

 private:
  Dtype dtype_for(EtDtype dtype);

  EtContext& context_;
  const char* name_;
  KernelContext ctx_;
};

}  // namespace pluck::et
