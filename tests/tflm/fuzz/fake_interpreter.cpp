// SPDX-License-Identifier: Apache-2.0
#include "tests/tflm/fuzz/fake_interpreter.h"

#include <pluck/tflm.h>

#include <algorithm>
#include <climits>
#include <cstdarg>
#include <cstdlib>
#include <limits>

#include "tests/support/array.h"

namespace pluck::test {
namespace {

constexpr double kArenaBytes = 1 << 15;

// That of the node being interpreted.
Outcome observed;

void require(bool holds, const char* violation) {
  if (!holds && observed.violation == nullptr) observed.violation = violation;
}

// As TFLM finds them, in 32 bits that wrap.
std::size_t planned_bytes(const TfLiteEvalTensor& tensor) {
  auto bytes = static_cast<std::uint32_t>(width_of(tensor.type));
  for (int axis = 0; axis < tensor.dims->size; ++axis) {
    bytes *= static_cast<std::uint32_t>(tensor.dims->data[axis]);
  }
  return bytes;
}

template <class T>
void store(char* to, double value) {
  using Limits = std::numeric_limits<T>;
  if (Limits::is_integer) {
    // The greatest i64 is no double.
    const double most = std::min(static_cast<double>(Limits::max()), 0x1p62);
    value = value >= static_cast<double>(Limits::min()) ? std::min(value, most) : Limits::min();
  }
  const auto element = static_cast<T>(value);
  std::memcpy(to, &element, sizeof element);
}

void store(char* to, TfLiteType type, double value) {
  switch (type) {
    case kTfLiteFloat32: return store<float>(to, value);
    case kTfLiteInt64: return store<std::int64_t>(to, value);
    case kTfLiteInt32: return store<std::int32_t>(to, value);
    case kTfLiteInt16: return store<std::int16_t>(to, value);
    case kTfLiteInt8: return store<std::int8_t>(to, value);
    // A file's bools may hold any byte.
    default: return store<std::uint8_t>(to, value);
  }
}

void fill(void* data, std::size_t bytes, TfLiteType type, const std::vector<double>& values) {
  const std::size_t width = to_size(width_of(type));
  auto* to = static_cast<char*>(data);
  std::size_t done = 0;
  for (const double value : values) {
    if (done == bytes) return;
    store(to + done, type, value);
    done += width;
  }
  for (; done > 0 && done < bytes; done *= 2) {
    std::memcpy(to + done, to, std::min(done, bytes - done));
  }
}

class Interpreter final : public tflite::MicroContext, public tflite::MicroOpResolver {
 public:
  Interpreter(const NodeSpec& spec, unsigned char paint) : spec_(spec), paint_(paint) {
    context_.impl_ = static_cast<MicroContext*>(this);
    for (const TensorSpec& tensor : spec.tensors) {
      tensors_.push_back({{nullptr}, list_of(tensor.dims), tensor.type});
      // The adapter cannot see the length of a constant's buffer, so each has the one that its
      // shape calls for. Where that is too long, the tensor is not a constant.
      const double bytes = true_bytes(tensor.type, tensor.dims);
      is_constant_.push_back(tensor.is_constant && bytes > 0 && bytes <= kArenaBytes);
      if (is_constant(tensors_.size() - 1)) give_memory(tensors_.size() - 1);
    }
    slot_.node.inputs = list_of(spec.inputs);
    slot_.node.outputs = list_of(spec.outputs);
    if (spec.has_options) give_options();
    stock_.prepare = prepare_stock;
    stock_.invoke = invoke_stock;
    stock_.builtin_code = spec.code;
  }

  ~Interpreter() override {
    for (void* each : blocks_) std::free(each);
  }

  Verdict run() {
    pluck::tflm::Resolver resolver(*this);
    resolver.set_serves_small_nodes(spec_.stock != Stock::keeps_small_nodes);
    const TFLMRegistration* own =
        is_custom() ? resolver.FindOp(spec_.op.c_str())
                    : resolver.FindOp(static_cast<tflite::BuiltinOperator>(spec_.code));
    require(own != &stock_, "the adapter lacks the op");
    if (!prepare(own)) return Verdict::rejected;
    if (!plan_memory()) return Verdict::exceeds_arena;
    const std::string inputs = bytes_of(spec_.inputs);
    const bool ran = own->invoke(&context_, &slot_.node) == kTfLiteOk;
    require(spec_.disturbance.kind == Disturbance::overlap || inputs == bytes_of(spec_.inputs),
            "an input changed");
    if (ran) observed.results = bytes_of(spec_.outputs);
    return ran ? Verdict::ran : Verdict::failed;
  }

  // The context

  void* AllocatePersistentBuffer(std::size_t bytes) override {
    return grants() ? block(bytes) : nullptr;
  }
  TfLiteStatus RequestScratchBufferInArena(std::size_t bytes, int* index) override {
    if (!grants()) return kTfLiteError;
    require(bytes <= INT_MAX, "the planner cannot count the scratch");
    *index = static_cast<int>(scratch_bytes_.size());
    scratch_bytes_.push_back(bytes);
    return kTfLiteOk;
  }
  void* GetScratchBuffer(int index) override {
    require(!is_preparing_, "scratch was used before it was planned");
    return block(scratch_bytes_.at(to_size(index)));
  }
  TfLiteTensor* AllocateTempTfLiteTensor(int index) override {
    if (!grants()) return nullptr;
    const TensorSpec& given = spec_.tensors.at(to_size(index));
    auto* scales = new (block(sizeof(TfLiteFloatArray))) TfLiteFloatArray{given.scale_count};
    auto* tensor = new TfLiteTensor();
    tensor->quantization = {kTfLiteAffineQuantization, new (block(sizeof(TfLiteAffineQuantization)))
                                                           TfLiteAffineQuantization{scales}};
    tensor->params = {given.scale, given.zero_point};
    tensor->data = GetEvalTensor(index)->data;
    tensor->dims = GetEvalTensor(index)->dims;
    tensor->type = given.type;
    if (is_constant(to_size(index))) tensor->allocation_type = kTfLiteMmapRo;
    ++temp_tensors_;
    return tensor;
  }
  void DeallocateTempTfLiteTensor(TfLiteTensor* tensor) override {
    delete tensor;
    --temp_tensors_;
  }
  TfLiteEvalTensor* GetEvalTensor(int index) override { return &tensors_.at(to_size(index)); }
  bool IsTensorCompressed(const TfLiteNode* node, int number) override {
    const int index = node->inputs->data[number];
    return index >= 0 && spec_.tensors.at(to_size(index)).is_compressed;
  }
  // These only hold places in the table of virtual functions.
  void AllocateTempBuffer() override { std::abort(); }
  void DeallocateTempBuffer() override { std::abort(); }
  void set_external_context() override { std::abort(); }
  void external_context() override { std::abort(); }
  void graph() override { std::abort(); }

  // The stock resolver

  const TFLMRegistration* FindOp(tflite::BuiltinOperator /*code*/) const override {
    return spec_.stock != Stock::absent ? &stock_ : nullptr;
  }
  const TFLMRegistration* FindOp(const char* /*name*/) const override {
    return FindOp(tflite::BuiltinOperator_CUSTOM);
  }
  tflite::ParseFunction GetOpDataParser(tflite::BuiltinOperator /*code*/) const override {
    return nullptr;
  }

 private:
  static Interpreter& of(TfLiteContext* context) {
    return *static_cast<Interpreter*>(tflite::GetMicroContext(context));
  }

  static TfLiteStatus prepare_stock(TfLiteContext* context, TfLiteNode* /*node*/) {
    Interpreter& self = of(context);
    int index = 0;
    if (self.spec_.stock == Stock::needs_scratch)
      return self.RequestScratchBufferInArena(8, &index);
    return self.spec_.stock == Stock::failing ? kTfLiteError : kTfLiteOk;
  }

  // Only the adapter calls this, to fill a table.
  static TfLiteStatus invoke_stock(TfLiteContext* context, TfLiteNode* node) {
    require(of(context).spec_.stock != Stock::needs_scratch, "a kernel ran without its scratch");
    const TfLiteEvalTensor& in = *of(context).GetEvalTensor(node->inputs->data[0]);
    const TfLiteEvalTensor& out = *of(context).GetEvalTensor(node->outputs->data[0]);
    std::memcpy(out.data.data, in.data.data, planned_bytes(in));
    return kTfLiteOk;
  }

  bool is_custom() const { return spec_.code == tflite::BuiltinOperator_CUSTOM; }
  bool is_constant(std::size_t index) const { return is_constant_[index] != 0; }

  bool grants() {
    require(is_preparing_, "the arena was asked for memory in Invoke");
    return requests_++ != spec_.failing_request;
  }

  char* block(std::size_t bytes) {
    blocks_.push_back(std::malloc(bytes));
    return static_cast<char*>(std::memset(blocks_.back(), paint_, bytes));
  }

  char* block_of(TfLiteType type, const std::vector<double>& values) {
    const std::size_t bytes = values.size() * to_size(width_of(type));
    char* data = block(bytes);
    fill(data, bytes, type, values);
    return data;
  }

  TfLiteIntArray* list_of(const std::vector<int>& values) {
    auto* list = reinterpret_cast<TfLiteIntArray*>(block(sizeof(int) * (1 + values.size())));
    list->size = static_cast<int>(values.size());
    std::copy(values.begin(), values.end(), list->data);
    return list;
  }

  void give_options() {
    TfLiteNode& node = slot_.node;
    const auto length = static_cast<int>(spec_.array.size());
    if (is_custom()) {
      node.custom_initial_data = block_of(kTfLiteUInt8, spec_.array);
      node.custom_initial_data_size = length;
    } else if (spec_.code == tflite::BuiltinOperator_BUCKETIZE) {
      node.builtin_data = new (block(sizeof(TfLiteBucketizeParams))) TfLiteBucketizeParams{
          length, reinterpret_cast<float*>(block_of(kTfLiteFloat32, spec_.array))};
    } else if (!spec_.fields.empty()) {
      char bytes[32] = {};
      std::size_t size = 0;
      for (const auto& [kind, value] : spec_.fields) {
        const TfLiteType number = kind == FieldKind::real ? kTfLiteFloat32 : kTfLiteInt32;
        const TfLiteType type = kind == FieldKind::flag ? kTfLiteBool : number;
        store(bytes + size, type, value);
        size += to_size(width_of(type));
      }
      node.builtin_data = std::memcpy(block(size), bytes, size);
    }
  }

  // Returns whether the adapter took the node.
  bool prepare(const TFLMRegistration* own) {
    const std::vector<TfLiteEvalTensor> before = tensors_;
    slot_.registration = own;
    const bool taken =
        own->prepare(&context_, &slot_.node) == kTfLiteOk && slot_.registration == own;
    is_preparing_ = false;
    require(temp_tensors_ == 0, "a temporary tensor was not freed");
    require(taken || slot_.registration == &stock_ ||
                (spec_.stock == Stock::absent && !observed.log.empty()),
            "a node was neither handed over nor reported");
    for (std::size_t i = 0; i < tensors_.size(); ++i) {
      const bool may_reshape = taken && !spec_.outputs.empty() && to_size(spec_.outputs[0]) == i;
      require(tensors_[i].data.data == before[i].data.data &&
                  (may_reshape || tensors_[i].dims == before[i].dims),
              "Prepare changed a tensor");
    }
    for (const int index : spec_.outputs) {
      require(!taken || index < 0 || !is_constant(to_size(index)), "a constant is an output");
    }
    return taken;
  }

  void give_memory(std::size_t index) {
    const TensorSpec& given = spec_.tensors[index];
    const std::size_t bytes = planned_bytes(tensors_[index]);
    if (bytes == 0) return;
    char* data = block(to_size(given.misalignment) + bytes) + given.misalignment;
    tensors_[index].data.data = data;
    if (std::count(spec_.inputs.begin(), spec_.inputs.end(), static_cast<int>(index)) == 0) return;
    fill(data, bytes, given.type, given.values);
  }

  // Returns whether the arena holds the tensors and the scratch.
  bool plan_memory() {
    const Disturbance& later = spec_.disturbance;
    TfLiteEvalTensor& moved = *GetEvalTensor(later.tensor);
    const Disturbance::Kind kind =
        is_constant(to_size(later.tensor)) ? Disturbance::none : later.kind;
    const double new_bytes = true_bytes(moved.type, later.new_dims);
    // No node of the adapter gives a tensor a shape that TFLM cannot count.
    if (kind == Disturbance::reshape && new_bytes >= 0 && new_bytes <= kArenaBytes) {
      moved.dims = list_of(later.new_dims);
    }
    double total = 0;
    for (const std::size_t bytes : scratch_bytes_) total += static_cast<double>(bytes);
    for (const TfLiteEvalTensor& each : tensors_) total += static_cast<double>(planned_bytes(each));
    if (total > kArenaBytes) return false;
    for (std::size_t i = 0; i < tensors_.size(); ++i) {
      if (!is_constant(i)) give_memory(i);
    }
    if (kind == Disturbance::no_memory) moved.data.data = nullptr;
    if (kind == Disturbance::overlap && !is_constant(to_size(later.other))) {
      overlap(*GetEvalTensor(later.other), moved, to_size(later.offset));
    }
    return true;
  }

  void overlap(TfLiteEvalTensor& first, TfLiteEvalTensor& second, std::size_t offset) {
    if (first.data.data == nullptr || second.data.data == nullptr) return;
    char* both = block(std::max(planned_bytes(first), offset + planned_bytes(second)));
    first.data.data = std::memcpy(both, first.data.data, planned_bytes(first));
    second.data.data = std::memmove(both + offset, second.data.data, planned_bytes(second));
  }

  std::string bytes_of(const std::vector<int>& indices) {
    std::string bytes;
    for (const int index : indices) {
      if (index < 0 || GetEvalTensor(index)->data.data == nullptr) continue;
      const TfLiteEvalTensor& tensor = *GetEvalTensor(index);
      bytes.append(static_cast<const char*>(tensor.data.data), planned_bytes(tensor));
    }
    return bytes;
  }

  const NodeSpec& spec_;
  const unsigned char paint_;
  TfLiteContext context_ = {};
  tflite::NodeAndRegistration slot_ = {};
  TFLMRegistration stock_ = {};
  std::vector<TfLiteEvalTensor> tensors_;
  std::vector<int> is_constant_;
  std::vector<std::size_t> scratch_bytes_;
  std::vector<void*> blocks_;
  bool is_preparing_ = true;
  int requests_ = 0;
  int temp_tensors_ = 0;
};

}  // namespace

Outcome interpret(const NodeSpec& node, unsigned char paint) {
  observed = {};
  observed.verdict = Interpreter(node, paint).run();
  return observed;
}

}  // namespace pluck::test

void MicroPrintf(const char* format, ...) {
  char line[256];
  std::va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  pluck::test::observed.log += line;
}
