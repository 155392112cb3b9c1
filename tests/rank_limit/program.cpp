// SPDX-License-Identifier: Apache-2.0
#include <pluck/tensor.h>

int main() {
  const float values[2] = {};
  return pluck::TensorView(values, {2}).ok() ? 0 : 1;
}
