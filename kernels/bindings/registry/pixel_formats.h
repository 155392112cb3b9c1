// SPDX-License-Identifier: Apache-2.0
// A `PixelFormat` by name: a word, as if it were an enum.
#pragma once

#include <pluck/pixel_format.h>

#include "kernels/bindings/registry/attributes.h"

namespace pluck::detail {

inline constexpr const char* kPixelFormatNames[] = {
    "gray", "rgb",  "bgr",  "rgba",       "bgra",       "rgb565",     "rgb565_be", "yuyv",
    "uyvy", "nv12", "nv21", "bayer_rggb", "bayer_bggr", "bayer_grbg", "bayer_gbrg"};
inline constexpr PixelFormat kPixelFormats[] = {
    PixelFormat::gray,       PixelFormat::rgb,        PixelFormat::bgr,
    PixelFormat::rgba,       PixelFormat::bgra,       PixelFormat::rgb565,
    PixelFormat::rgb565_be,  PixelFormat::yuyv,       PixelFormat::uyvy,
    PixelFormat::nv12,       PixelFormat::nv21,       PixelFormat::bayer_rggb,
    PixelFormat::bayer_bggr, PixelFormat::bayer_grbg, PixelFormat::bayer_gbrg};

template <>
constexpr AttributeInfo parameter<PixelFormat>(const char* name) {
  return {name, AttributeType::word, true, {}, kPixelFormatNames};
}

template <>
inline PixelFormat decode(const AttributeValue& value) {
  return kPixelFormats[value.integer];
}

}  // namespace pluck::detail
