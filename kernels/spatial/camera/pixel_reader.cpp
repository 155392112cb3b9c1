// SPDX-License-Identifier: Apache-2.0
// Nothing in the library refers to a format, so a program links only the loops of those it names.
#include "kernels/spatial/camera/pixel_reader.h"

#include "kernels/spatial/camera/loops/pixel_loops.h"
#include "kernels/spatial/camera/loops/shared_pixels.h"

#if PLUCK_GATHERS_PIXELS
#include "kernels/spatial/camera/loops/resample_loops.h"
#define PLUCK_RESAMPLE_LOOPS(filter, Lanes)                         \
  {                                                                 \
    PLUCK_GATHER_ISA::filter##_line<PLUCK_GATHER_ISA::Lanes, 3>,    \
        PLUCK_GATHER_ISA::filter##_line<PLUCK_GATHER_ISA::Lanes, 1> \
  }
#else
#define PLUCK_RESAMPLE_LOOPS(filter, Lanes) \
  {}
#endif

namespace pluck::detail {
namespace {

template <class Io, FrameFilter kFilter>
constexpr PixelLoop pixel_loop() {
  if constexpr (kFilter == FrameFilter::nearest) return nearest_pixels<Io>;
  if constexpr (kFilter == FrameFilter::bilinear) return bilinear_pixels<Io>;
  if constexpr (kFilter == FrameFilter::area) return area_pixels<Io>;
}

template <class Pixels, int kChannels, FrameFilter kFilter>
constexpr PixelLoop general_loop() {
  if constexpr (kSharesGeneralLoop) {
    return shared_pixels;
  } else {
    return pixel_loop<ThroughTables<AnyFrame<Pixels>, kChannels, void>, kFilter>();
  }
}

template <class Pixels, int kChannels>
constexpr PixelRead general_read() {
  if constexpr (kSharesGeneralLoop) return read_colors<Pixels, kChannels>;
  return nullptr;
}

template <class Io, FrameFilter kFilter>
constexpr PixelLoop packed_loop() {
  if constexpr (has_packed_loops(kFilter,
                                 decltype(Io::reader)::kHasColorBytes && Io::kChannels == 3)) {
    return pixel_loop<Io, kFilter>();
  }
  return nullptr;
}

template <class Frame, int kChannels, FrameFilter kFilter>
constexpr PixelLoop packed_float_loop() {
  if constexpr (is_built(Dtype::f32)) {
    return packed_loop<ThroughTables<Frame, kChannels, std::uint32_t>, kFilter>();
  }
  return nullptr;
}

// `Packed` reads contiguous rows, in which samples are `step` bytes long and have that `apart`.
// clang-format off
#define PLUCK_PACKED_LOOPS(filter, channels, ...)                                  \
  {packed_loop<AsLevels<__VA_ARGS__, channels>, FrameFilter::filter>(),            \
   packed_loop<ThroughTables<__VA_ARGS__, channels, Byte>, FrameFilter::filter>(), \
   packed_float_loop<__VA_ARGS__, channels, FrameFilter::filter>()}
#define PLUCK_FILTER_LOOPS(filter, Pixels, Lanes, Packed, step, apart) \
  {{general_loop<Pixels, 3, FrameFilter::filter>(),                    \
    general_loop<Pixels, 1, FrameFilter::filter>()},                   \
   {general_read<Pixels, 3>(), general_read<Pixels, 1>()},             \
   {PLUCK_PACKED_LOOPS(filter, 3, PackedFrame<Packed, step, apart>),   \
    PLUCK_PACKED_LOOPS(filter, 1, PackedFrame<Packed, step, apart>)},  \
   PLUCK_RESAMPLE_LOOPS(filter, Lanes)}
#define PLUCK_LOOPS(...)                      \
  {PLUCK_FILTER_LOOPS(bilinear, __VA_ARGS__), \
   PLUCK_FILTER_LOOPS(nearest, __VA_ARGS__),  \
   PLUCK_FILTER_LOOPS(area, __VA_ARGS__)}
// clang-format on

constexpr FilterLoops kGray[3] = PLUCK_LOOPS(GrayPixels, GrayLanes, GrayPixels, 1, 0);
template <int kStep, int kApart>
constexpr FilterLoops kRgb[3] = PLUCK_LOOPS(RgbPixels, RgbLanes, RgbPixels, kStep, kApart);
constexpr FilterLoops kLowFirst[3] =
    PLUCK_LOOPS(Rgb565Pixels<false>, Rgb565LowFirstLanes, Rgb565Pixels<true>, 2, -1);
constexpr FilterLoops kHighFirst[3] =
    PLUCK_LOOPS(Rgb565Pixels<false>, Rgb565HighFirstLanes, Rgb565Pixels<true>, 2, 1);
template <int kStep, int kApart>
constexpr FilterLoops kYuv[3] = PLUCK_LOOPS(YuvPixels, YuvLanes, YuvPixels, kStep, kApart);
template <int kApart>
constexpr FilterLoops kBayer[3] = PLUCK_LOOPS(BayerPixels, BayerLanes, BayerPixels, 2, kApart);

}  // namespace
}  // namespace pluck::detail

using namespace pluck::detail;

const PixelReader pluck_detail_gray_reader{kGray, PixelKind::bytes, 1, {0, 0}, 0, 0};
const PixelReader pluck_detail_rgb_reader{kRgb<3, 1>, PixelKind::bytes, 3, {0, 0}, 1, 0};
const PixelReader pluck_detail_bgr_reader{kRgb<3, -1>, PixelKind::bytes, 3, {2, 0}, -1, 0};
const PixelReader pluck_detail_rgba_reader{kRgb<4, 1>, PixelKind::bytes, 4, {0, 0}, 1, 0};
const PixelReader pluck_detail_bgra_reader{kRgb<4, -1>, PixelKind::bytes, 4, {2, 0}, -1, 0};
const PixelReader pluck_detail_rgb565_reader{kLowFirst, PixelKind::halves, 2, {1, 0}, -1, 0};
const PixelReader pluck_detail_rgb565_be_reader{kHighFirst, PixelKind::halves, 2, {0, 0}, 1, 0};
const PixelReader pluck_detail_yuyv_reader{kYuv<2, 2>, PixelKind::yuv_pairs, 2, {0, 1}, 2, 0};
const PixelReader pluck_detail_uyvy_reader{kYuv<2, 2>, PixelKind::yuv_pairs, 2, {1, 0}, 2, 0};
const PixelReader pluck_detail_nv12_reader{kYuv<1, 1>, PixelKind::yuv_planes, 1, {0, 0}, 1, 0};
const PixelReader pluck_detail_nv21_reader{kYuv<1, -1>, PixelKind::yuv_planes, 1, {0, 1}, -1, 0};
const PixelReader pluck_detail_bayer_rggb_reader{kBayer<1>, PixelKind::bayer, 1, {0, 1}, 1, 0};
const PixelReader pluck_detail_bayer_bggr_reader{kBayer<-1>, PixelKind::bayer, 1, {1, 0}, -1, 1};
const PixelReader pluck_detail_bayer_grbg_reader{kBayer<-1>, PixelKind::bayer, 1, {1, 0}, -1, 0};
const PixelReader pluck_detail_bayer_gbrg_reader{kBayer<1>, PixelKind::bayer, 1, {0, 1}, 1, 1};
