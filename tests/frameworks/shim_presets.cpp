// SPDX-License-Identifier: Apache-2.0
// The presets of <pluck/heads/detector_models.h> for Python, as the attributes of a call by name.
// They come through the C interface, whose fields the tests can list.
#include <pluck/registry.h>

#include <functional>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "kernels/bindings/registry/box_codings.h"
#include "tests/support/c_options.h"

namespace {

const char* word_of(const std::string& attribute, std::size_t number) {
  const pluck::AttributeInfo* info = pluck::find_kernel("detect_objects")->attributes().begin();
  while (info->name != attribute) ++info;
  return info->words[number];
}

template <class T>
void print(std::ostream& json, const char* name, T field) {
  json << '"' << name << "\":";
  if constexpr (std::is_same_v<T, pluck_box_coding>) {
    std::size_t number = 0;
    while (pluck::detail::kBoxCodings[number].decoder != field) ++number;
    json << '"' << word_of(name, number) << '"';
  } else if constexpr (std::is_same_v<T, std::uint8_t>) {
    json << '"' << word_of(name, field) << '"';
  } else {
    json << std::fixed << field;
  }
}

}  // namespace

// A JSON object, which lasts until the next call.
extern "C" const char* detector_preset(const char* name, int classes) {
  const std::map<std::string, pluck_detector_model> presets = {
      {"yolov8", pluck_yolov8_model(classes)}, {"yolov8_raw", pluck_yolov8_raw_model(classes)},
      {"yolo11", pluck_yolo11_model(classes)}, {"yolo11_raw", pluck_yolo11_raw_model(classes)},
      {"yolo26", pluck_yolo26_model()},        {"yolo26_raw", pluck_yolo26_raw_model(classes)},
      {"yolov5", pluck_yolov5_model(classes)}, {"yolov5_raw", pluck_yolov5_raw_model(classes)},
      {"yolox", pluck_yolox_model(classes)},   {"yolox_raw", pluck_yolox_raw_model(classes)},
      {"blazeface", pluck_blazeface_model()},  {"palm", pluck_palm_model()},
      {"yunet", pluck_yunet_model()},          {"ssd", pluck_ssd_model(classes)}};
  std::ostringstream json;
  std::vector<std::function<void()>> printers;
  auto note = [&](const char* attribute, const auto& field, auto&... /*flag*/) {
    printers.emplace_back([&json, attribute, &field] { print(json, attribute, field); });
  };
  // The visit resets the fields, so they are printed after it.
  pluck_detector_model model;
  pluck::test::visit_fields(model, note);
  model = presets.at(name);
  for (const auto& printer : printers) {
    json << (&printer == printers.data() ? '{' : ',');
    printer();
  }
  static std::string text;
  text = json.str() + '}';
  return text.c_str();
}
