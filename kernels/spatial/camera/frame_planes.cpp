// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/frame_planes.h"

namespace pluck::detail {
namespace {

// A frame's bytes are no numbers to compute with, so every build takes them.
constexpr Role kFrameBytes = make_role(PLUCK_BUILD_U8, PLUCK_BUILD_U8);
constexpr Role kFrameHalves =
    make_role(PLUCK_BUILD_U8 | PLUCK_BUILD_U16, PLUCK_BUILD_U8 | PLUCK_BUILD_U16);

// One for each `YuvEncoding`.
constexpr YuvMatrix kMatrices[] = {{16, 2385, 3269, -802, -1665, 4131},
                                   {0, 2048, 2871, -705, -1463, 3629},
                                   {16, 2385, 3672, -437, -1091, 4326},
                                   {0, 2048, 3225, -384, -959, 3800}};

// All but the number of rows.
bool check_plane(Call& call, const TensorView& plane, int width, int pixel_bytes, Name name) {
  if (!call.input(plane, pixel_bytes == 2 ? kFrameHalves : kFrameBytes, name)) return false;
  const Shape& shape = plane.shape();
  const bool has_bytes = width_of(plane) == 1;
  if (has_bytes && shape.rank() == 3) {
    return call.same_size(shape[1], width, name, 1) &&
           call.same_size(shape[2], pixel_bytes, name, 2);
  }
  return call.same_rank(shape.rank(), 2, name) &&
         call.same_size(shape[1], has_bytes ? width * pixel_bytes : width, name, 1);
}

struct Plane {
  Plane(const TensorView& view, int pixel_bytes)
      : data(bytes_of(view)),
        row_step(step_of(view, 0)),
        pixel_step(step_of(view, 1)),
        byte_step(view.rank() == 3 && pixel_bytes != 1 ? step_of(view, 2) : 1) {
    if (view.rank() == 2 && width_of(view) == 1 && pixel_bytes != 1) {
      byte_step = pixel_step;
      pixel_step *= pixel_bytes;
    }
    is_packed = pixel_step == pixel_bytes && byte_step == 1;
  }

  // The same bytes, with two pixels as one.
  void pair_pixels() {
    byte_step = pixel_step;
    pixel_step *= 2;
  }

  const Byte* data;
  std::ptrdiff_t row_step;
  std::ptrdiff_t pixel_step;
  std::ptrdiff_t byte_step;
  bool is_packed;
};

}  // namespace

bool FramePlanes::check(Call& call, const FramePlan& plan, const ImageGeometry& geometry,
                        int frame_row) const {
  const PixelReader& reader = *plan.reader;
  const bool has_planes = reader.kind == PixelKind::yuv_planes;
  if (chroma != nullptr && !has_planes) return call.fail(Error::invalid_argument, "format");
  const Name name = chroma != nullptr ? Name("luma") : Name("frame");
  if (!check_plane(call, frame, geometry.frame_width, reader.pixel_bytes, name)) return false;

  // The tensor has `stored` rows for each `multiple` of the frame's.
  const int multiple = reader.row_multiple();
  const int stored = has_planes && chroma == nullptr ? 3 : multiple;
  const std::ptrdiff_t rows = frame.shape()[0];
  const PixelRange needed = plan.rows_needed();
  if (needed.first < 0) {
    return call.fail(Error::invalid_argument, "frame_row", frame_row, frame_row + needed.first);
  }
  return call.size_at_most(rows, (geometry.frame_height - frame_row) / multiple * stored, name,
                           0) &&
         call.size_at_least(rows, (needed.first + needed.count) / multiple * stored, name, 0) &&
         call.same_size(rows, rows - rows % stored, name, 0) &&
         (chroma == nullptr || (check_plane(call, *chroma, geometry.frame_width / 2, 2, "chroma") &&
                                call.same_size(chroma->shape()[0], rows / 2, "chroma", 0)));
}

PLUCK_COLD FrameBytes FramePlanes::bytes(const PixelReader& reader, int width,
                                         YuvEncoding encoding) const {
  Plane first(frame, reader.pixel_bytes);
  Plane second = chroma != nullptr ? Plane(*chroma, 2) : first;
  std::ptrdiff_t apart = reader.apart * first.byte_step;
  if (reader.kind == PixelKind::yuv_pairs) {
    apart = first.pixel_step;
    second.pixel_step *= 2;
  } else if (reader.kind == PixelKind::yuv_planes) {
    if (chroma == nullptr) {
      second.data += frame.shape()[0] / 3 * 2 * second.row_step;
      second.pair_pixels();
    }
    apart = reader.apart * second.byte_step;
  } else if (reader.kind == PixelKind::bayer) {
    (reader.red_row == 0 ? second : first).data += first.row_step;
    first.pair_pixels(), second.pair_pixels();
    first.row_step *= 2, second.row_step *= 2;
    apart = reader.apart * first.byte_step;
  }
  return {{first.data + reader.origins[0] * first.byte_step,
           second.data + reader.origins[1] * second.byte_step},
          {first.row_step, second.row_step},
          {first.pixel_step, second.pixel_step},
          apart,
          reader.kind == PixelKind::yuv_planes ? 1 : 0,
          kMatrices[static_cast<int>(encoding)],
          first.is_packed && second.is_packed ? width * reader.pixel_bytes : 0,
          {reader.origins[0], reader.origins[1]}};
}

}  // namespace pluck::detail
