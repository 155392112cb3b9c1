// SPDX-License-Identifier: Apache-2.0
#include "calls.h"

int main() {
  use_runtime();
  use_elementwise();
  use_quantized();
  use_reductions();
  use_layout();
  use_camera();
  use_detectors();
  use_decoders();
  use_calls_by_name();
  use_signatures_by_name();
#ifdef HAS_THREAD_POOL
  use_threads();
#endif
  return report();
}
