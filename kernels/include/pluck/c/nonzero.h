// C: where a tensor is not zero. The full contracts are in <pluck/nonzero.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t pluck_nonzero_layout;
enum {
  PLUCK_NONZERO_ROWS,    ///< [n, rank], as in PyTorch.
  PLUCK_NONZERO_COLUMNS  ///< [rank, n], as in ONNX.
};

typedef struct pluck_nonzero_options {
  pluck_nonzero_layout layout;
  /// Whether `size` fixes n: the list is cut to that length, or padded with `fill`.
  bool has_size;
  ptrdiff_t size;
  int64_t fill;
} pluck_nonzero_options;
#define PLUCK_NONZERO_OPTIONS_INIT \
  { PLUCK_NONZERO_ROWS, false, 0, -1 }

/// The shapes of the outputs, at their largest.
typedef struct pluck_nonzero_shapes {
  pluck_shape indices;
  pluck_shape count;
} pluck_nonzero_shapes;

/// The coordinates of the n non-zero elements, in row-major order. The 0-d `count`, which may be
/// null, is the number of hits before any cut.
pluck_error pluck_nonzero_out(pluck_context* ctx, const pluck_view* data, pluck_tensor* indices,
                              pluck_tensor* count, const pluck_nonzero_options* options);
pluck_nonzero_shapes pluck_nonzero_shape(const pluck_view* data,
                                         const pluck_nonzero_options* options);
pluck_scratch_size pluck_nonzero_scratch(const pluck_view* data,
                                         const pluck_nonzero_options* options);

#ifdef __cplusplus
}
#endif
