// SPDX-License-Identifier: Apache-2.0
#include "tests/support/replay.h"

#include <pluck/registry.h>

#include <algorithm>

#include "tests/reference/model.h"
#include "tests/support/staged_call.h"

namespace pluck::test {
namespace {

bool over_rank_limit(const Case& test_case) {
  bool over = false;
  for (const Array& input : test_case.call.inputs) over = over || input.rank() > kMaxRank;
  for (const Array& result : test_case.expected.results) over = over || result.rank() > kMaxRank;
  for (const Setting& setting : test_case.call.attributes) {
    Ints list;
    over = over || (parse_list(setting.text, list) && list.size() > kMaxRank);
  }
  return over;
}

bool built_for_data(Type type) { return (PLUCK_DATA_DTYPES >> static_cast<int>(type) & 1) != 0; }
bool built_for_indices(Type type) {
  return (PLUCK_INDEX_DTYPES >> static_cast<int>(type) & 1) != 0;
}

// The registry does not say which tensors are data and which are indices, so these two bracket it.
bool may_lack_dtype(const Call& call) {
  const auto may_lack = [](Type type) {
    return !built_for_data(type) || (is_integer(type) && !built_for_indices(type));
  };
  bool lacks = false;
  for (const Array& input : call.inputs) lacks = lacks || may_lack(input.type);
  for (const OutputSpec& output : call.outputs) {
    lacks = lacks || (output.given && may_lack(output.type));
  }
  return lacks;
}

// These inputs are neither data nor indices, so every build reads them.
bool has_fixed_dtype(const KernelInfo& kernel, std::size_t input) {
  const std::string name = kernel.inputs()[std::min(input, kernel.inputs().size() - 1)].name;
  return name == "scales" || name == "zero_points" || name == "frame" || name == "chroma" ||
         (name == "boxes" && std::string(kernel.name()) == "nms");
}

bool must_lack_dtype(const KernelInfo& kernel, const Call& call) {
  for (std::size_t i = 0; i < call.inputs.size(); ++i) {
    if (has_fixed_dtype(kernel, i)) continue;
    const Type type = call.inputs[i].type;
    if (!is_mask(type) && !built_for_data(type) && !built_for_indices(type)) return true;
  }
  return false;
}

std::string check_queries(const QueriedCase& queried) {
  const Call& call = queried.test_case.call;
  const Outcome& expected = queried.test_case.expected;
  if (queried.scratch.best < queried.scratch.least) return "the best scratch is below the least";
  if (expected.error == "invalid_axis" && !queried.shapes.empty() && queried.shapes[0].ok()) {
    return "the shape query accepts a bad axis";
  }
  if (!expected.error.empty()) return "";
  if (queried.scratch.error != Error::ok) {
    return std::string("the scratch query gives ") + error_name(queried.scratch.error);
  }
  for (std::size_t i = 0; i < call.outputs.size(); ++i) {
    const Shape& shape = queried.shapes[i];
    if (!call.outputs[i].given) continue;
    if (!shape.ok()) return std::string("the shape query gives ") + error_name(shape.error());
    const Ints bound = to_ints(shape);
    const Ints& result = expected.results[i].shape;
    bool fits = bound.size() == result.size();
    for (std::size_t axis = 0; fits && axis < bound.size(); ++axis) {
      fits = size_depends_on_data(call) ? result[axis] <= bound[axis] : result[axis] == bound[axis];
    }
    if (!fits) {
      return "the shape query gives [" + to_text(bound) + "] for [" + to_text(result) + "]";
    }
  }
  return "";
}

std::string check_need(const Failure& failure, const ScratchSize& scratch) {
  if (failure.code == Error::output_too_small && failure.value <= failure.limit) {
    return "the room reported as needed is no more than was given";
  }
  if (failure.code == Error::scratch_too_small &&
      failure.value != static_cast<Int>(scratch.least)) {
    return "the scratch reported as needed is not the query's least";
  }
  return "";
}

bool lacks_dtype(QueriedCase& queried) {
  if (!may_lack_dtype(queried.test_case.call)) return false;
  const Replay dense;
  return StagedCall(queried, dense).run({"dtype_not_built", {}}).empty();
}

}  // namespace

bool size_depends_on_data(const Call& call) {
  const KernelModel* model = find_model(call.kernel);
  return model != nullptr && model->size_attribute != nullptr &&
         call.find(model->size_attribute) == nullptr;
}

Verdict replay_case(const Case& test_case, const std::vector<Replay>& replays) {
  const Call& call = test_case.call;
  const KernelInfo* kernel = find_kernel(call.kernel.c_str());
  if (kernel == nullptr) {
    KernelContext ctx;
    if (test_case.expected.error == error_name(call_kernel(ctx, call.kernel.c_str(), {}))) {
      return {};
    }
    return {Verdict::failed, "unknown kernel '" + call.kernel + "'"};
  }
  if (over_rank_limit(test_case)) return {Verdict::skipped, "over the rank limit"};
  QueriedCase queried(*kernel, test_case);
  if (lacks_dtype(queried)) return {Verdict::skipped, "dtype not built"};
  if (test_case.expected.error.empty() && must_lack_dtype(*kernel, call)) {
    return {Verdict::failed, "expected dtype_not_built"};
  }
  const Outcome too_little_scratch{"scratch_too_small", {}};
  for (const Replay& replay : replays) {
    if (!applies(replay, queried)) continue;
    StagedCall staged(queried, replay);
    std::string problem = staged.run(
        replay.scratch == Scratch::one_byte_short ? too_little_scratch : test_case.expected);
    if (problem.empty()) problem = check_need(staged.ctx.failure(), queried.scratch);
    if (problem.empty()) continue;
    return {Verdict::failed, problem + " [" + replay.name + "; " + isa_name(replay.isa) + "]"};
  }
  const std::string problem = check_queries(queried);
  return {problem.empty() ? Verdict::passed : Verdict::failed, problem};
}

Verdict replay_case(const Case& test_case, Effort effort) {
  const KernelInfo* kernel = find_kernel(test_case.call.kernel.c_str());
  return replay_case(test_case,
                     kernel != nullptr ? standard_replays(*kernel, effort) : std::vector<Replay>());
}

}  // namespace pluck::test
