// SPDX-License-Identifier: Apache-2.0
// Adds rows that have another library's kernel as a rival, and runs XNNPACK's.
#pragma once

#include <xnnpack.h>

#include <algorithm>
#include <stdexcept>

#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {

inline Workload& add_beside(const char* library, const char* kernel, const std::string& variant,
                            Function rival) {
  Workload& row = add(kernel + ("/" + variant), kernel, nullptr);
  row.library_name = library;
  row.library_function = rival;
  return row;
}

// Runs the operator that `create(&op)` makes and `setup(op)` aims at the buffers. As in a runtime,
// it is made once, and set up again only for new buffers. Each pair of lambdas has statics of its
// own.
template <class Create, class Setup>
void run_operator(Arguments& a, Create create, Setup setup) {
  const auto require = [](xnn_status status) {
    if (status != xnn_status_success) throw std::runtime_error("XNNPACK refused the call");
  };
  static xnn_operator_t op = nullptr;
  static const void* buffers[3] = {};
  if (op == nullptr) {
    require(xnn_initialize(nullptr));
    require(create(&op));
  }
  if (!std::equal(buffers, buffers + 3, a.buffers)) {
    std::copy_n(a.buffers, 3, buffers);
    require(setup(op));
  }
  require(xnn_run_operator(op, nullptr));
}

template <class T>
T* buffer(Arguments& a, int number) {
  return static_cast<T*>(a.buffers[number]);
}

// Likewise for an operator over rows, from the first buffer to the last.
template <class From, class To, class Create, class Setup>
void run_operator(Arguments& a, std::size_t rows, Create create, Setup setup) {
  run_operator(a, create, [&](xnn_operator_t op) {
    return setup(op, rows, buffer<From>(a, 0), a.out[0].data_as<To>(), nullptr);
  });
}

}  // namespace pluck::bench
