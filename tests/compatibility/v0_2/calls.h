// SPDX-License-Identifier: Apache-2.0
// What the parts of the C++ program share.
#pragma once

#include <pluck/pluck.h>

#include <cstdint>
#include <initializer_list>

#include "check.h"

using namespace pluck;  // NOLINT(google-build-using-namespace)

void use_runtime();
void use_elementwise();
void use_quantized();
void use_reductions();
void use_layout();
void use_camera();
void use_detectors();
void use_decoders();
void use_calls_by_name();
void use_signatures_by_name();
void use_threads();

// An output with its own buffer.
template <class T>
struct Result : Tensor {
  Result() { Tensor::operator=(Tensor::room(memory)); }

  T memory[32] = {};
};

template <class T, std::size_t kLength>
TensorView vector_of(const T (&array)[kLength]) {
  return TensorView(array, {kLength});
}

inline bool holds(const TensorView& view, std::initializer_list<double> expected) {
  return are_values(view.data(), static_cast<pluck_dtype>(view.dtype()), view.count(),
                    expected.begin(), expected.size());
}

// A context with only the scratch memory that a query asked for.
inline KernelContext context_for(ScratchSize need) {
  CHECK(need.error == Error::ok && need.least <= need.best && need.least <= sizeof arena);
  return KernelContext(arena, need.least);
}

// Calls the three functions of a kernel that has one output. The expected values come last.
#define GIVES(name, arguments, out, ...) CALL_ALL_THREE(name, arguments, out, (), __VA_ARGS__)
#define GIVES_WITH(name, arguments, out, options, ...) \
  CALL_ALL_THREE(name, arguments, out, (, options), __VA_ARGS__)
#define CALL_ALL_THREE(name, arguments, out, options, ...)                                \
  do {                                                                                    \
    KernelContext context = context_for(name##_scratch(UNWRAP arguments UNWRAP options)); \
    CHECK(name##_out(context, UNWRAP arguments, out UNWRAP options) == Error::ok);        \
    CHECK(name##_shape(UNWRAP arguments UNWRAP options) == (out).shape());                \
    CHECK(holds(out, {__VA_ARGS__}));                                                     \
  } while (false)
