#include <pluck/heads.h>

#include "kernels/bindings/registry/quantization.h"

namespace pluck::detail {

template <>
struct Words<Activation> {
  static constexpr const char* kList[] = {"softmax", "sigmoid", "identity"};
};

template <>
struct Words<ImageFit> {
  static constexpr const char* kList[] = {"letterbox", "corner", "stretch"};
};

template <>
struct Words<YoloFormat> {
  static constexpr const char* kList[] = {"v8", "v8_transposed", "v5"};
};

// A part of one of the quantizations of an `SsdCoding`.
template <class T>
struct CodingField {
  using Type = T;
  template <class Coding>
  constexpr auto& of(Coding& coding) const {
    return coding.*tensor.*part;
  }

  const char* name;
  Quantization SsdCoding::*tensor;
  T Quantization::*part;
};

#define PLUCK_CODING_FIELDS(tensor)                                               \
  CodingField<float>{#tensor "_scale", &SsdCoding::tensor, &Quantization::scale}, \
      CodingField<std::int32_t> {                                                 \
#tensor "_zero_point", &SsdCoding::tensor, &Quantization::zero_point          \
  }

PLUCK_FIELDS(SsdCoding, PLUCK_CODING_FIELDS(offsets), PLUCK_CODING_FIELDS(class_scores),
             PLUCK_CODING_FIELDS(anchors), PLUCK_FIELD(center_scale), PLUCK_FIELD(size_scale));
PLUCK_FIELDS(ClassifyOptions, PLUCK_FIELD(activation));
PLUCK_FIELDS(CtcOptions, PLUCK_FIELD(blank));
PLUCK_FIELDS(DetectOptions, PLUCK_FIELD(score_threshold), PLUCK_FIELD(iou_threshold),
             PLUCK_FIELD(max_candidates), PLUCK_FIELD(max_detections), PLUCK_FIELD(logits),
             PLUCK_FIELD(multi_label), PLUCK_FIELD(class_agnostic), PLUCK_FIELD(normalized),
             PLUCK_FIELD(fit), PLUCK_FIELD(model_width), PLUCK_FIELD(model_height),
             PLUCK_FIELD(image_width), PLUCK_FIELD(image_height));
PLUCK_FIELDS(HeatmapOptions, PLUCK_FIELD(threshold), PLUCK_FIELD(logits), PLUCK_FIELD(diagonals));
PLUCK_FIELDS(KeypointOptions, PLUCK_FIELD(logits));
PLUCK_FIELDS(SampleOptions, PLUCK_FIELD(temperature), PLUCK_FIELD(top_k), PLUCK_FIELD(top_p),
             PLUCK_FIELD(min_p), PLUCK_FIELD(max_candidates));

PLUCK_REGISTER(classify, "scores", "k", "labels", "probabilities");
PLUCK_REGISTER(detect, "predictions", "format", "boxes", "scores", "classes", "dropped");
PLUCK_REGISTER(detect_ssd, "offsets", "class_scores", "anchors", "boxes", "scores", "classes",
               "dropped");
PLUCK_REGISTER(heatmap_keypoints, "maps", "points", "scores");
PLUCK_REGISTER(heatmap_peaks, "maps", "k", "points", "scores", "classes", "dropped");
PLUCK_REGISTER(heatmap_regions, "maps", "k", "boxes", "scores", "classes", "dropped");
PLUCK_REGISTER(segment, "scores", "axis", "labels", "counts");
PLUCK_REGISTER(sample, "scores", "random", "token", "truncated");

// Here it is the second output, `last`, that may be an input: `previous`.
constexpr auto kCtcSignature = [] {
  auto signature = reflect(&ctc_out, 0, "scores", "previous", "tokens", "last", "frames");
  signature.outputs[1].may_alias = 2;
  return signature;
}();
extern const KernelInfo ctc_entry;
constexpr KernelInfo ctc_entry =
    Adapter<&ctc_out, &ctc_shape, &ctc_scratch>::entry("ctc", kCtcSignature);

}  // namespace pluck::detail
