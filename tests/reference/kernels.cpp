#include "tests/reference/kernels.h"

namespace pluck::test {

const KernelModel* find_model(const std::string& kernel) {
#define PLUCK_TEST_MODEL(name) {#name, reference::name, generate::name},
  static constexpr KernelModel kModels[] = {PLUCK_TEST_KERNELS(PLUCK_TEST_MODEL)};
#undef PLUCK_TEST_MODEL
  for (const KernelModel& model : kModels) {
    if (kernel == model.name) return &model;
  }
  return nullptr;
}

Outcome evaluate(const Call& call) {
  const KernelModel* model = find_model(call.kernel);
  return model == nullptr ? Outcome{"unknown_kernel", {}} : Evaluation::run(call, model->reference);
}

}  // namespace pluck::test
