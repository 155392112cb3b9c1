// SPDX-License-Identifier: Apache-2.0
#include "tests/support/case_files/case_reader.h"

#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <cstring>

namespace pluck::test {
namespace {

// Far above any real case, and low enough that a wrong shape is reported instead of allocated.
constexpr Int kMostElements = Int{1} << (sizeof(void*) > 4 ? 28 : 24);

bool is_blank(int c) { return c == ' ' || c == '\t' || c == '\r'; }

}  // namespace

void CaseReader::advance() {
  if (next_ == '\n') ++line_;
  if (position_ == buffer_.size() && file_ != nullptr) {
    buffer_.resize(4096);
    buffer_.resize(std::fread(buffer_.data(), 1, buffer_.size(), file_));
    position_ = 0;
  }
  if (at_start_ && buffer_.compare(0, 3, "\xef\xbb\xbf") == 0) position_ = 3;  // Byte order mark.
  at_start_ = false;
  next_ = position_ < buffer_.size() ? static_cast<unsigned char>(buffer_[position_++]) : EOF;
}

bool CaseReader::next_word() {
  while (is_blank(next_)) advance();
  word_.clear();
  for (; next_ != EOF && next_ != '\n' && !is_blank(next_); advance()) {
    word_.push_back(next_ == 0 ? '?' : static_cast<char>(next_));
  }
  return !word_.empty();
}

// Moves to the first word of the next line that is neither blank nor a comment.
bool CaseReader::next_record() {
  for (;;) {
    while (next_ != EOF && next_ != '\n') advance();
    if (next_ == EOF) return false;
    advance();
    if (next_word() && word_[0] != '#') return true;
  }
}

const std::string& CaseReader::expect_word(const char* what) {
  if (!next_word()) fail(std::string("missing ") + what);
  return word_;
}

Type CaseReader::expect_type() {
  Type type = Type::u8;
  if (!parse_type(word_, type)) fail("unknown dtype '" + word_ + "'");
  return type;
}

void CaseReader::expect_line_end() {
  if (next_word()) fail("unexpected '" + word_ + "'");
}

void CaseReader::fail(const std::string& problem) {
  recovering_ = true;
  throw MalformedCase("line " + to_text(line_) + ": " + problem);
}

Bits CaseReader::parse_element(Type type, const char* text) {
  const bool negative = text[0] == '-';
  const bool hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
  const char* digits = negative ? text + 1 : text;
  char* end = nullptr;
  errno = 0;
  const Bits size = std::strtoull(digits, &end, hexadecimal ? 16 : 10);
  const Bits limit = !negative ? largest_integer(type) : is_signed(type) ? sign_bit(type) : 0;
  if (*digits < '0' || *digits > '9' || *end != '\0' || errno != 0 || size > limit ||
      hexadecimal != is_float(type)) {
    fail("'" + word_ + "' is no " + name_of(type) + " value");
  }
  return negative ? 0 - size : size;
}

Array CaseReader::read_tensor(bool is_result) {
  const Type type = expect_type();
  expect_word("shape");
  Ints shape;
  bool valid = word_.front() == '[' && word_.back() == ']' &&
               parse_list(word_.substr(1, word_.size() - 2), shape);
  for (const Int size : shape) valid = valid && size >= 0;
  if (!valid || element_count(shape) > kMostElements) fail("bad shape '" + word_ + "'");

  Array array(type, shape);
  const Int count = array.count();
  Int filled = 0;
  while (next_word()) {
    const char* value = word_.c_str();
    Int repeats = 1;
    if (const char* star = std::strchr(value, '*')) {
      if (!parse_integer(std::string(value, star), repeats) || repeats < 0) {
        fail("bad repeat '" + word_ + "'");
      }
      value = star + 1;
    }
    if (repeats > count - filled) fail("more than " + to_text(count) + " values");
    if (is_result && is_float(type) && std::strcmp(value, "nan") == 0) {
      while (repeats-- > 0) array.set_computed(filled++, all_ones(type));
    } else {
      const Bits bits = parse_element(type, value);
      while (repeats-- > 0) array.set(filled++, bits);
    }
  }
  if (filled < count) fail(to_text(filled) + " values for " + to_text(count) + " elements");
  return array;
}

void CaseReader::read_tolerance(Outcome& expected) {
  double bounds[2] = {};
  for (double& bound : bounds) {
    if (!parse_real(expect_word("bound"), bound) || !std::isfinite(bound) || bound < 0) {
      fail("bad tolerance '" + word_ + "'");
    }
  }
  if (expected.results.empty()) fail("'tolerance' must follow the 'out' lines");
  for (Array& result : expected.results) {
    if (!is_float(result.type)) continue;
    result.tolerance = bounds[0];
    result.relative_tolerance = bounds[1];
  }
}

void CaseReader::read_record(Case& test_case) {
  Call& call = test_case.call;
  if (word_ == "op") {
    if (!call.kernel.empty()) fail("a second 'op'");
    call.kernel = expect_word("kernel name");
  } else if (word_ == "attr") {
    const std::string name = expect_word("attribute name");
    if (call.find(name) != nullptr) fail("attribute '" + name + "' repeats");
    next_word();  // None is an empty list.
    call.set(name, word_);
  } else if (word_ == "in") {
    expect_word("dtype");
    call.inputs.push_back(read_tensor(false));
  } else if (word_ == "out") {
    const bool given = expect_word("dtype") != "none";
    test_case.expected.results.push_back(given ? read_tensor(true) : Array());
    call.outputs.push_back({given, test_case.expected.results.back().type, OutputSpec::kEnough});
  } else if (word_ == "tolerance") {
    read_tolerance(test_case.expected);
  } else if (word_ == "room") {
    expect_word("dtype");
    OutputSpec output{true, expect_type(), 0};
    if (!parse_integer(expect_word("element count"), output.room) || output.room < 0 ||
        output.room > kMostElements) {
      fail("bad room '" + word_ + "'");
    }
    call.outputs.push_back(output);
    test_case.expected.results.emplace_back();
  } else if (word_ == "error") {
    test_case.expected.error = expect_word("error name");
  } else {
    fail("unknown record '" + word_ + "'");
  }
  expect_line_end();
}

bool CaseReader::read(Case& test_case) {
  test_case = Case();
  while (!case_is_open_) {
    if (!next_record()) return false;
    if (word_ == "case") break;
    if (!recovering_) fail("expected 'case', found '" + word_ + "'");
  }
  case_is_open_ = recovering_ = false;
  test_case.name = expect_word("case name");
  expect_line_end();
  for (;;) {
    const bool more = next_record();
    case_is_open_ = more && word_ == "case";
    if (!more || case_is_open_) fail("case " + test_case.name + " has no 'end'");
    if (word_ == "end") break;
    read_record(test_case);
  }
  expect_line_end();
  if (test_case.call.kernel.empty()) fail("case " + test_case.name + " has no 'op'");
  for (const OutputSpec& output : test_case.call.outputs) {
    if (output.given && (output.room == OutputSpec::kEnough) != test_case.expected.error.empty()) {
      fail("case " + test_case.name + " needs either 'out' lines, or 'room' lines and an 'error'");
    }
  }
  return true;
}

Case parse_case(std::string text) {
  for (char& c : text) c = c == ';' ? '\n' : c;
  Case test_case;
  if (!CaseReader(std::move(text)).read(test_case)) throw MalformedCase("no case");
  return test_case;
}

}  // namespace pluck::test
