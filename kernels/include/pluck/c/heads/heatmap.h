// C: points and regions of maps [H, W, C]. The full contracts are in <pluck/heads/heatmap.h>.
#pragma once

#include <pluck/c/quantize.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pluck_keypoint_options {
  /// Whether the maps hold logits, so that a score is their sigmoid.
  bool logits;
} pluck_keypoint_options;
#define PLUCK_KEYPOINT_OPTIONS_INIT \
  { false }

typedef struct pluck_heatmap_options {
  /// What a cell's score must exceed.
  float threshold;
  /// Whether the maps hold logits, so that a score is their sigmoid.
  bool logits;
  /// Whether a cell has eight neighbours, rather than four.
  bool diagonals;
} pluck_heatmap_options;
#define PLUCK_HEATMAP_OPTIONS_INIT \
  { 0.5F, false, true }

/// The shapes of the outputs, at their largest.
typedef struct pluck_keypoint_shapes {
  pluck_shape points;
  pluck_shape scores;
} pluck_keypoint_shapes;

/// The shapes of the outputs, at their largest.
typedef struct pluck_peak_shapes {
  pluck_shape points;
  pluck_shape scores;
  pluck_shape classes;
  pluck_shape dropped;
} pluck_peak_shapes;

/// The shapes of the outputs, at their largest.
typedef struct pluck_region_shapes {
  pluck_shape boxes;
  pluck_shape scores;
  pluck_shape classes;
  pluck_shape dropped;
} pluck_region_shapes;

/// The peak (x, y) of each map. `scores` may be null.
pluck_error pluck_heatmap_keypoints_out(pluck_context* ctx, const pluck_view* maps,
                                        pluck_quantization quantization, pluck_tensor* points,
                                        pluck_tensor* scores,
                                        const pluck_keypoint_options* options);
pluck_keypoint_shapes pluck_heatmap_keypoints_shape(const pluck_view* maps,
                                                    pluck_quantization quantization,
                                                    const pluck_keypoint_options* options);
pluck_scratch_size pluck_heatmap_keypoints_scratch(const pluck_view* maps,
                                                   pluck_quantization quantization,
                                                   const pluck_keypoint_options* options);

/// The `k` best local maxima above the threshold. `dropped` may be null. Needs scratch.
pluck_error pluck_heatmap_peaks_out(pluck_context* ctx, const pluck_view* maps,
                                    pluck_quantization quantization, ptrdiff_t k,
                                    pluck_tensor* points, pluck_tensor* scores,
                                    pluck_tensor* classes, pluck_tensor* dropped,
                                    const pluck_heatmap_options* options);
pluck_peak_shapes pluck_heatmap_peaks_shape(const pluck_view* maps, pluck_quantization quantization,
                                            ptrdiff_t k, const pluck_heatmap_options* options);
pluck_scratch_size pluck_heatmap_peaks_scratch(const pluck_view* maps,
                                               pluck_quantization quantization, ptrdiff_t k,
                                               const pluck_heatmap_options* options);

/// The `k` best connected regions above the threshold. `dropped` may be null. Needs scratch.
pluck_error pluck_heatmap_regions_out(pluck_context* ctx, const pluck_view* maps,
                                      pluck_quantization quantization, ptrdiff_t k,
                                      pluck_tensor* boxes, pluck_tensor* scores,
                                      pluck_tensor* classes, pluck_tensor* dropped,
                                      const pluck_heatmap_options* options);
pluck_region_shapes pluck_heatmap_regions_shape(const pluck_view* maps,
                                                pluck_quantization quantization, ptrdiff_t k,
                                                const pluck_heatmap_options* options);
pluck_scratch_size pluck_heatmap_regions_scratch(const pluck_view* maps,
                                                 pluck_quantization quantization, ptrdiff_t k,
                                                 const pluck_heatmap_options* options);

#ifdef __cplusplus
}
#endif
