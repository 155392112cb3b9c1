// SPDX-License-Identifier: Apache-2.0
#include <pluck/camera.h>

#include <new>

#include "kernels/spatial/camera/frame_planes.h"
#include "kernels/spatial/camera/rows/frame_task.h"

namespace pluck {
namespace detail {
namespace {

constexpr Role kModelInput =
    make_role(PLUCK_BUILD_I8 | PLUCK_BUILD_U8 | PLUCK_BUILD_F32, kBuiltData);

// The arguments of either kernel.
class FrameCall {
 public:
  FrameCall(FramePlanes planes, PixelFormat format,  // NOLINT(*-member-init)
            const ImageGeometry& geometry, Quantization quantization, const FrameOptions& options)
      : planes_(planes),
        format_(format),
        geometry_(geometry),
        quantization_(quantization),
        options_(options) {}

  Error run(KernelContext& ctx, const char* kernel, Tensor& out) {
    Call call(ctx, kernel);
    if (plan(call) && call.output_dtype(out, kModelInput, "out") &&
        map_.plan(call, options_, quantization_, out.dtype())) {
      FrameScratch scratch(plan_, options_, quantization_);
      if (place(call, out, scratch)) write(begin(ctx, out, scratch));
    }
    return call.finish();
  }

  Shape shape() {
    Query query;
    return query.answer(plan(query.call()) ? result_shape(false) : Shape());
  }

  ScratchSize scratch() {
    Query query;
    const std::size_t bytes =
        plan(query.call()) ? FrameScratch(plan_, options_, quantization_).bytes(1) : 0;
    return query.answer(ScratchSize{bytes, bytes});
  }

 private:
  bool plan(Call& call) {
    return plan_.make(call, format_, geometry_, options_) &&
           check_normalization(call, options_, quantization_) &&
           planes_.check(call, plan_, geometry_, options_.frame_row);
  }

  Shape result_shape(bool has_batch) const {
    const std::ptrdiff_t sizes[] = {plan_.channels, plan_.sizes[1], plan_.sizes[0], plan_.channels};
    const std::ptrdiff_t* const first = options_.channels_first ? sizes : sizes + 1;
    ShapeBuilder shape;
    if (has_batch) shape.append(1);
    shape.append(first, first + 3);
    return shape.get();
  }

  // This and the next keep their locals off the stack of the loops.
  PLUCK_COLD bool place(Call& call, Tensor& out, FrameScratch& scratch) const {
    const Shape shape = result_shape(!out.is_room() && out.rank() == 4);
    if (!call.place(out, shape, "out") || !scratch.take_from(call)) return false;
    set_shape(out, shape);
    return true;
  }

  // Fills the padding, and gives what is left to do, if anything.
  PLUCK_COLD const FrameTask* begin(const KernelContext& ctx, const Tensor& out,
                                    const FrameScratch& scratch) const {
    const ResultImage image = image_of(out, options_.channels_first);
    fill_padding(ctx.isa(), plan_, image, map_, options_.padding);
    if (!plan_.has_picture()) return nullptr;
    static_assert(sizeof(FrameTask) <= FrameScratch::kTaskBytes);
    return new (scratch.task())
        FrameTask{ctx,
                  plan_,
                  map_,
                  scratch,
                  planes_.bytes(*plan_.reader, geometry_.frame_width, options_.yuv),
                  picture_of(plan_, image),
                  options_.colors == InputColors::bgr};
  }

  static void write(const FrameTask* task) {
    if (task == nullptr) return;
    if constexpr (kGathersPixels) {
      if (write_by_vectors(*task)) return;
    }
    write_by_pixels(*task);
  }

  FramePlanes planes_;
  PixelFormat format_;
  const ImageGeometry& geometry_;
  Quantization quantization_;
  const FrameOptions& options_;
  FramePlan plan_;
  LevelMap map_;
};

}  // namespace
}  // namespace detail

using namespace detail;

Error frame_to_tensor_out(KernelContext& ctx, const TensorView& frame, PixelFormat format,
                          const ImageGeometry& geometry, Quantization quantization, Output out,
                          const FrameOptions& options) {
  return FrameCall({frame, nullptr}, format, geometry, quantization, options)
      .run(ctx, "frame_to_tensor", *out);
}

Shape frame_to_tensor_shape(const TensorView& frame, PixelFormat format,
                            const ImageGeometry& geometry, Quantization quantization,
                            const FrameOptions& options) {
  return FrameCall({frame, nullptr}, format, geometry, quantization, options).shape();
}

ScratchSize frame_to_tensor_scratch(const TensorView& frame, PixelFormat format,
                                    const ImageGeometry& geometry, Quantization quantization,
                                    const FrameOptions& options) {
  return FrameCall({frame, nullptr}, format, geometry, quantization, options).scratch();
}

Error planes_to_tensor_out(KernelContext& ctx, const TensorView& luma, const TensorView& chroma,
                           PixelFormat format, const ImageGeometry& geometry,
                           Quantization quantization, Output out, const FrameOptions& options) {
  return FrameCall({luma, &chroma}, format, geometry, quantization, options)
      .run(ctx, "planes_to_tensor", *out);
}

Shape planes_to_tensor_shape(const TensorView& luma, const TensorView& chroma, PixelFormat format,
                             const ImageGeometry& geometry, Quantization quantization,
                             const FrameOptions& options) {
  return FrameCall({luma, &chroma}, format, geometry, quantization, options).shape();
}

ScratchSize planes_to_tensor_scratch(const TensorView& luma, const TensorView& chroma,
                                     PixelFormat format, const ImageGeometry& geometry,
                                     Quantization quantization, const FrameOptions& options) {
  return FrameCall({luma, &chroma}, format, geometry, quantization, options).scratch();
}

FrameRows frame_rows_needed(PixelFormat format, const ImageGeometry& geometry,
                            const FrameOptions& options) {
  Query query;
  FramePlan plan;
  if (!plan.make(query.call(), format, geometry, FrameOptions(options).set_frame_row(0))) {
    return {0, -1};
  }
  const PixelRange rows = plan.rows_needed();
  return {rows.first, rows.count};
}

}  // namespace pluck
