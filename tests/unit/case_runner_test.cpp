// SPDX-License-Identifier: Apache-2.0
// The case runner and the replays must be able to fail.
#include <pluck/registry.h>

#include "tests/support/case_files/case_reader.h"
#include "tests/support/case_files/case_runner.h"
#include "tests/support/catch.h"

namespace pluck::test {
namespace {

const std::string kHead = "case a\nop gather\nattr axis 0\nin i16 [3] 5 2*6\nin i32 [2] 2 0\n";
const std::string kGood = kHead + "out i16 [2] 6 5\nend\n";

// All that the runner prints.
std::string run(const std::string& text, CaseRunner runner = {}) {
  static std::string printed;
  printed.clear();
  runner.print = [](const std::string& line) { printed += line + "\n"; };
  runner.run(CaseReader(text), "f");
  return printed + runner.summary();
}

bool reports(const std::string& text, const std::string& problem) {
  const std::string output = run(text + kGood);
  UNSCOPED_INFO(output);
  return output.find(problem) != std::string::npos &&
         output.find("\n1 passed, 1 failed") != std::string::npos;
}

TEST_CASE("the runner counts cases", "[runner]") {
  CHECK(run(kGood + "\n# note\n" + kGood) == "2 passed, 0 failed");
  CHECK(run("\xef\xbb\xbf case a\r\nop\targmax \r\n\r\nin u8 [2] 1 2\r\nout u8 [] 1\r\nend") ==
        "1 passed, 0 failed");
  CHECK(run("# nothing\n") == "FAIL f: has no cases\n0 passed, 1 failed");
  CHECK(to_text(parse_case(kGood)) == kGood);
}

TEST_CASE("the runner names the first difference", "[runner]") {
  CHECK(reports(kHead + "out i16 [2] 6 4\nend\n", "FAIL a: output 0: element 1 is 5, expected 4"));
  CHECK(reports(kHead + "out i16 [1,2] 6 5\nend\n", "shape is [2], expected [1,2]"));
  CHECK(reports(kHead + "out u16 [2] 6 5\nend\n", "got invalid_dtype, expected success"));
  CHECK(reports(kHead + "room i16 2\nerror overlap\nend\n", "got success, expected overlap"));
  CHECK(reports(kHead + "room i16 1\nerror overlap\nend\n", "got output_too_small"));
  const std::string floats = "case a\nop gather\nattr axis 0\nin f32 [2] 0x0 0xffc00001\nin u8 [] ";
  CHECK(run(floats + "1\nout f32 [] nan\nend\n") == "1 passed, 0 failed");
  CHECK(reports(floats + "0\nout f32 [] nan\nend\n", "element 0 is 0x0"));
  CHECK(reports(floats + "0\nout f32 [] 0x80000000\nend\n", "element 0 is 0x0"));
  CHECK(reports(floats + "1\nout f32 [] 0x7fc00000\nend\n", "element 0 is 0xffc00001"));
}

TEST_CASE("a tolerance loosens finite float results, and nothing else", "[runner]") {
  // Copies the f32 `found`, where `wanted` is expected.
  const auto copy = [](const std::string& found, const std::string& wanted, const char* bounds) {
    return "case a\nop copy\nin f32 [] " + found + "\nout f32 [] " + wanted + "\ntolerance " +
           bounds + "\nend\n";
  };
  const std::string four = "0x40800000", five = "0x40a00000", infinity = "0x7f800000";
  for (const char* bounds : {"1 0", "0 0.25", "0.5 0.125"}) {
    CHECK(run(copy(five, four, bounds)) == "1 passed, 0 failed");
    CHECK(run(copy("0xc0a00000", "0xc0800000", bounds)) == "1 passed, 0 failed");
    CHECK(reports(copy("0x40a00001", four, bounds), "element 0 is 0x40a00001"));
    CHECK(reports(copy("0x403fffff", four, bounds), "element 0 is 0x403fffff"));
    CHECK(to_text(parse_case(copy(five, four, bounds))) == copy(five, four, bounds));
  }
  CHECK(run(copy(infinity, infinity, "1 1")) == "1 passed, 0 failed");
  CHECK(reports(copy(four, infinity, "1 1"), "element 0 is " + four));
  CHECK(reports(copy(infinity, four, "1 1e308"), "element 0 is " + infinity));
  CHECK(reports(copy("0x7fc00000", four, "1 1"), "element 0 is 0x7fc00000"));
  CHECK(reports(copy(four, "nan", "1 1"), "element 0 is " + four));
  CHECK(reports(kHead + "out i16 [2] 6 4\ntolerance 9 9\nend\n", "element 1 is 5, expected 4"));
  for (const char* bounds : {"", "1", "1 1 1", "-1 0", "0 nan", "inf 0", "x 0"}) {
    CHECK(reports(copy(four, four, bounds), "FAIL f: line 5: "));
  }
  CHECK(reports(kHead + "tolerance 1 1\nout i16 [2] 6 5\nend\n", "must follow the 'out' lines"));
}

TEST_CASE("the runner fails or skips what it cannot run", "[runner]") {
  const std::string unknown = "case a\nop frobnicate\nend\n";
  CHECK(reports(unknown, "FAIL a: unknown kernel 'frobnicate'"));
  CHECK(run("case a\nop frobnicate\nerror unknown_kernel\nend\n") == "1 passed, 0 failed");
  CaseRunner lenient;
  lenient.skip_unknown = true;
  CHECK(run(unknown, lenient) == "1 skipped\n0 passed, 0 failed");
  CHECK(run("case a\nop argmax\nin u8 [" + to_text(Ints(kMaxRank + 1, 1)) +
            "] 1\nout u8 [] 0\nend") == "1 skipped\n0 passed, 0 failed");
}

TEST_CASE("the runner names the line of a malformed case and goes on", "[runner]") {
  for (const char* line : {"in",
                           "in i9 [1] 0",
                           "in i8 1 0",
                           "in i8 [-1]",
                           "in i8 [1,] 0",
                           "in i8 [2] 0",
                           "in i8 [1] 0 0",
                           "in i8 [1] 128",
                           "in u8 [1] -1",
                           "in i8 [1] 1x",
                           "in f32 [1] 1",
                           "in f32 [1] nan",
                           "in f16 [1] 0x10000",
                           "in i8 [1] x*1",
                           "in i8 [1] 2*1",
                           "in u64 [1] 18446744073709551616",
                           "in i8 [99999999999,99999999999]",
                           "room i8",
                           "room i8 -1",
                           "op again",
                           "attr",
                           "attr a 1 2",
                           "error",
                           "frobnicate"}) {
    INFO(line);
    CHECK(reports(std::string("case a\nop gather\n") + line + "\nend\n", "FAIL f: line 3: "));
  }
  CHECK(reports("stray\n", "line 1: expected 'case'"));
  CHECK(reports("case a\nop gather\n", "line 3: case a has no 'end'"));
  CHECK(reports("case a\nend\n", "has no 'op'"));
  CHECK(reports(kHead + "room i16 2\nend\n", "an 'error'"));
  CHECK(run(kHead).find("has no 'end'") != std::string::npos);
}

// Runs the kernel, then does what no kernel may.
struct Vandal : Harness {
  Error run(const KernelInfo& kernel, KernelContext& ctx,
            const KernelArguments& arguments) override {
    const Error error = kernel.run(ctx, arguments);
    const TensorView& target = on_input ? *arguments.inputs[0] : *arguments.outputs[0];
    static_cast<unsigned char*>(const_cast<void*>(target.data()))[byte] ^= 1;
    return error;
  }

  bool on_input = false;
  int byte = 0;
};

TEST_CASE("a replay notices stray writes", "[runner]") {
  const auto damage = [](const std::string& text, Room room, bool on_input, int byte) {
    Vandal vandal;
    vandal.on_input = on_input;
    vandal.byte = byte;
    Replay replay{"r", Layout::dense, room, Layout::gapped};
    replay.harness = &vandal;
    const std::string reason = replay_case(parse_case(text), {replay}).reason;
    return reason.substr(0, reason.find(" ["));
  };
  CHECK(damage(kGood, Room::exact, true, 0) == "a stray write changed input 0");
  CHECK(damage(kGood, Room::ample, false, 4) == "a stray write changed output 0");
  CHECK(damage(kGood, Room::fixed, false, 2) == "a stray write changed output 0");
  CHECK(damage(kHead + "room i16 1\nerror output_too_small\nend\n", Room::exact, false, 0) ==
        "a stray write changed output 0");
  if (!kHasAddressSanitizer) {
    CHECK(damage(kGood, Room::exact, false, 4) == "guard bytes changed around output 0");
    CHECK(damage(kGood, Room::exact, false, -1) == "guard bytes changed around output 0");
  }
}

}  // namespace
}  // namespace pluck::test
