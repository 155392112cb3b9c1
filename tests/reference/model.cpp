// SPDX-License-Identifier: Apache-2.0
#include "tests/reference/model.h"

#include <forward_list>
#include <stdexcept>

namespace pluck::test {
namespace {

std::forward_list<KernelModel>& models() {
  static std::forward_list<KernelModel> list;
  return list;
}

}  // namespace

KernelModel& KernelModel::valid_call(const char* arguments) {
  valid_arguments = arguments;
  return *this;
}

KernelModel& KernelModel::expect(const char* error, Changes changes) {
  for (const char* change : changes) checks.push_back({error, change});
  return *this;
}

KernelModel& KernelModel::may_be_serial() {
  must_split = false;
  return *this;
}

KernelModel& KernelModel::sized_by_data_without(const char* attribute) {
  size_attribute = attribute;
  return *this;
}

KernelModel& KernelModel::rounds_floats() {
  has_float_arithmetic = true;
  return *this;
}

KernelModel& add_model(const char* name, void (*evaluate)(Evaluation&),
                       void (*generate)(Generator&)) {
  if (find_model(name) != nullptr) throw std::logic_error(name + std::string(" has two models"));
  models().push_front({name, evaluate, generate});
  return models().front();
}

const KernelModel* find_model(const std::string& kernel) {
  for (const KernelModel& model : models()) {
    if (kernel == model.name) return &model;
  }
  return nullptr;
}

const KernelModel& model_of(const std::string& kernel) {
  const KernelModel* model = find_model(kernel);
  if (model == nullptr) throw std::logic_error(kernel + " has no PLUCK_MODEL in tests/kernels");
  return *model;
}

Outcome evaluate(const Call& call) {
  const KernelModel* model = find_model(call.kernel);
  return model == nullptr ? Outcome{"unknown_kernel", {}} : Evaluation::run(call, model->evaluate);
}

}  // namespace pluck::test
