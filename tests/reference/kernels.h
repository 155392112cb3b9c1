// The kernels that have a naive reference and a generator of calls.
//
// To add one, list it here, and define in any file of this folder:
//   void pluck::test::reference::NAME(Evaluation&)   computes or refuses a call (evaluation.h)
//   void pluck::test::generate::NAME(Generator&)     makes a valid call (generator.h)
// The property tests, the refusal tests and the fuzzer then cover it.
#pragma once

#include "tests/reference/evaluation.h"

// clang-format off
#define PLUCK_TEST_KERNELS(X) \
  X(gather) \
  X(gather_elements) \
  X(gather_nd) \
  X(index) \
  X(one_hot) \
  X(unravel_index) \
  X(ravel_index) \
  X(transpose) \
  X(copy) \
  X(scatter_elements) \
  X(scatter_slices) \
  X(scatter_nd) \
  X(index_put) \
  X(where) \
  X(masked_scatter) \
  X(nonzero) \
  X(masked_select) \
  X(compress) \
  X(topk_above) \
  X(unique) \
  X(unique_consecutive) \
  X(nms) \
  X(argmax) \
  X(argmin) \
  X(max) \
  X(min) \
  X(topk) \
  X(sort) \
  X(kthvalue) \
  X(searchsorted) \
  X(bincount) \
  X(cumsum) \
  X(quantize) \
  X(quantize_per_axis) \
  X(dequantize) \
  X(dequantize_per_axis) \
  X(cast) \
  X(compare) \
  X(compare_scalar) \
  X(softmax) \
  X(classify) \
  X(detect) \
  X(detect_ssd) \
  X(heatmap_keypoints) \
  X(heatmap_peaks) \
  X(heatmap_regions) \
  X(segment) \
  X(ctc) \
  X(sample)
// clang-format on

namespace pluck::test {

class Generator;

#define PLUCK_TEST_DECLARE(name) \
  namespace reference {          \
  void name(Evaluation& e);      \
  }                              \
  namespace generate {           \
  void name(Generator& g);       \
  }
PLUCK_TEST_KERNELS(PLUCK_TEST_DECLARE)
#undef PLUCK_TEST_DECLARE

struct KernelModel {
  const char* name;
  void (*reference)(Evaluation&);
  void (*generate)(Generator&);
};

/// Null if the kernel is not listed.
const KernelModel* find_model(const std::string& kernel);

/// What the specification says must come of `call`.
Outcome evaluate(const Call& call);

}  // namespace pluck::test
