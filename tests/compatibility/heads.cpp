#include "calls.h"

using namespace pluck;  // NOLINT(google-build-using-namespace)

void use_heads() {
  const Quantization real;
  const float grid[] = {0.25F, 0.75F, 0.625F, 0.125F};
  const TensorView scores(grid, {2, 2});
  const TensorView maps(grid, {2, 2, 1});
  const TensorView row = scores.select(0, 0);
  Room<float> f;
  Room<float> boxes;
  Room<std::int32_t> i;
  Room<std::int32_t> j;
  Room<std::int32_t> k;

  USE(classify, (row, real, 1),
      (i.tensor, f.tensor, ClassifyOptions().set_activation(Activation::identity)), 1)
  CHECK(i.holds({1}) && f.holds({0.75F}));
  USE(segment, (scores, -1), (i.tensor, j.tensor), 2)
  CHECK(i.holds({1, 0}) && j.holds({1, 1}));
  USE(ctc, (scores, none), (i.tensor, j.tensor, k.tensor, CtcOptions().set_blank(-1)), 2)
  CHECK(i.holds({0}) && j.holds({0}) && k.holds({1}));
  USE(sample, (row, real, 0.5F),
      (i.tensor, j.tensor,
       SampleOptions().set_temperature(1).set_top_k(1).set_top_p(1).set_min_p(0).set_max_candidates(
           2)),
      1)
  CHECK(i.holds({1}));

  const auto heat = HeatmapOptions().set_threshold(0.5F).set_logits(false).set_diagonals(false);
  USE(heatmap_keypoints, (maps, real), (i.tensor, f.tensor, KeypointOptions().set_logits(false)), 2)
  CHECK(i.holds({1, 0}) && f.holds({0.75F}));
  USE(heatmap_peaks, (maps, real, 1), (i.tensor, f.tensor, j.tensor, k.tensor, heat), 2)
  CHECK(i.holds({1, 0}) && k.holds({1}));
  USE(heatmap_regions, (maps, real, 1), (i.tensor, f.tensor, j.tensor, none, heat), 4)
  CHECK(i.holds({1, 0, 2, 1}) && j.holds({0}));

  const auto options = DetectOptions()
                           .set_score_threshold(0.5F)
                           .set_iou_threshold(0.5F)
                           .set_max_candidates(1)
                           .set_max_detections(1)
                           .set_logits(false)
                           .set_multi_label(false)
                           .set_class_agnostic(true)
                           .set_normalized(false)
                           .set_fit(ImageFit::stretch)
                           .set_model_size(8, 8)
                           .set_image_size(16, 8);
  const float prediction[] = {4, 4, 2, 2, 0.75F};
  USE(detect, (TensorView(prediction, {5, 1}), real, YoloFormat::v8),
      (boxes.tensor, f.tensor, i.tensor, j.tensor, options), 4)
  CHECK(boxes.holds({6, 3, 10, 5}) && f.holds({0.75F}) && i.holds({0}) && j.holds({0}));
  const float offsets[4] = {};
  const auto coding = SsdCoding()
                          .set_offsets(real)
                          .set_class_scores(real)
                          .set_anchors(real)
                          .set_center_scale(10)
                          .set_size_scale(5);
  USE(detect_ssd,
      (TensorView(offsets, {1, 4}), row.unsqueeze(0), TensorView(prediction, {1, 4}), coding),
      (boxes.tensor, f.tensor, i.tensor), 4)
  CHECK(boxes.holds({3, 3, 5, 5}) && i.holds({1}));
}
