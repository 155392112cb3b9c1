// SPDX-License-Identifier: Apache-2.0
// One call of an operator: ExecuTorch's tensors, memory and errors in pluck's terms.
#pragma once

#include <pluck/executorch_ops.h>
#include <pluck/pluck.h>

#include <algorithm>
#include <limits>

namespace pluck::detail::et {

using namespace pluck::et;  // NOLINT(google-build-using-namespace)

// The dtype of the indices and counts that the operators make for themselves. ExecuTorch's sizes
// have 32 bits.
inline constexpr EtDtype kOwnIndexDtype =
    ((PLUCK_INDEX_DTYPES)&PLUCK_BUILD_I32) != 0 ? EtDtype::Int : EtDtype::Long;

// Whether this build of pluck has `dtype` for data.
constexpr bool has_data_dtype(Dtype dtype) {
  return ((PLUCK_DATA_DTYPES) >> static_cast<unsigned>(dtype) & 1) != 0;
}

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

// The value of a scalar of any kind.
double real_of(const EtScalar& value);

// Whether PyTorch converts `value` to `dtype`, rather than report an overflow.
bool converts_to(const EtScalar& value, Dtype dtype);

// Logs `failure`, and fails `context` with ExecuTorch's nearest error.
void report(EtContext& context, const char* name, const Failure& failure);

// The context that a kernel table gives an operator. It keeps a failure instead of reporting it,
// since another kernel may yet serve the call.
class Attempt : public EtContext {
 public:
  explicit Attempt(const EtContext& context) : EtContext(context) { fail(kMark); }

  // `context` as an attempt, or null if it is none.
  static Attempt* of(EtContext& context) {
    return context.failure_state() == kMark ? static_cast<Attempt*>(&context) : nullptr;
  }

  Failure failure;

 private:
  // The operators' signatures are fixed and there is no RTTI, so a state that is none of
  // ExecuTorch's errors tells the type.
  static constexpr auto kMark = static_cast<executorch::runtime::Error>(0x706C6B21);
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

  // Likewise for a valid `argument` that pluck has no kernel for.
  bool serves(bool condition, const char* argument) {
    return require(condition, Error::unknown_kernel, argument);
  }

  // Views a tensor where it lies, in any dim order.
  Tensor view(const EtTensor& tensor);

  // Resizes `out` and views it. A shape that carries an error changes nothing, and the kernel
  // whose query gave it then says what is wrong.
  Tensor result(EtTensor& out, const Shape& shape);

  // A dense tensor in ExecuTorch's temp memory.
  Tensor temporary(EtDtype dtype, const Shape& shape);

  // `bytes` of temp memory, aligned for any dtype, or null. It is no failure to get none.
  void* try_allocate(std::size_t bytes);

  // Gives the context the scratch that makes a kernel fastest, if the temp memory has it.
  void offer_scratch(const ScratchSize& size);

  // `tensor` in `dtype`: itself, or a copy in `slot` if it fits there, or else a temporary.
  TensorView converted(const EtTensor& tensor, EtDtype dtype, Slot& slot);

  // A 0-d view of `value`, converted to `dtype` and kept in `slot`. An integer wraps.
  static TensorView wrapped(const EtScalar& value, Dtype dtype, Slot& slot);

  // Likewise in the dtype of `like`, but a value that overflows is rejected.
  TensorView scalar(const EtScalar& value, const TensorView& like, Slot& slot);

  // The number of non-zero elements; 0 after a failure.
  std::ptrdiff_t count_nonzero(const TensorView& data);

  Dtype dtype_for(EtDtype dtype);

 private:
  EtContext& context_;
  const char* name_;
  KernelContext ctx_;
};

}  // namespace pluck::detail::et

namespace pluck::et {
using namespace detail::et;  // NOLINT(google-build-using-namespace)
}  // namespace pluck::et
