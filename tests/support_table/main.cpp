// SPDX-License-Identifier: Apache-2.0
// Makes the calls of calls.txt through the registry, with every dtype, for table.py.
//
//   pluck_support_table CALLS [--all-outputs]
//
// For each call that succeeds or fails for a reason other than its dtypes, it prints the row, the
// dtypes of T and of the first output, the most elements in a tensor, and the error's name.
#include <pluck/cast.h>
#include <pluck/registry.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

// plugin.c watches these three by address.
extern "C" {
// For tensors with elements of one byte, of two, and of more.
alignas(64) unsigned char probe_memory[3][1 << 17];
[[gnu::noinline]] void probe_begins_or_ends(void*, const char*, pluck::ProfileEvent) {
  __asm__ volatile("nop");
}
[[gnu::noinline]] void probe_reported() { __asm__ volatile(""); }
}

namespace pluck {
namespace {

using Words = std::vector<std::string>;

[[noreturn]] void fail(const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  std::exit(1);
}

Words split(char* text, const char* separators) {
  Words words;
  for (char* word = std::strtok(text, separators); word; word = std::strtok(nullptr, separators)) {
    words.emplace_back(word);
  }
  return words;
}

std::vector<std::int64_t> integers(std::string text) {
  std::vector<std::int64_t> list;
  for (const std::string& word : split(text.data(), ",.")) list.push_back(std::stoll(word));
  return list;
}

// What follows `name=` in each word that starts so.
Words values_of(const Words& line, const std::string& name) {
  Words values;
  for (const std::string& word : line) {
    if (word.rfind(name + "=", 0) == 0) values.push_back(word.substr(name.size() + 1));
  }
  return values;
}

// One line's call for one dtype T.
class Probe {
 public:
  Probe(const KernelInfo& kernel, const Words& line, Dtype t)
      : kernel_(kernel), line_(line), t_(t) {
    for (const InputInfo& input : kernel.inputs()) {
      Words values = values_of(line, input.name);
      if (values.empty() && !input.optional) values = {"T[32,64]"};
      for (const std::string& value : values) add_input(value);
      if (values.empty()) inputs_.emplace_back();
    }
    for (const Tensor& input : inputs_) input_list_.push_back(input.ok() ? &input : nullptr);
    for (const AttributeInfo& info : kernel.attributes()) add_attribute(info);
  }

  // Tries the line's own dtype of the first output, then T, then the others.
  void try_outputs(bool all) {
    const std::string spelt = output_text(0);
    std::vector<Dtype> dtypes = {is_in_place(0) ? t_ : dtype_named(spelt), t_};
    for (int i = 0; i < kDtypeCount; ++i) dtypes.push_back(static_cast<Dtype>(i));
    for (auto dtype = dtypes.begin(); dtype != dtypes.end(); ++dtype) {
      if (std::find(dtypes.begin(), dtype, *dtype) != dtype) continue;
      const Error error = run(*dtype);
      if (error == Error::invalid_dtype) continue;
      std::printf("%s %s %s %ld %s\n", line_[0].c_str(), inputs_.empty() ? "none" : dtype_name(t_),
                  dtype_name(*dtype), static_cast<long>(most_elements_), error_name(error));
      probe_reported();
      if (!all) return;
    }
  }

 private:
  Dtype dtype_named(const std::string& name) const {
    for (int i = 0; i < kDtypeCount; ++i) {
      if (name == dtype_name(static_cast<Dtype>(i))) return static_cast<Dtype>(i);
    }
    if (name != "T") fail(line_[0] + ": " + name + " is no dtype");
    return t_;
  }

  Buffer allocate(Dtype dtype, std::ptrdiff_t count) {
    const std::size_t width = dtype_size(dtype);
    const std::size_t kind = std::min<std::size_t>(width - 1, 2);
    const std::size_t start = used_[kind];
    used_[kind] += (static_cast<std::size_t>(count) * width + 63) / 64 * 64;
    if (used_[kind] > sizeof probe_memory[0]) fail(line_[0] + ": the tensors are too large");
    most_elements_ = std::max(most_elements_, count);
    return {probe_memory[kind] + start, dtype, static_cast<std::size_t>(count)};
  }

  void add_input(const std::string& text) {
    const std::size_t open = text.find('[');
    const std::size_t close = text.find(']');
    const auto sizes = integers(text.substr(open + 1, close - open - 1));
    const auto range = integers(close + 1 < text.size() ? text.substr(close + 1) : "1..8");
    const Shape shape = Shape::of(sizes.data(), sizes.size());
    const auto low = static_cast<std::int32_t>(range.at(0));
    const auto choices = static_cast<std::uint32_t>(range.at(1) - low + 1);
    std::vector<std::int32_t> values(static_cast<std::size_t>(shape.count()));
    for (std::int32_t& value : values) {
      seed_ = seed_ * 1664525 + 1013904223;
      value = low + static_cast<std::int32_t>((seed_ >> 16) * choices >> 16);
    }
    const Dtype dtype = dtype_named(text.substr(0, open));
    inputs_.push_back(Tensor::fixed(allocate(dtype, shape.count()), shape));
    KernelContext ctx;
    if (cast_out(ctx, {values, shape}, inputs_.back()) != Error::ok) fail("cannot make " + text);
  }

  void add_attribute(const AttributeInfo& info) {
    const Words values = values_of(line_, info.name);
    if (values.empty()) return;
    AttributeValue value;
    if (info.type == AttributeType::word) {
      const auto* word = std::find(info.words.begin(), info.words.end(), values[0]);
      value = AttributeValue::of_word(word != info.words.end() ? *word : "");
    } else if (info.type == AttributeType::real) {
      value = AttributeValue::of_real(std::stod(values[0]));
    } else if (info.type == AttributeType::list) {
      const auto& list = lists_.emplace_back(integers(values[0]));
      value = AttributeValue::of_list({list.data(), list.size()});
    } else {
      value = AttributeValue::of_integer(std::stoll(values[0]));
    }
    attributes_.push_back({info.name, value});
  }

  // Empty if the output is left out.
  std::string output_text(std::size_t output) const {
    const Words values = values_of(line_, kernel_.outputs()[output].name);
    return !values.empty() ? values[0] : output == 0 ? "T" : "";
  }

  bool is_in_place(std::size_t output) const {
    return !inputs_.empty() && output_text(output) == kernel_.inputs()[0].name;
  }

  Error run(Dtype first_output) {
    Tensor outputs[kMaxOutputs];
    Tensor* output_list[kMaxOutputs] = {};
    const KernelArguments arguments{{input_list_.data(), input_list_.size()},
                                    {attributes_.data(), attributes_.size()},
                                    {output_list, kernel_.outputs().size()}};
    const auto used_by_inputs = used_;
    for (std::size_t i = 0; i < kernel_.outputs().size(); ++i) {
      if (output_text(i).empty()) continue;
      const Dtype dtype = i == 0 ? first_output : dtype_named(output_text(i));
      outputs[i] = is_in_place(i) && dtype == t_
                       ? inputs_[0]
                       : Tensor::room(allocate(dtype, kernel_.output_shape(arguments, i).count()));
      output_list[i] = &outputs[i];
    }
    used_ = used_by_inputs;
    std::vector<unsigned char> scratch(kernel_.scratch(arguments).best);
    KernelContext ctx(scratch.data(), scratch.size());
    return kernel_.run(ctx.set_profile_hook(probe_begins_or_ends), arguments);
  }

  const KernelInfo& kernel_;
  const Words& line_;
  Dtype t_;
  std::uint32_t seed_ = 1;
  std::vector<std::size_t> used_ = {0, 0, 0};
  std::ptrdiff_t most_elements_ = 0;
  std::vector<Tensor> inputs_;
  std::vector<const TensorView*> input_list_;
  std::vector<std::vector<std::int64_t>> lists_;
  std::vector<Attribute> attributes_;
};

std::string kernel_of(const Words& line) { return line[0].substr(0, line[0].find(':')); }

// Adds the line, or if it has the dtype U, a copy of it for each dtype.
void add_line(const Words& line, std::vector<Words>& lines) {
  for (int u = 0; u < kDtypeCount; ++u) {
    for (std::string& word : lines.emplace_back(line)) {
      const std::size_t at = word.find("=U");
      if (at != std::string::npos) word.replace(at + 1, 1, dtype_name(static_cast<Dtype>(u)));
    }
    if (lines.back() == line) return;
  }
}

// The file's lines, and one without arguments for each kernel that it does not name.
std::vector<Words> read_calls(const char* path) {
  std::FILE* file = std::fopen(path, "r");
  if (file == nullptr) fail(std::string("cannot read ") + path);
  std::vector<Words> lines;
  for (char text[512]; std::fgets(text, sizeof text, file) != nullptr;) {
    if (text[0] != '#' && text[0] != '\n') add_line(split(text, " \n"), lines);
  }
  std::fclose(file);
  for (const KernelInfo* kernel : all_kernels()) {
    const auto calls_it = [&](const Words& line) { return kernel_of(line) == kernel->name(); };
    if (std::none_of(lines.begin(), lines.end(), calls_it)) lines.push_back({kernel->name()});
  }
  return lines;
}

}  // namespace
}  // namespace pluck

int main(int argc, char** argv) {
  using namespace pluck;
  if (argc < 2) fail("usage: pluck_support_table CALLS [--all-outputs]");
  for (const Words& line : read_calls(argv[1])) {
    const KernelInfo* kernel = find_kernel(kernel_of(line).c_str());
    if (kernel == nullptr) fail("there is no kernel " + line[0]);
    const int dtypes = kernel->inputs().size() > 0 ? kDtypeCount : 1;
    for (int t = 0; t < dtypes; ++t) {
      Probe(*kernel, line, static_cast<Dtype>(t)).try_outputs(/*all=*/argc > 2);
    }
  }
  return 0;
}
