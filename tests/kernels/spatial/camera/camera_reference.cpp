// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <array>
#include <cmath>

#include "tests/reference/quantized.h"

namespace pluck::test {
namespace {

using Color = std::array<double, 3>;

double to_level(double value) { return std::floor(std::clamp(value, 0.0, 255.0) + 0.5); }
double real(Int value) { return static_cast<double>(value); }

Int within(Evaluation& e, const char* name, Int least, Int most) {
  const Int value = e.integer(name, 0);
  require(least <= value && value <= most, kInvalidArgument);
  return value;
}

struct Format {
  bool starts(const char* text) const { return name.rfind(text, 0) == 0; }
  bool is_bayer() const { return starts("bayer"); }
  bool has_planes() const { return starts("nv"); }
  bool is_yuv() const { return has_planes() || name == "yuyv" || name == "uyvy"; }
  Int column_multiple() const { return is_yuv() || is_bayer() ? 2 : 1; }
  Int row_multiple() const { return has_planes() || is_bayer() ? 2 : 1; }
  Int bytes() const {
    if (name == "gray" || row_multiple() == 2) return 1;
    return is_yuv() || starts("rgb565") ? 2 : static_cast<Int>(name.size());
  }

  std::string name;
};

const std::initializer_list<const char*> kFormats = {
    "gray", "rgb",  "bgr",  "rgba",       "bgra",       "rgb565",     "rgb565_be", "yuyv",
    "uyvy", "nv12", "nv21", "bayer_rggb", "bayer_bggr", "bayer_grbg", "bayer_gbrg"};

struct Point {
  Int x, y;
};

struct Tap {
  Int pixel;
  double weight;
};

// One axis of the picture after its turn: `count` pixels from `first` become `size` after `lead`.
struct Side {
  // Those with a weight in result `i`. A Bayer cell is named by one of its pixels.
  std::vector<Tap> taps(const std::string& filter, Int i) const {
    // Lengths are in 1 / (2 size) of a pixel, from the start of the first sample.
    const Int sample = 2 * size * cell;
    const Int begin = 2 * (i * count + phase * size), end = begin + 2 * count;
    const Int last = (phase + count - 1) / cell;
    std::vector<Tap> found;
    const auto add = [&](Int k, Int weight, Int total) {
      const Int pixel = std::max<Int>(k * cell - phase, 0);
      if (weight > 0) found.push_back({first + pixel, real(weight) / real(total)});
    };
    if (filter == "nearest") add((begin + count) / sample, 1, 1);
    for (Int k = begin / sample; filter == "area" && k * sample < end; ++k) {
      add(k, std::min(end, (k + 1) * sample) - std::max(begin, k * sample), 2 * count);
    }
    if (filter == "bilinear") {
      const Int center = std::clamp<Int>(begin + count - sample / 2, 0, last * sample);
      add(center / sample, sample - center % sample, sample);
      add(center / sample + 1, center % sample, sample);
    }
    return found;
  }

  Int first, count, lead, size;
  Int cell = 1, phase = 0;
};

class Geometry {
 public:
  Geometry(Evaluation& e, const Format& format)
      : frame{within(e, "frame_width", 1, 65535), within(e, "frame_height", 1, 65535)},
        model{within(e, "model_width", 1, 65535), within(e, "model_height", 1, 65535)},
        corner_{within(e, "crop_x", 0, frame.x - 1), within(e, "crop_y", 0, frame.y - 1)},
        crop_{within(e, "crop_width", 0, frame.x - corner_.x),
              within(e, "crop_height", 0, frame.y - corner_.y)},
        turns_(within(e, "quarter_turns", 0, 3)),
        mirror_(e.flag("mirror")) {
    require(frame.x % format.column_multiple() == 0 && frame.y % format.row_multiple() == 0,
            kInvalidArgument);
    if (crop_.x == 0) crop_.x = frame.x - corner_.x;
    if (crop_.y == 0) crop_.y = frame.y - corner_.y;
    upright_ = turns_ % 2 == 0 ? crop_ : Point{crop_.y, crop_.x};
    across = {0, upright_.x, 0, model.x};
    down = {0, upright_.y, 0, model.y};
    fit(e.word("fit", {"letterbox", "corner", "stretch", "center_crop"}));
    if (!format.is_bayer()) return;
    // A side starts within a cell if the pixel before it is in the same one.
    const auto same_cell = [](Point a, Point b) {
      return a.x >> 1 == b.x >> 1 && a.y >> 1 == b.y >> 1;
    };
    const Point first = in_frame({across.first, down.first});
    across.cell = down.cell = 2;
    across.phase = same_cell(first, in_frame({across.first - 1, down.first}));
    down.phase = same_cell(first, in_frame({across.first, down.first - 1}));
  }

  // Undoes the mirror, and then one turn at a time.
  Point in_frame(Point p) const {
    Point size = upright_;
    if (mirror_) p.x = size.x - 1 - p.x;
    for (Int turn = 0; turn < turns_; ++turn) {
      p = {p.y, size.x - 1 - p.x};
      size = {size.y, size.x};
    }
    return {corner_.x + p.x, corner_.y + p.y};
  }

  Point frame, model;
  Side across{}, down{};

 private:
  void fit(const std::string& how) {
    const auto scaled = [](Int length, Int times, Int over) {
      return std::max<Int>(std::llrint(real(length * times) / real(over)), 1);
    };
    const bool is_wide = upright_.x * model.y > upright_.y * model.x;
    Side& longer = is_wide ? across : down;
    Side& shorter = is_wide ? down : across;
    if (how == "center_crop") {
      const Int kept = scaled(longer.size, shorter.count, shorter.size);
      longer.first = (longer.count - kept) / 2, longer.count = kept;
    } else if (how != "stretch") {
      const Int resized = scaled(shorter.count, longer.size, longer.count);
      shorter.lead = how == "corner" ? 0 : (shorter.size - resized) / 2, shorter.size = resized;
    }
  }

  Point corner_, crop_, upright_{};
  Int turns_;
  bool mirror_;
};

void require_plane(const Array& plane, Int width, Int bytes) {
  require(plane.type == Type::u8 || (plane.type == Type::u16 && bytes == 2), kInvalidDtype);
  const Ints row = slice(plane.shape, std::min<Int>(plane.rank(), 1));
  require(plane.type == Type::u16 ? row == Ints{width}
                                  : row == Ints{width * bytes} || row == Ints{width, bytes},
          kShapeMismatch);
}

// The given rows of a frame.
class Frame {
 public:
  Frame(Evaluation& e, const Format& format, Point size, bool has_chroma_input)
      : format_(format),
        bytes_(e.input(0).bytes),
        row_bytes_(size.x * format.bytes()),
        pixel_bytes_(format.bytes()),
        encoding_(e.word("yuv", {"bt601", "bt601_full", "bt709", "bt709_full"})),
        first_(within(e, "frame_row", 0, size.y)) {
    require(first_ % format.row_multiple() == 0, kInvalidArgument);
    require(format.has_planes() || !has_chroma_input, kInvalidArgument);
    require_plane(e.input(0), size.x, format.bytes());
    rows_ = e.input(0).size(0);
    if (has_chroma_input) {
      const Array& chroma = e.input(1);
      require_plane(chroma, size.x / 2, 2);
      require(2 * chroma.size(0) == rows_, kShapeMismatch);
      bytes_.insert(bytes_.end(), chroma.bytes.begin(), chroma.bytes.end());
    } else if (format.has_planes()) {
      require(rows_ % 3 == 0, kShapeMismatch);
      rows_ = rows_ / 3 * 2;
    }
    require(rows_ % format.row_multiple() == 0 && first_ + rows_ <= size.y, kShapeMismatch);
  }

  void require_row(Int y) const {
    require(y >= first_, kInvalidArgument);
    require(y < first_ + rows_, kShapeMismatch);
  }

  Color color(Point p, bool is_gray) const {
    p.y -= first_;
    if (format_.is_yuv()) return from_yuv(p, is_gray);
    const Color rgb = format_.is_bayer() ? from_bayer(p) : from_bytes(p);
    const double gray = to_level(0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2]);
    return is_gray ? Color{gray, gray, gray} : rgb;
  }

 private:
  int byte(Int y, Int offset) const { return bytes_.at(to_size(y * row_bytes_ + offset)); }

  Color from_bytes(Point p) const {
    const auto at = [&](std::size_t i) { return byte(p.y, p.x * pixel_bytes_ + Int(i)); };
    if (pixel_bytes_ == 1) return {real(at(0)), real(at(0)), real(at(0))};
    if (pixel_bytes_ == 2) {
      const int bits = format_.name == "rgb565" ? at(1) * 256 + at(0) : at(0) * 256 + at(1);
      const int red = bits / 2048, green = bits / 32 % 64, blue = bits % 32;
      return {real(red * 8 + red / 4), real(green * 4 + green / 16), real(blue * 8 + blue / 4)};
    }
    const std::string& name = format_.name;
    return {real(at(name.find('r'))), real(at(name.find('g'))), real(at(name.find('b')))};
  }

  Color from_bayer(Point p) const {
    Color rgb{};
    for (Int i = 0; i < 4; ++i) {
      const char color = format_.name[to_size(6 + i)];
      rgb[std::string("rgb").find(color)] += byte(p.y / 2 * 2 + i / 2, p.x / 2 * 2 + i % 2);
    }
    return {rgb[0], to_level(rgb[1] / 2), rgb[2]};
  }

  Color from_yuv(Point p, bool is_gray) const {
    const std::string& name = format_.name;
    const auto packed = [&](char part, Int pixel) {
      return byte(p.y, 2 * pixel + static_cast<Int>(name.find(part)));
    };
    const auto planar = [&](bool is_second) {
      return byte(rows_ + p.y / 2, p.x / 2 * 2 + (is_second ? 1 : 0));
    };
    const bool has_planes = format_.has_planes();
    double y = has_planes ? byte(p.y, p.x) : packed('y', p.x);
    double u = (has_planes ? planar(name == "nv21") : packed('u', p.x / 2 * 2)) - 128;
    double v = (has_planes ? planar(name == "nv12") : packed('v', p.x / 2 * 2)) - 128;
    if (encoding_.size() == 5) {
      y = std::max(y - 16, 0.0) * 255 / 219, u *= 255.0 / 224, v *= 255.0 / 224;
    }
    if (is_gray) u = v = 0;
    const bool is_hd = encoding_[2] == '7';
    const double kr = is_hd ? 0.2126 : 0.299, kb = is_hd ? 0.0722 : 0.114;
    const double red = y + 2 * (1 - kr) * v, blue = y + 2 * (1 - kb) * u;
    return {to_level(red), to_level((y - kr * red - kb * blue) / (1 - kr - kb)), to_level(blue)};
  }

  Format format_;
  std::vector<unsigned char> bytes_;
  Int row_bytes_, pixel_bytes_;
  std::string encoding_;
  Int first_, rows_ = 0;
};

// From levels to the result's elements.
class Normalization {
 public:
  Normalization(Evaluation& e, Type type, Int channels)
      : type_(type),
        scale_(require_scale(single(e, "scale", 1))),
        zero_point_(real(require_zero_point(e.integer("zero_point", 0), type))) {
    require(scale_ == 1 || !is_float(type), kInvalidArgument);
    for (std::size_t c = 0; c < 3; ++c) {
      mean_[c] = single(e, ("mean_" + to_text(Int(c))).c_str(), 0);
      deviation_[c] = require_scale(single(e, ("deviation_" + to_text(Int(c))).c_str(), 255));
      require(std::isfinite(mean_[c]), kInvalidArgument);
    }
    for (std::size_t c = 0; c < to_size(channels); ++c) {
      const double largest = std::max(std::fabs(value(c, 0)), std::fabs(value(c, 255)));
      // At the limit, and at the ends of f32, the kernel's roundings decide.
      const double step = deviation_[c] * scale_;
      if (step > 1e37 || largest > (is_float(type) ? 1e37 : 0x1p29)) {
        require(is_float(type) || step > 1e37 || largest < 0x1p31, kInvalidArgument);
        throw TooCostly();
      }
    }
  }

  // The kernel's level may be `slack` from this one.
  void write(Array& out, Int i, std::size_t c, double level, double slack) const {
    const double exact = value(c, level);
    const double error = (slack + 1e-6 * (255 + std::fabs(mean_[c]))) / (deviation_[c] * scale_);
    const double whole = std::floor(exact + 0.5);
    out.set(i, is_float(type_) ? from_real(type_, exact) : saturated(whole, type_));
    const double rounding = is_float(type_) ? 0 : 0.51 + std::fabs(exact - whole);
    out.tolerance = std::max(out.tolerance, error + rounding);
  }

 private:
  double value(std::size_t c, double level) const {
    return (level - mean_[c]) / (deviation_[c] * scale_) + zero_point_;
  }

  Type type_;
  double scale_, zero_point_;
  Color mean_{}, deviation_{};
};

// The taps of each result of the band along one side. Padding has none.
std::vector<std::vector<Tap>> band_of(Evaluation& e, const std::string& unit, Int length,
                                      const Side& side, const std::string& filter) {
  const Int first = within(e, ("first_" + unit).c_str(), 0, length - 1);
  const Int count = within(e, (unit + "_count").c_str(), 0, length - first);
  require(filter != "area" || side.count / side.size < 32768, kInvalidArgument);
  // The kernel drops weights that are too small for its fixed point, and so may need fewer rows.
  if (std::max(side.count, side.size) > 8000 && (first != 0 || count != 0)) throw TooCostly();
  std::vector<std::vector<Tap>> band;
  for (Int i = first - side.lead; i < (count != 0 ? first + count : length) - side.lead; ++i) {
    band.push_back(i >= 0 && i < side.size ? side.taps(filter, i) : std::vector<Tap>());
  }
  return band;
}

void evaluate_frame(Evaluation& e, bool has_chroma_input) {
  require(e.has("format"), kInvalidArgument);
  const Format format{e.word("format", kFormats)};
  const Geometry geometry(e, format);
  const std::string filter = e.word("filter", {"bilinear", "nearest", "area"});
  const std::string colors = e.word("colors", {"rgb", "bgr", "gray"});
  const bool channels_first = e.flag("channels_first"), is_gray = colors == "gray";
  const double padding = real(within(e, "padding", 0, 255));
  const auto columns = band_of(e, "column", geometry.model.x, geometry.across, filter);
  const auto rows = band_of(e, "row", geometry.model.y, geometry.down, filter);
  const Frame frame(e, format, geometry.frame, has_chroma_input);

  const Type type = e.output_type(0);
  require(type == Type::i8 || type == Type::u8 || type == Type::f32, kInvalidDtype);
  const Int channels = is_gray ? 1 : 3, width = Int(columns.size()), height = Int(rows.size());
  const Normalization normalization(e, type, channels);
  if (width * height > kMostWork) throw TooCostly();
  Array& out = e.values(
      0, type, channels_first ? Ints{channels, height, width} : Ints{height, width, channels});
  // A conversion in fixed point may round the other way. A filter's result is rounded once more.
  const bool converts = format.is_yuv() || (is_gray && format.name != "gray");
  const double slack = (converts ? 1 : 0) + (filter == "nearest" ? 0 : 0.6);

  for (Int i = 0; i < width * height; ++i) {
    const auto &across = columns[to_size(i % width)], &down = rows[to_size(i / width)];
    Color sum = across.empty() || down.empty() ? Color{padding, padding, padding} : Color{};
    for (const Tap& y : down) {
      for (const Tap& x : across) {
        const Point pixel = geometry.in_frame({x.pixel, y.pixel});
        frame.require_row(pixel.y);
        const Color color = frame.color(pixel, is_gray);
        for (std::size_t c = 0; c < 3; ++c) sum[c] += x.weight * y.weight * color[c];
      }
    }
    for (Int c = 0; c < channels; ++c) {
      normalization.write(out, channels_first ? c * width * height + i : i * channels + c,
                          to_size(c), sum[to_size(colors == "bgr" ? 2 - c : c)], slack);
    }
  }
}

void evaluate_frame_to_tensor(Evaluation& e) { evaluate_frame(e, false); }
void evaluate_planes_to_tensor(Evaluation& e) { evaluate_frame(e, true); }

void plane_input(Generator& g, Int rows, Int width, Int bytes) {
  const Int form = g.random.below(bytes == 2 ? 3 : 2);
  const Ints shape =
      form == 1 ? Ints{rows, width, bytes} : Ints{rows, width * (form == 0 ? bytes : 1)};
  g.input(g.data(form == 2 ? Type::u16 : Type::u8, shape));
}

// At times sets the attributes to a part of `length`.
void maybe_part(Generator& g, const char* first, const char* count, Int length) {
  if (!g.random.one_in(5)) return;
  const Int start = g.random.below(length / 2 + 1);
  g.call.set(first, start);
  g.call.set(count, g.random.between(0, length - start));
}

// Returns the frame's size.
Point choose_geometry(Generator& g, const Format& format) {
  Random& random = g.random;
  const Ints shape = g.shape(2, 2);
  // Along the frame's rows, the result is mostly as long as a vector or two.
  Point model = {std::clamp<Int>(shape[1], 1, 100), std::clamp<Int>(shape[0], 1, 6)};
  if (model.x < 16 && !random.one_in(4)) model.x += 16;
  const Int ratio = random.pick<Int>({0, 0, 0, 0, 1, 2, 2, 3});
  const auto length = [&](Int size, Int multiple, Int most) {
    const Int pixels = ratio != 0 ? ratio * size : random.between(1, std::min(most, 4 * size + 2));
    return (pixels + multiple - 1) / multiple * multiple;
  };
  Point frame = {length(model.x, format.column_multiple(), 160),
                 length(model.y, format.row_multiple(), 12)};
  // Reductions at the limit of the vector loops, and past it.
  if (random.one_in(8)) {
    model = {random.pick<Int>({2, 8, 16, 16}), 1};
    frame = {model.x * random.pick<Int>({9, 20, 260}) + 2, 2};
  }
  const Int turns = random.one_in(2) ? 0 : random.below(4);
  if (turns % 2 != 0) model = {model.y, model.x};
  g.call.set("frame_width", frame.x), g.call.set("frame_height", frame.y);
  g.call.set("model_width", model.x), g.call.set("model_height", model.y);
  g.call.set("quarter_turns", turns);
  g.flags({"mirror"});
  g.word("fit", {"letterbox", "corner", "stretch", "stretch", "stretch", "center_crop"});
  maybe_part(g, "crop_x", "crop_width", frame.x);
  maybe_part(g, "crop_y", "crop_height", frame.y);
  maybe_part(g, "first_column", "column_count", model.x);
  maybe_part(g, "first_row", "row_count", model.y);
  return frame;
}

void choose_result(Generator& g) {
  Random& random = g.random;
  g.word("filter", {"bilinear", "nearest", "area", "area"});
  g.word("colors", {"rgb", "bgr", "gray", "gray"});
  g.word("yuv", {"bt601", "bt601_full", "bt709", "bt709_full"});
  g.flags({"channels_first"});
  if (random.one_in(2)) g.call.set("padding", random.below(256));
  const Type type = random.pick({Type::i8, Type::i8, Type::u8, Type::f32});
  const bool keeps_levels = random.one_in(2);
  for (Int c = 0; c < 3 && !keeps_levels; ++c) {
    maybe_real(g, ("mean_" + to_text(c)).c_str(), {127.5, 103.53, -3});
    maybe_real(g, ("deviation_" + to_text(c)).c_str(), {127.5, 57.375, 300});
  }
  if (!is_float(type)) {
    const Int least = type == Type::i8 ? -128 : 0;
    g.call.set_real("scale", keeps_levels ? 1.0 / 255 : random.pick({0.004, 0.0186, 0.05}));
    g.call.set("zero_point", least + (keeps_levels ? 0 : random.below(256)));
  }
  g.output(type);
}

void generate_frame(Generator& g, const Format& format, bool has_chroma_input) {
  g.call.set("format", format.name);
  const Point frame = choose_geometry(g, format);
  choose_result(g);
  // The rows above a crop are not needed.
  Int first = 0;
  if (const std::string* crop_y = g.call.find("crop_y")) parse_integer(*crop_y, first);
  first -= first % format.row_multiple();
  g.call.set("frame_row", first);
  const Int rows = frame.y - first;
  plane_input(g, format.has_planes() && !has_chroma_input ? rows / 2 * 3 : rows, frame.x,
              format.bytes());
  if (has_chroma_input) plane_input(g, rows / 2, frame.x / 2, 2);
}

void generate_frame_to_tensor(Generator& g) { generate_frame(g, {g.random.pick(kFormats)}, false); }
void generate_planes_to_tensor(Generator& g) {
  generate_frame(g, {g.random.pick({"nv12", "nv21"})}, true);
}

PLUCK_MODEL(frame_to_tensor)
    .rounds_floats()
    .valid_call(
        "frame=u8[4,12] format=yuyv frame_width=6 frame_height=4 model_width=3 model_height=2 "
        "out=i8")
    .accepts({"frame=u8[4,6,2]", "frame=u16[4,6]", "format=nv12 frame=u8[6,6]", "padding=255",
              "crop_x=5", "first_row=1 frame_row=2 frame=u8[2,12]", "row_count=1 frame=u8[2,12]"})
    .invalid_argument({"frame_width=0", "frame_width=5", "frame_height=3 format=bayer_rggb",
                       "model_width=65536", "crop_x=6", "crop_height=5", "quarter_turns=4",
                       "padding=256", "first_row=2", "row_count=3", "first_column=-1",
                       "column_count=4", "frame_row=1 frame=u8[3,12]", "mean_1=inf",
                       "deviation_2=0", "scale=0", "scale=1e-12", "scale=2 out=f32",
                       "zero_point=128"})
    .shape_mismatch({"frame=u8[3,12]", "frame=u8[5,12]", "frame=u8[4,6]", "frame=u8[4,6,3]",
                     "frame=u8[48]", "frame=u8[4,6] format=nv12"})
    .invalid_dtype({"frame=i8[4,12]", "frame=u16[4,6] format=gray", "out=i16"});

PLUCK_MODEL(planes_to_tensor)
    .rounds_floats()
    .valid_call(
        "luma=u8[4,6] chroma=u8[2,6] format=nv12 frame_width=6 frame_height=4 model_width=3 "
        "model_height=2 out=i8")
    .accepts({"chroma=u8[2,3,2]", "chroma=u16[2,3]"})
    .invalid_argument({"format=gray", "frame_row=1"})
    .shape_mismatch({"luma=u8[6,6]", "chroma=u8[1,6]", "chroma=u8[2,3]"})
    .invalid_dtype({"luma=u16[4,6]", "chroma=i8[2,6]"});

}  // namespace
}  // namespace pluck::test
