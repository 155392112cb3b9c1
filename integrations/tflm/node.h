// SPDX-License-Identifier: Apache-2.0
// A node of a model, in pluck's types. Only the bridge (bridge.h) knows those of TFLM.
//
// An op is one function, `bool serve(Node&)`. While the node is being prepared, it says whether
// pluck can serve it, and trusts nothing in the model. In `Invoke` it runs the kernels, and says
// whether they succeeded. By then another node may have reshaped a tensor, and the model's own
// memory plan may have misaligned it or overlapped it with another. Kernels check for both; an op
// that writes through pointers must do so itself.
#pragma once

#include <pluck/pluck.h>
#include <pluck/tflm_ops.h>

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>

namespace pluck::detail::tflm {

using pluck::tflm::Op;

inline constexpr int kTableSize = 256;
/// The `most_inputs` of an op that takes a list of tensors.
inline constexpr std::int16_t kAnyCount = INT16_MAX;

enum class FusedActivation : std::uint8_t { linear, relu, relu_n1_to_1, relu6, other };

/// The options of all ops. Each op has a few, and the rest are zero.
struct Options {
  FusedActivation activation;
  bool same_padding, align_corners, half_pixel, exclusive, reverse, symmetric, approximate;
  int axis, batch_dims, block_size;
  int window[2], stride[2];
  int begin_mask, end_mask, shrink_mask;
  float alpha, beta;
  /// The boundaries of BUCKETIZE, or the bytes of a custom op's options.
  const void* array;
  std::size_t array_length;
};

/// Arena memory that a node has only while it runs.
struct Scratch {
  int index;
  std::size_t bytes;
};

/// The elements of a tensor, without the cost of a view.
struct Memory {
  unsigned char* data;
  std::ptrdiff_t bytes;
  std::ptrdiff_t width;
};

inline bool are_apart(const Memory& a, const Memory& b) {
  const auto start = [](const Memory& each) { return reinterpret_cast<std::uintptr_t>(each.data); };
  return start(a) + static_cast<std::uintptr_t>(a.bytes) <= start(b) ||
         start(b) + static_cast<std::uintptr_t>(b.bytes) <= start(a);
}

/// Whether TFLM was built with CMSIS-NN's kernels.
bool stock_has_cmsis_nn();

/// Whether the build has a dtype, which shape queries do not check.
bool is_data_dtype(Dtype dtype);
bool is_index_dtype(Dtype dtype);

class Node {
 public:
  struct Handles;

  Node(const Handles& handles, bool preparing) : handles_(handles), preparing_(preparing) {}

  bool preparing() const { return preparing_; }
  int input_count() const;
  int output_count() const;

  /// Carries an error if the tensor is absent or malformed. While preparing, only a constant has
  /// data.
  TensorView input(int number) const;
  /// Cheaper than `input(number).dtype()`.
  Dtype input_dtype(int number) const;
  /// The dtype and shape that the model gives an output.
  TensorView declared(int number = 0) const;
  /// Only in `Invoke`.
  Tensor output(int number = 0) const;
  /// Only in `Invoke`, of tensors that passed `prepare`.
  Memory input_memory(int number) const;
  Memory output_memory(int number) const;

  /// Only while preparing. With a scale for each channel, the scale is NaN.
  Quantization input_quantization(int number) const;
  Quantization output_quantization() const;

  /// Whether the firmware has a kernel of its own for the op.
  bool has_stock_kernel() const;
  /// Fills `table` with that kernel's result for each i8, from the least.
  bool tabulate_stock_kernel(std::int8_t* table) const;

  /// Takes the node's one piece of lasting memory from the arena. Null if the arena is full.
  template <class State>
  State* allocate() {
    void* memory = allocate_bytes(sizeof(State));
    return memory != nullptr ? new (memory) State : nullptr;
  }
  template <class State>
  bool keep(const State& value) {
    auto* kept = allocate<State>();
    if (kept != nullptr) *kept = value;
    return kept != nullptr;
  }
  template <class State>
  const State& state() const {
    return *static_cast<const State*>(state_bytes());
  }

  std::optional<Scratch> request(std::size_t bytes) const;
  /// Gives `ctx` the memory that was requested.
  void lend(const Scratch& scratch);

  /// Whether output `number` is declared with this shape and dtype.
  bool declares(int number, const Shape& shape, Dtype dtype) const;
  /// Likewise, for the only output.
  bool has_output(const Shape& shape, Dtype dtype) const {
    return output_count() == 1 && declares(0, shape, dtype);
  }
  /// Likewise, for an output of data, whose dtype the build must have.
  bool gives(const Shape& shape, Dtype dtype) const {
    return is_data_dtype(dtype) && has_output(shape, dtype);
  }
  /// Likewise, but this replaces another declared shape, for the ops whose TFLM kernels do that.
  bool gives_reshaped(const Shape& shape, Dtype dtype);
  /// Whether an input has the scale and zero point of the output, or needs none.
  bool shares_quantization(int number) const;
  /// Whether the stock kernel should keep a node on which it is faster.
  bool prefers_faster_stock() const;

  KernelContext ctx;
  Options options = {};

 private:
  void* allocate_bytes(std::size_t bytes);
  const void* state_bytes() const;

  const Handles& handles_;
  bool preparing_;
};

inline bool succeeded(Error error) { return error == Error::ok; }

/// TFLite's 8- and 16-bit integers stand for real numbers.
inline bool is_quantized(Dtype dtype) { return dtype >= Dtype::i8 && dtype <= Dtype::u16; }

/// The entries of a 0-d or 1-d tensor of i32 or i64. It is not `ok()` unless they are known by now,
/// and each fits an `int`.
IntList list_of(const TensorView& view);

inline int entry(const IntList& list, int position) { return static_cast<int>(list[position]); }

/// Likewise, the only element, at any rank.
std::optional<int> integer_of(const TensorView& view);

/// Likewise, as sizes.
Shape shape_of(const TensorView& view);

/// `axis` in [0, rank), or -1 if there is no such axis.
inline int resolve_axis(int axis, int rank) {
  return axis < -rank || axis >= rank ? -1 : axis + (axis < 0 ? rank : 0);
}

/// A 0-d zero.
TensorView zero_of(Dtype dtype);

/// The bounds that the fused activation puts on a quantized output, or nothing if they cannot be
/// found. A bound that would change no value is left out.
std::optional<FusedClampOptions> quantized_bounds(const Node& node);

/// Clamps the output, which is not quantized, as its fused activation asks.
bool activate(Node& node);

/// For an op that writes through pointers, in `Invoke`: whether each output has aligned memory that
/// no other tensor of the node shares. If not, it leaves the failure in the node's context.
bool check_output_memory(Node& node, const char* op_name);

}  // namespace pluck::detail::tflm

namespace pluck::tflm {

using namespace detail::tflm;  // NOLINT(google-build-using-namespace)

struct Op {
  /// Its number in the model's schema.
  std::int16_t code;
  std::int16_t most_inputs;
  bool (*serve)(Node& node);
  /// The elements from which a node is faster than on the stock kernel. Null if any is served.
  std::int32_t (*least_elements)(const Node& node) = nullptr;
};

}  // namespace pluck::tflm
