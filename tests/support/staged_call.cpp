// SPDX-License-Identifier: Apache-2.0
#include "tests/support/staged_call.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace pluck::test {
namespace {

constexpr std::size_t kNone = SIZE_MAX;
// Ample room stops short of the worst case where a small board could not hold it.
constexpr Int kMostAmpleBytes = sizeof(void*) > 4 ? 1 << 26 : 1 << 19;

void run_shuffled(void* random, int chunks, Executor::Task task, void* closure) {
  Ints order = static_cast<Random*>(random)->permutation(chunks);
  if (chunks > 0 && order.front() == 0) std::swap(order.front(), order.back());
  for (const Int chunk : order) task(closure, static_cast<int>(chunk));
}

// The shape that a fixed output must have, if that is known.
bool fixed_shape(const QueriedCase& queried, std::size_t output, Ints& shape) {
  const Outcome& expected = queried.test_case.expected;
  if (expected.error.empty()) {
    shape = expected.results[output].shape;
    return true;
  }
  const Int room = queried.test_case.call.outputs[output].room;
  const Shape& bound = queried.shapes[output];
  shape = to_ints(bound);
  return bound.ok() && expected.error != "output_too_small" && !expected.any_refusal &&
         (room == OutputSpec::kEnough || bound.count() <= room) && queried.shapes.size() == 1 &&
         (expected.error == "index_out_of_range" || expected.error == "shape_mismatch");
}

std::size_t in_place_output(const Replay& replay, const QueriedCase& queried) {
  const Call& call = queried.test_case.call;
  if (replay.in_place < 0 || to_size(replay.in_place) >= call.inputs.size()) return kNone;
  const Array& input = call.inputs[to_size(replay.in_place)];
  for (std::size_t i = 0; i < call.outputs.size() && i < queried.kernel.outputs().size(); ++i) {
    Ints shape;
    if ((queried.kernel.outputs()[i].may_alias >> replay.in_place & 1) != 0 &&
        call.outputs[i].given && call.outputs[i].type == input.type &&
        fixed_shape(queried, i, shape) && shape == input.shape) {
      return i;
    }
  }
  return kNone;
}

Int room_for(const QueriedCase& queried, std::size_t output, Room room) {
  const OutputSpec& spec = queried.test_case.call.outputs[output];
  const Outcome& expected = queried.test_case.expected;
  const Int most = kMostAmpleBytes / static_cast<Int>(width_of(spec.type));
  const Int worst = std::min<Int>(queried.shapes[output].count(), most);
  if (!expected.error.empty()) return spec.room == OutputSpec::kEnough ? worst + 1024 : spec.room;
  const Int needed = expected.results[output].count();
  return room == Room::ample ? std::max(needed, worst) + 37 : needed;
}

std::size_t scratch_bytes(const ScratchSize& size, Scratch choice, Random& random) {
  switch (choice) {
    case Scratch::least: return size.least;
    case Scratch::best: return size.best;
    case Scratch::one_byte_short: return size.least - 1;
    case Scratch::between: break;
  }
  return size.least + to_size(random.below(static_cast<Int>(size.best - size.least) + 8));
}

}  // namespace

QueriedCase::QueriedCase(const KernelInfo& kernel_info, const Case& queried)
    : kernel(kernel_info),
      test_case(queried),
      bound(kernel_info, queried.call),
      scratch(kernel_info.scratch(bound.arguments())) {
  for (std::size_t i = 0; i < bound.outputs.size(); ++i) {
    shapes.push_back(kernel.output_shape(bound.arguments(), i));
  }
}

bool applies(const Replay& replay, const QueriedCase& queried) {
  const std::string& error = queried.test_case.expected.error;
  if (replay.scratch == Scratch::one_byte_short) {
    return queried.scratch.least > 0 && (error.empty() || error == "index_out_of_range");
  }
  return replay.in_place == Replay::kNotInPlace || in_place_output(replay, queried) != kNone;
}

StagedCall::StagedCall(QueriedCase& queried, const Replay& replay)
    : queried_(queried),
      replay_(replay),
      random_(hash_of(queried.test_case.name) + hash_of(replay.name) + replay.seed),
      // A stray read of these is a bad index, and the greatest or least value or a NaN.
      filler_(random_.pick<unsigned char>({0x7f, 0x80, 0xa5, 0xff})) {
  if (replay.harness != nullptr) replay.harness->reset();
  const Call& call = queried.test_case.call;
  slots_.reserve(call.inputs.size() + call.outputs.size() + 1);
  for (std::size_t i = 0; i < call.inputs.size(); ++i) {
    const Array& input = call.inputs[i];
    const bool read_only = static_cast<int>(i) != replay.in_place;
    const Slot& slot = add_slot(
        Placement(input.type, input.shape, replay.inputs, random_, read_only ? &input : nullptr),
        read_only);
    slot.placement.store(input, slot.block.data());
    queried.bound.inputs[i] = slot.placement.view(slot.block.data());
  }
  for (std::size_t i = 0; i < call.outputs.size(); ++i) stage_output(i);

  const std::size_t bytes = scratch_bytes(queried.scratch, replay.scratch, random_);
  has_scratch_ = bytes > 0;
  if (has_scratch_) {
    const Slot& slot = add_slot(Placement(Type::u8, {static_cast<Int>(bytes)}), false);
    ctx.set_scratch(slot.block.data(), bytes);
  }
  ctx.set_isa(replay.isa);
  if (replay.split) {
    executor_ = {run_shuffled, &random_, random_.pick({2, 3, 7, kMaxChunks}), 1};
    ctx.set_executor(&executor_);
  }
}

Block StagedCall::allocate(std::size_t bytes, std::size_t width, bool read_only) {
  if (replay_.harness != nullptr) {
    unsigned char* memory = replay_.harness->allocate(bytes, read_only);
    if (memory != nullptr) return Block(memory, bytes, filler_);
  }
  const Int offset = replay_.offset == Replay::kAnyOffset ? random_.between(1, 31) : replay_.offset;
  return Block(bytes, to_size(offset) * width, filler_);
}

StagedCall::Slot& StagedCall::add_slot(Placement placement, bool read_only) {
  Block block = allocate(placement.bytes(), width_of(placement.type), read_only);
  slots_.push_back({std::move(placement), std::move(block), {}});
  return slots_.back();
}

void StagedCall::stage_output(std::size_t output) {
  const OutputSpec& spec = queried_.test_case.call.outputs[output];
  if (!spec.given) return output_slots_.push_back(kNone);
  Ints shape;
  const bool fixed = replay_.room == Room::fixed && fixed_shape(queried_, output, shape);
  if (in_place_output(replay_, queried_) == output) {
    output_slots_.push_back(to_size(replay_.in_place));
  } else {
    output_slots_.push_back(slots_.size());
    add_slot(fixed ? Placement(spec.type, shape, replay_.outputs, random_)
                   : Placement(spec.type, {room_for(queried_, output, replay_.room)}),
             false);
  }
  const Slot& slot = slots_[output_slots_.back()];
  queried_.bound.outputs[output] = fixed || !slot.placement.dense
                                       ? slot.placement.view(slot.block.data())
                                       : slot.placement.room(slot.block.data());
}

// Also copies what the kernel was entitled to write into the slot's `before`.
std::string StagedCall::take_result(std::size_t output, Array& result) {
  const Tensor& tensor = queried_.bound.outputs[output];
  Slot& slot = slots_[output_slots_[output]];
  if (!tensor.is_room()) {
    if (to_ints(tensor.shape()) != slot.placement.shape) return "a fixed output changed its shape";
    result = slot.placement.load(slot.block.data());
    slot.placement.store(result, slot.before.data());
    return "";
  }
  if (!tensor.ok() || !tensor.is_dense() || tensor.capacity() != slot.placement.length ||
      tensor.count() > tensor.capacity() || tensor.data() != slot.block.data()) {
    return "room did not become a dense tensor of the same capacity";
  }
  const Placement filled(slot.placement.type, to_ints(tensor.shape()));
  for (std::size_t axis = 0; filled.length > 0 && axis < filled.shape.size(); ++axis) {
    if (filled.shape[axis] > 1 && tensor.stride(static_cast<int>(axis)) != filled.strides[axis]) {
      return "room has a wrong stride";
    }
  }
  result = filled.load(slot.block.data());
  // Room up to the shape query's bound is the kernel's to use.
  const Int usable = std::min<Int>(queried_.shapes[output].count(), slot.placement.length);
  const std::size_t bytes = to_size(std::max(usable, filled.length)) * width_of(filled.type);
  if (bytes > 0) std::memcpy(slot.before.data(), slot.block.data(), bytes);
  return "";
}

std::string StagedCall::check_memory() const {
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Slot& slot = slots_[i];
    const bool intact = slot.block.guards_intact();
    if (intact && (slot.before.empty() ||
                   std::memcmp(slot.before.data(), slot.block.data(), slot.block.size()) == 0)) {
      continue;
    }
    std::string owner = "scratch";
    if (i < queried_.bound.inputs.size()) owner = "input " + to_text(static_cast<Int>(i));
    for (std::size_t output = 0; output < output_slots_.size(); ++output) {
      if (output_slots_[output] == i) owner = "output " + to_text(static_cast<Int>(output));
    }
    return intact ? "a stray write changed " + owner : "guard bytes changed around " + owner;
  }
  return "";
}

std::string StagedCall::run(const Outcome& expected) {
  const Call& call = queried_.test_case.call;
  const std::vector<Tensor>& outputs = queried_.bound.outputs;
  std::vector<Shape> shapes_before;
  for (const Tensor& output : outputs) shapes_before.push_back(output.shape());
  for (Slot& slot : slots_) {
    slot.before.assign(slot.block.data(), slot.block.data() + slot.block.size());
  }
  const std::size_t scratch_before = ctx.scratch().available();

  Harness direct;
  Harness& harness = replay_.harness != nullptr ? *replay_.harness : direct;
  const Error error = harness.run(queried_.kernel, ctx, queried_.bound.arguments());

  if (error != ctx.error()) return "the returned error is not the context's";
  if (ctx.scratch().available() != scratch_before) return "the scratch arena was not restored";
  if (error != Error::ok && call.kernel != ctx.failure().kernel) {
    return std::string("the failure names kernel '") + ctx.failure().kernel + "'";
  }
  Outcome actual{error == Error::ok ? "" : error_name(error), std::vector<Array>(outputs.size())};
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (!call.outputs[i].given) continue;
    if (error != Error::ok) {
      if (outputs[i].shape() != shapes_before[i]) return "a refused call changed a shape";
    } else if (expected.error.empty()) {
      const std::string problem = take_result(i, actual.results[i]);
      if (!problem.empty()) return problem;
    }
  }
  std::string difference = first_difference(call, expected, actual);
  if (!difference.empty() && error != Error::ok) {
    char text[160];
    format_failure(ctx.failure(), text, sizeof text);
    difference += std::string(" (") + text + ")";
  }
  if (!difference.empty()) return difference;

  if (has_scratch_ && error != Error::scratch_too_small) slots_.back().before.clear();
  return check_memory();
}

}  // namespace pluck::test
