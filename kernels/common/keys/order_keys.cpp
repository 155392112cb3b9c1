// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/keys/order_keys.h"

namespace pluck::detail {

AnyKey key_at(const Byte* element, Dtype dtype, Order order) {
  AnyKey key = 0;
  with_keys(dtype, order, [&](auto keys) {
    key = static_cast<AnyKey>(keys(load<typename decltype(keys)::Bits>(element)));
  });
  return key;
}

}  // namespace pluck::detail
