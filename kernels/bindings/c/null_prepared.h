// SPDX-License-Identifier: Apache-2.0
// What the C twins of `name_prepare` and `name_run` do with a null pointer for their struct.
#pragma once

#include "kernels/bindings/c/bridge.h"
#include "runtime/call.h"

namespace pluck::detail {

PLUCK_COLD inline pluck_error refuse_null_prepared(pluck_context* ctx, const char* kernel) {
  Call call(context_of(ctx), kernel);
  call.fail(Error::invalid_argument, "prepared");
  return to_c(call.finish());
}

}  // namespace pluck::detail
