// SPDX-License-Identifier: Apache-2.0
// Usage: pluck_cases_drawn FILE
// Runs calls of fixed dtypes and shapes on seeded random data, in the replays of a case, and
// compares them with the reference. arm.calls describes the format.
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/reference/model.h"
#include "tests/reference/stable_order.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

constexpr int kDraws = 4;

void require(bool is_valid, const std::string& word) {
  if (!is_valid) throw std::runtime_error("cannot read '" + word + "'");
}

std::vector<std::string> words_of(const std::string& line) {
  std::vector<std::string> words;
  for (std::size_t end = 0;;) {
    const std::size_t first = line.find_first_not_of(" \n", end);
    if (first == std::string::npos || line[first] == '#') return words;
    end = line.find_first_of(" \n", first);
    words.push_back(line.substr(first, end - first));
  }
}

// Replaces each `{a|b|...}` by its choice of that number. Returns false if one has too few.
bool choose(std::string& line, int number) {
  if (line.find('{') == std::string::npos) return number == 0;
  for (std::size_t open = 0; (open = line.find('{')) != std::string::npos;) {
    const std::size_t close = line.find('}', open);
    require(close != std::string::npos, line);
    std::size_t first = open;
    for (int i = 0; i < number && first < close; ++i) first = line.find_first_of("|}", first + 1);
    if (first >= close) return false;
    const std::size_t end = line.find_first_of("|}", first + 1);
    line = line.substr(0, open) + line.substr(first + 1, end - first - 1) + line.substr(close + 1);
  }
  return true;
}

// Uniform over a range of values, or if there is none over all of an integer dtype.
Array noise(Type type, const Ints& shape, const Ints& range, Random& random) {
  Array array(type, shape);
  for (Int i = 0; i < array.count(); ++i) {
    if (is_float(type)) {
      const Int low = range.empty() ? -8 : range[0];
      const Int high = range.empty() ? 8 : range[1];
      const Int steps = random.between(256 * low, 256 * high);
      array.set(i, from_real(type, static_cast<double>(steps) / 256));
    } else if (range.empty()) {
      array.set(i, random.bits());
    } else {
      array.set_integer(i, random.between(range[0], range[1]));
    }
  }
  return array;
}

Array sorted(const Array& source) {
  Array array = source;
  Int next = 0;
  const auto by_value = [&](Int a, Int b) {
    return compare(source.type, source.get(a), source.get(b));
  };
  for (const Int i : stable_order(source.count(), by_value)) array.set(next++, source.get(i));
  return array;
}

// The first draw is plain noise, so that it takes the fast paths. The others have ties, NaNs and
// other special values.
Array draw_input(const std::string& word, Generator& g, int draw) {
  const std::size_t open = word.find('[');
  const std::size_t close = word.find(']');
  Type type = Type::u8;
  Ints shape;
  Ints range;
  require(close != std::string::npos && parse_type(word.substr(0, open), type) &&
              parse_list(word.substr(open + 1, close - open - 1), shape) &&
              parse_list(word.substr(close + 1), range) && (range.empty() || range.size() == 2),
          word);
  if (type == Type::boolean && range.empty()) return g.sparse(type, shape);
  return draw == 0 || !range.empty() ? noise(type, shape, range, g.random) : g.data(type, shape);
}

Call draw_call(const std::vector<std::string>& words, Random& random, int draw) {
  Generator g(words[0], random, {});
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string& word = words[i];
    Type type = Type::u8;
    if (word == "sorted") {
      require(!g.call.inputs.empty(), word);
      g.call.inputs.back() = sorted(g.call.inputs.back());
    } else if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      g.call.set(word.substr(0, equals), word.substr(equals + 1));
    } else if (word.find('[') != std::string::npos) {
      g.input(draw_input(word, g, draw));
    } else {
      require(word == "none" || parse_type(word, type), word);
      g.output(type, word != "none");
    }
  }
  return g.call;
}

// Returns whether this build has the call's dtypes.
bool check_call(const std::vector<std::string>& words, Random random) {
  for (int draw = 0; draw < kDraws; ++draw) {
    const Call call = draw_call(words, random, draw);
    const Case test_case{words[0] + "/drawn", call, evaluate(call)};
    // A call that is rejected reaches no loop.
    if (!test_case.expected.error.empty()) throw std::runtime_error(test_case.expected.error);
    const Verdict verdict = replay_case(test_case, draw == 0 ? Effort::full : Effort::quick);
    if (verdict.status == Verdict::skipped) return false;
    if (verdict.status == Verdict::failed) {
      throw std::runtime_error(verdict.reason + "\n" + to_text(test_case));
    }
  }
  return true;
}

}  // namespace
}  // namespace pluck::test

int main(int argc, char** argv) {
  using namespace pluck::test;
  std::FILE* const file = argc == 2 ? std::fopen(argv[1], "rb") : nullptr;
  if (file == nullptr) {
    std::puts("usage: pluck_cases_drawn FILE");
    return 2;
  }
  int passed = 0, failed = 0, skipped = 0;
  for (char line[512]; std::fgets(line, sizeof line, file) != nullptr;) {
    if (words_of(line).empty()) continue;
    int number = 0;
    for (std::string call = line; choose(call, number); call = line, ++number) {
      try {
        ++(check_call(words_of(call), Random(hash_of(call))) ? passed : skipped);
      } catch (const std::exception& error) {
        std::printf("FAILED %s  %s\n", call.c_str(), error.what());
        ++failed;
      }
    }
  }
  std::fclose(file);
  std::printf("%d passed, %d failed, %d skipped\n", passed, failed, skipped);
  return failed == 0 && passed > 0 ? 0 : 1;
}
