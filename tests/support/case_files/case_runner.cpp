// SPDX-License-Identifier: Apache-2.0
#include "tests/support/case_files/case_runner.h"

#include <pluck/registry.h>

#include <exception>

#include "tests/reference/model.h"

namespace pluck::test {
namespace {

Verdict judge(const CaseRunner& runner, const Case& test_case) {
  const Call& call = test_case.call;
  if (runner.use_reference) {
    const std::string difference = first_difference(call, test_case.expected, evaluate(call));
    return {difference.empty() ? Verdict::passed : Verdict::failed, difference};
  }
  if (runner.skip_unknown && find_kernel(call.kernel.c_str()) == nullptr) {
    return {Verdict::skipped, "unknown kernel"};
  }
  return replay_case(test_case, runner.effort);
}

}  // namespace

void CaseRunner::run(CaseReader reader, const std::string& file_name) {
  const Int counted = passed + failed + skipped;
  for (Case test_case;;) {
    try {
      if (!reader.read(test_case)) break;
      const Verdict verdict = judge(*this, test_case);
      if (verdict.status == Verdict::failed) fail(test_case.name, verdict.reason);
      passed += verdict.status == Verdict::passed ? 1 : 0;
      skipped += verdict.status == Verdict::skipped ? 1 : 0;
    } catch (const MalformedCase& error) {
      fail(file_name, error.what());
    } catch (const std::exception& error) {
      fail(test_case.name, std::string("could not be run: ") + error.what());
      reader.skip_case();
    }
  }
  if (passed + failed + skipped == counted) fail(file_name, "has no cases");
}

void CaseRunner::fail(const std::string& what, const std::string& reason) {
  ++failed;
  if (print != nullptr) print("FAIL " + what + ": " + reason);
}

std::string CaseRunner::summary() const {
  return (skipped > 0 ? to_text(skipped) + " skipped\n" : "") + to_text(passed) + " passed, " +
         to_text(failed) + " failed";
}

}  // namespace pluck::test
