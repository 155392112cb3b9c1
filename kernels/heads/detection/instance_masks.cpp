// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/detect_objects.h>

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/common/element_bits.h"
#include "kernels/heads/detection/box_decoder.h"
#include "kernels/heads/detection/mask_rows.h"
#include "kernels/heads/outputs.h"
#include "kernels/heads/ranking.h"
#include "kernels/indexing/index_check.h"

namespace pluck {
namespace detail {
namespace {

// How many of the numbers 0 to `cells` - 1 lie below `edge`, which is not NaN.
std::ptrdiff_t cells_below(float edge, std::ptrdiff_t cells) {
  if (bits_of(edge) <= 0) return 0;
  if (edge >= to_float(cells)) return cells;
  const auto whole = static_cast<std::int32_t>(edge);
  return whole + (bits_of(to_float(whole)) < bits_of(edge) ? 1 : 0);
}

class InstanceMasks {
 public:
  InstanceMasks(const TensorView& sources, const ModelOutputs& tensors, const DetectorModel& model,
                const ImageGeometry& geometry)
      : sources_(sources), layout_(tensors, model, geometry) {}

  PLUCK_COLD bool plan(Call& call, bool is_query, const TensorView& prototypes,
                       Quantization quantization) {
    const DetectorModel& model = layout_.model;
    const int rank = prototypes.rank();
    return call.input(sources_, kIndices, "sources") &&
           call.same_rank(sources_.rank(), 1, "sources") &&
           prototypes_.read(call, prototypes, 3, "prototypes", quantization) &&
           check_at_least(call, model.num_coefficients, 1, "num_coefficients") &&
           layout_.plan(call, is_query) &&
           (model.box.normalized ||
            check_at_least(call, layout_.geometry.model_width, 1, "model_width")) &&
           call.same_size(prototypes_.axis[0].size, model.num_coefficients, "prototypes",
                          rank - 3) &&
           call.size_at_most(height(), UINT16_MAX, "prototypes", rank - 2) &&
           call.size_at_most(width(), UINT16_MAX, "prototypes", rank - 1);
  }

  Shape shape() const {
    const std::ptrdiff_t sizes[] = {sources_.count(), height(), width()};
    ShapeBuilder builder;
    builder.append(sizes, sizes + 3);
    return builder.get();
  }

  ScratchSize scratch() const {
    ScratchLayout bytes;
    layout_.add_scratch(bytes.add(prototypes_.axis[0].size, 4));
    return fixed_size(bytes);
  }

  // After `plan`: the other checks. If they pass, it shapes `masks`.
  PLUCK_COLD bool prepare(Call& call, Tensor& masks) {
    const Shape result = shape();
    ScratchArena granted;
    if (!call.output(masks, result, kMask, "masks") ||
        !layout_.check_apart(call, masks, result, "masks") || !call.scratch(scratch(), granted) ||
        !layout_.check_apart(call, granted) || !check_sources(call)) {
      return false;
    }
    coefficients_ = take<Byte>(granted, 4 * prototypes_.axis[0].size);
    layout_.locate(call, granted);
    isa_ = call.context().isa();
    set_shape(masks, result);
    return true;
  }

  // Not inlined, so that the checks do not have its frame under them.
  PLUCK_NOINLINE void write(const Tensor& masks) const {
    if (masks.count() == 0) return;
    for (std::ptrdiff_t i = 0; i < sources_.count(); ++i) {
      Byte* const mask = bytes_of(masks) + i * step_of(masks, 0);
      clear(mask, step_of(masks, 1), step_of(masks, 2));
      const std::ptrdiff_t source = read_index(sources_, i);
      fill_box(layout_.anchor(source), mask, step_of(masks, 1), step_of(masks, 2));
    }
  }

 private:
  std::ptrdiff_t height() const { return prototypes_.axis[1].size; }
  std::ptrdiff_t width() const { return prototypes_.axis[2].size; }

  const Byte* source_at(std::ptrdiff_t i) const {
    return bytes_of(sources_) + i * step_of(sources_, 0);
  }

  // They are few, which the vector loops of `check_indices` would not repay in flash.
  bool check_sources(Call& call) const {
    for (std::ptrdiff_t i = 0; i < sources_.count(); ++i) {
      const std::ptrdiff_t source = load_saturated(source_at(i), sources_.dtype());
      if (source < 0 || source >= layout_.anchors())
        return reject_index(call, sources_, source_at(i), layout_.anchors(), i, "sources");
    }
    return true;
  }

  void clear(Byte* mask, std::ptrdiff_t row_step, std::ptrdiff_t step) const {
    if (step == 1 && row_step == width()) {
      __builtin_memset(mask, 0, static_cast<std::size_t>(height() * width()));
      return;
    }
    for (std::ptrdiff_t y = 0; y < height(); ++y) {
      for (std::ptrdiff_t x = 0; x < width(); ++x) mask[y * row_step + x * step] = 0;
    }
  }

  // Scales are positive, so between bytes they cannot change the sign of the sum.
  void load_coefficients(const Anchor& anchor, MaskRow& row) const {
    const Field& field = anchor.level[Part::coefficients];
    const Byte* const first = anchor.first(Part::coefficients);
    const auto [count, step] = field.axis[1];
    Byte* const words = coefficients_;
    row.is_exact = dtype_size(field.dtype) == 1 && dtype_size(prototypes_.dtype) == 1;
    if (!row.is_exact) {
      for (std::ptrdiff_t k = 0; k < count; ++k)
        store(words + 4 * k, field.value(first + k * step));
      return;
    }
    // With its sign bit flipped, an i8 is a u8 that is 128 greater.
    const std::int32_t flip = field.dtype == Dtype::i8 ? 128 : 0;
    const std::int32_t zero = field.quantization.zero_point + flip;
    std::int32_t sum = 0;
    for (std::ptrdiff_t k = 0; k < count; ++k) {
      const std::int32_t factor = (first[k * step] ^ flip) - zero;
      store(words + 4 * k, factor);
      sum += factor;
    }
    row.bias = sum * prototypes_.quantization.zero_point;
  }

  void fill_box(const Anchor& anchor, Byte* mask, std::ptrdiff_t row_step,
                std::ptrdiff_t step) const {
    const auto gain = [&](std::ptrdiff_t cells, int pixels) {
      return to_float(cells) / to_float(layout_.model.box.normalized ? 1 : pixels);
    };
    const float x_gain = gain(width(), layout_.geometry.model_width);
    const float y_gain = gain(height(), layout_.geometry.model_height);
    const Box box = layout_.decoder.box(anchor);
    if (is_nan(box.x1) || is_nan(box.y1) || is_nan(box.x2) || is_nan(box.y2)) return;
    const std::ptrdiff_t left = cells_below(box.x1 * x_gain, width());
    const std::ptrdiff_t right = cells_below(box.x2 * x_gain, width());
    if (right <= left) return;
    // The loops do four cells sooner than three, so a narrow box is widened, and then trimmed.
    const std::ptrdiff_t count = greater(right - left, lesser<std::ptrdiff_t>(4, width()));
    const std::ptrdiff_t start = lesser(left, width() - count);
    MaskRow row{prototypes_, nullptr, count, coefficients_, false, 0, nullptr, step};
    load_coefficients(anchor, row);
    const std::ptrdiff_t bottom = cells_below(box.y2 * y_gain, height());
    for (std::ptrdiff_t y = cells_below(box.y1 * y_gain, height()); y < bottom; ++y) {
      Byte* const cells = mask + y * row_step;
      row.first = prototypes_.at(0, y) + start * prototypes_.axis[2].step;
      row.out = cells + start * step;
      fill_mask_row(isa_, row);
      for (std::ptrdiff_t x = start; x < left; ++x) cells[x * step] = 0;
      for (std::ptrdiff_t x = right; x < start + count; ++x) cells[x * step] = 0;
    }
  }

  const TensorView& sources_;
  ModelLayout layout_;
  Scores prototypes_;
  Byte* coefficients_ = nullptr;
  Isa isa_ = {};
};

}  // namespace
}  // namespace detail

using namespace detail;

Error instance_masks_out(KernelContext& ctx, const TensorView& sources,
                         const TensorView& prototypes, ModelOutputs tensors,
                         Quantization quantization, const DetectorModel& model,
                         const ImageGeometry& geometry, Output masks) {
  Call call(ctx, "instance_masks");
  InstanceMasks job(sources, tensors, model, geometry);
  if (job.plan(call, false, prototypes, quantization) && job.prepare(call, *masks))
    job.write(*masks);
  return call.finish();
}

Shape instance_masks_shape(const TensorView& sources, const TensorView& prototypes,
                           ModelOutputs tensors, Quantization quantization,
                           const DetectorModel& model, const ImageGeometry& geometry) {
  Query query;
  InstanceMasks job(sources, tensors, model, geometry);
  job.plan(query.call(), true, prototypes, quantization);
  return query.answer(job.shape());
}

ScratchSize instance_masks_scratch(const TensorView& sources, const TensorView& prototypes,
                                   ModelOutputs tensors, Quantization quantization,
                                   const DetectorModel& model, const ImageGeometry& geometry) {
  Query query;
  InstanceMasks job(sources, tensors, model, geometry);
  job.plan(query.call(), true, prototypes, quantization);
  return query.answer(job.scratch());
}

}  // namespace pluck
