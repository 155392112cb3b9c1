#include <pluck/c/heads/heatmap.h>
#include <pluck/heads/heatmap.h>

#include "kernels/bindings/c/quantization.h"

using namespace pluck;
using namespace pluck::detail;

static KeypointOptions to_options(const pluck_keypoint_options& given) {
  return KeypointOptions().set_logits(given.logits);
}

static HeatmapOptions to_options(const pluck_heatmap_options& given) {
  return HeatmapOptions()
      .set_threshold(given.threshold)
      .set_logits(given.logits)
      .set_diagonals(given.diagonals);
}

pluck_error pluck_heatmap_keypoints_out(pluck_context* ctx, const pluck_view* maps,
                                        pluck_quantization quantization, pluck_tensor* points,
                                        pluck_tensor* scores,
                                        const pluck_keypoint_options* options) {
  return run_kernel<heatmap_keypoints_out>(ctx, maps, quantization, points, scores, options);
}
pluck_keypoint_shapes pluck_heatmap_keypoints_shape(const pluck_view* maps,
                                                    pluck_quantization quantization,
                                                    const pluck_keypoint_options* options) {
  return run_shapes_query<pluck_keypoint_shapes, heatmap_keypoints_shape>(maps, quantization,
                                                                          options);
}
pluck_scratch_size pluck_heatmap_keypoints_scratch(const pluck_view* maps,
                                                   pluck_quantization quantization,
                                                   const pluck_keypoint_options* options) {
  return run_query<heatmap_keypoints_scratch>(maps, quantization, options);
}

pluck_error pluck_heatmap_peaks_out(pluck_context* ctx, const pluck_view* maps,
                                    pluck_quantization quantization, ptrdiff_t k,
                                    pluck_tensor* points, pluck_tensor* scores,
                                    pluck_tensor* classes, pluck_tensor* dropped,
                                    const pluck_heatmap_options* options) {
  return run_kernel<heatmap_peaks_out>(ctx, maps, quantization, k, points, scores, classes, dropped,
                                       options);
}
pluck_peak_shapes pluck_heatmap_peaks_shape(const pluck_view* maps, pluck_quantization quantization,
                                            ptrdiff_t k, const pluck_heatmap_options* options) {
  return run_shapes_query<pluck_peak_shapes, heatmap_peaks_shape>(maps, quantization, k, options);
}
pluck_scratch_size pluck_heatmap_peaks_scratch(const pluck_view* maps,
                                               pluck_quantization quantization, ptrdiff_t k,
                                               const pluck_heatmap_options* options) {
  return run_query<heatmap_peaks_scratch>(maps, quantization, k, options);
}

pluck_error pluck_heatmap_regions_out(pluck_context* ctx, const pluck_view* maps,
                                      pluck_quantization quantization, ptrdiff_t k,
                                      pluck_tensor* boxes, pluck_tensor* scores,
                                      pluck_tensor* classes, pluck_tensor* dropped,
                                      const pluck_heatmap_options* options) {
  return run_kernel<heatmap_regions_out>(ctx, maps, quantization, k, boxes, scores, classes,
                                         dropped, options);
}
pluck_region_shapes pluck_heatmap_regions_shape(const pluck_view* maps,
                                                pluck_quantization quantization, ptrdiff_t k,
                                                const pluck_heatmap_options* options) {
  return run_shapes_query<pluck_region_shapes, heatmap_regions_shape>(maps, quantization, k,
                                                                      options);
}
pluck_scratch_size pluck_heatmap_regions_scratch(const pluck_view* maps,
                                                 pluck_quantization quantization, ptrdiff_t k,
                                                 const pluck_heatmap_options* options) {
  return run_query<heatmap_regions_scratch>(maps, quantization, k, options);
}
