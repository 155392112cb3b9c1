// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

#include <deque>

namespace pluck::bench {
namespace {

std::vector<const Workload*>& listed() {
  static std::vector<const Workload*> workloads;
  return workloads;
}

Workload& keep(const Workload& workload) {
  static std::deque<Workload> storage;  // Growing it moves no element.
  listed().push_back(&storage.emplace_back(workload));
  return storage.back();
}

}  // namespace

const std::vector<const Workload*>& all_workloads() { return listed(); }

Workload& add(const std::string& name, const std::string& kernel, Function function) {
  Workload& workload = keep({});
  workload.name = name;
  workload.call.kernel = kernel;
  return workload.calling(function);
}

Workload& Workload::neighbour(const std::string& suffix) const {
  Workload& copy = keep(*this);
  copy.name += "/" + suffix;
  copy.base = base != nullptr ? base : this;
  return copy.plain(nullptr).cmsis(nullptr);
}

Workload& Workload::values(Type type, const Ints& shape) {
  inputs.push_back({Input::Fill::values, type, shape});
  return *this;
}

Workload& Workload::activations(Type type, const Ints& shape) {
  inputs.push_back({Input::Fill::activations, type, shape});
  return *this;
}

Workload& Workload::table(Type type, const Ints& shape) {
  values(type, shape).inputs.back().scanned = false;
  return *this;
}

Workload& Workload::indices(const Ints& shape, Int bound) {
  inputs.push_back({Input::Fill::indices, kIndex, shape, bound});
  return *this;
}

Workload& Workload::mask(Type type, const Ints& shape, Int percent) {
  inputs.push_back({Input::Fill::mask, type, shape, percent});
  return *this;
}

Workload& Workload::set(const std::string& attribute, Int value) {
  call.set(attribute, value);
  return *this;
}

Workload& Workload::set(const std::string& attribute, const std::string& text) {
  call.set(attribute, text);
  return *this;
}

Workload& Workload::output(Type type) {
  call.outputs.push_back({true, type});
  return *this;
}

Workload& Workload::no_output() {
  call.outputs.push_back({false});
  return *this;
}

Workload& Workload::in_place() {
  is_in_place = true;
  return *this;
}

Workload& Workload::scratch(std::size_t (*query)(Arguments&)) {
  scratch_query = query;
  return *this;
}

Workload& Workload::check(bool (*is_right)(Arguments&), Int room) {
  own_check = is_right;
  own_room = room;
  return *this;
}

Workload& Workload::plain(Function loop) {
  plain_loop = loop;
  return *this;
}

Workload& Workload::cmsis(Function rival) {
  cmsis_function = rival;
  return *this;
}

Workload& Workload::type(std::size_t input, Type type) {
  inputs.at(input).type = type;
  return *this;
}

Workload& Workload::shape(std::size_t input, const Ints& shape) {
  inputs.at(input).shape = shape;
  return *this;
}

Workload& Workload::layout(std::size_t input, Layout layout) {
  inputs.at(input).layout = layout;
  return *this;
}

Workload& Workload::padded(std::size_t input, Int extra) {
  inputs.at(input).padding = extra;
  return *this;
}

Workload& Workload::padded_output(Int extra) {
  output_padding = extra;
  return *this;
}

Workload& Workload::parameter(std::size_t input, Int value) {
  inputs.at(input).parameter = value;
  return *this;
}

Workload& Workload::negative(std::size_t input) {
  inputs.at(input).negative = true;
  return *this;
}

Workload& Workload::edit(std::size_t input, void (*change)(Array&)) {
  inputs.at(input).edit = change;
  return *this;
}

Workload& Workload::output_type(std::size_t output, Type type) {
  call.outputs.at(output).type = type;
  return *this;
}

Workload& Workload::data_type(Type type) {
  inputs.at(0).type = call.outputs.at(0).type = type;
  return *this;
}

Workload& Workload::exact_room() {
  has_exact_room = true;
  return *this;
}

Workload& Workload::calling(Function other) {
  function = other;
  return *this;
}

}  // namespace pluck::bench
