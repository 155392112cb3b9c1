// SPDX-License-Identifier: Apache-2.0
#include "runtime/call.h"

namespace pluck::detail {
namespace {

// It has no bytes, so nothing overlaps it.
constexpr TensorView kNoInput;

// Whether the sizes are equal. Unlike `==`, it spends nothing on what a failed shape carries.
PLUCK_FAST_INLINE bool are_equal(const Shape& a, const Shape& b) {
  if (&a == &b) return true;
  if (a.rank() != b.rank()) return false;
  const std::ptrdiff_t* other = b.begin();
  for (const std::ptrdiff_t* size = a.begin(); size != a.end();) {
    if (*size++ != *other++) return false;
    // Or GCC spends more on counting the turns than on running them.
    keep_in_register(size);
  }
  return true;
}

// Whether writing a result of `shape` to `out` puts each element exactly over that of `input`.
bool is_in_place(const TensorView& input, const TensorView& out, const Shape& shape) {
  if (input.data() != out.data() || width_of(input) != width_of(out) ||
      input.is_dense() != out.is_dense() || !are_equal(input.shape(), shape)) {
    return false;
  }
  if (PLUCK_LIKELY(input.is_dense())) return true;
  for (int axis = shape.rank(); axis-- > 0;) {
    if (Access::strides(input)[axis] != Access::strides(out)[axis]) return false;
  }
  return true;
}

// Works out why `out` cannot take a result of `shape`.
PLUCK_COLD bool explain_misfit(Call& call, const Tensor& out, const Shape& shape, Name name) {
  if (!call.valid_shape(shape, name)) return false;
  if (out.is_room()) return call.fail(Error::output_too_small, name, shape.count(), out.capacity());
  return call.same_shape(out.shape(), shape, name) && call.fail(Error::overlap, name);
}

}  // namespace

void Call::profile(ProfileEvent event) const {
  if (live_dtypes_ != 0) Access::profile_hook(ctx_)(Access::profile_user(ctx_), kernel_, event);
}

bool Call::explain(const TensorView& view, Role role, Name name) {
  const auto dtype = static_cast<std::ptrdiff_t>(view.dtype());
  if (!view.ok()) return fail_shape(view.shape(), name);
  // Only C can zero a view.
  if (width_of(view) == 0) return fail({Error::invalid_tensor, Cause::unassigned}, name);
  if ((suitable_dtypes(role) & bit_of(view.dtype())) == 0) {
    return fail(Error::invalid_dtype, name, dtype);
  }
  if (is_query_) return true;
  if (Access::usable(view) == 0) return fail({Error::invalid_tensor, Cause::no_data}, name);
  return fail(Error::dtype_not_built, name, dtype);
}

bool Call::check_index_dtype(const Tensor& out, std::ptrdiff_t largest, Name name) {
  if (!output_dtype(out, kIndices, name)) return false;
  const auto width = static_cast<std::size_t>(width_of(out));
  constexpr bool kHasNarrow = kHasWidth<1, kBuiltIndices> || kHasWidth<2, kBuiltIndices> ||
                              (kWideRegisters && kHasWidth<4, kBuiltIndices>);
  if (!kHasNarrow || width >= sizeof largest) return true;
  const std::size_t value_bits = 8 * width - (static_cast<std::size_t>(out.dtype()) & 1U);
  return largest >> value_bits <= 0 ||
         fail(Error::invalid_dtype, name, static_cast<std::ptrdiff_t>(out.dtype()), largest);
}

bool Call::dtype_holds(const Tensor& out, std::int64_t value, Name name) {
  const bool is_signed = is_signed_integer(out.dtype());
  bool holds = is_signed || value >= 0;
  if (holds && width_of(out) < 8) {
    const std::uint32_t largest = UINT32_MAX >> (32 - 8 * width_of(out) + (is_signed ? 1 : 0));
    holds = static_cast<std::uint64_t>(value ^ (value >> 63)) <= largest;
  }
  return holds ||
         fail_wide(Error::invalid_dtype, name, static_cast<std::int64_t>(out.dtype()), value);
}

bool Call::same_shape(const Shape& found, const Shape& expected, Name name) {
  if (!same_rank(found.rank(), expected.rank(), name)) return false;
  for (int axis = 0; axis < found.rank(); ++axis) {
    if (!same_size(found[axis], expected[axis], name, axis)) return false;
  }
  return true;
}

// The output's own claim covers such an input's bytes from here on.
void Call::forget_inputs_in_place(const Tensor& out, const Shape& shape, InputSet may_alias) {
  const TensorView** input = inputs_;
  for (; may_alias != 0 && input != inputs_end_; may_alias >>= 1, ++input) {
    if ((may_alias & 1U) != 0 && is_in_place(**input, out, shape)) *input = &kNoInput;
  }
}

// Takes the footprint at `claims_end_` unless it collides with another of the call.
bool Call::claim_exactly(Name name) {
  const Footprint& claimed = *claims_end_;
  // One copy serves both loops.
  const auto collides = [&](const Footprint& other) { return collide(claimed, other); };
  for (const TensorView* const* input = inputs_; input != inputs_end_; ++input) {
    if (collides(footprint_of(**input))) return fail(Error::overlap, name);
  }
  for (const Footprint* other = claims_; other != &claimed; ++other) {
    if (collides(*other)) return fail(Error::overlap, name);
  }
  ++claims_end_;
  return true;
}

// Nearly always the spans are apart, which loops without calls can show.
PLUCK_FAST_INLINE bool Call::claim(const TensorView* out, std::uintptr_t begin, std::uintptr_t end,
                                   Name name) {
  Footprint* const claimed = claims_end_;
  *claimed = {out, begin, end};
  if (kPreferSize) return claim_exactly(name);
  const auto is_near = [&](const Footprint& other) {
    return PLUCK_UNLIKELY(other.view == out || spans_meet({out, begin, end}, other));
  };
  for (const TensorView* const* input = inputs_; input != inputs_end_; ++input) {
    if (is_near(footprint_of(**input))) return claim_exactly(name);
  }
  for (const Footprint* other = claims_; other != claimed; ++other) {
    if (is_near(*other)) return claim_exactly(name);
  }
  claims_end_ = claimed + 1;
  return true;
}

bool Call::place(const Tensor& out, const Shape& shape, Name name) {
  if (PLUCK_UNLIKELY(!shape.ok())) return explain_misfit(*this, out, shape, name);
  std::uintptr_t end = 0;
  if (out.is_room()) {
    if (PLUCK_UNLIKELY(shape.count() > out.capacity())) {
      return explain_misfit(*this, out, shape, name);
    }
    const auto bytes = static_cast<std::size_t>(shape.count() * width_of(out));
    if (PLUCK_LIKELY(bytes != 0)) end = Access::span_begin(out) + bytes;
  } else {
    if (PLUCK_UNLIKELY(!are_equal(shape, out.shape()) || Access::self_overlapping(out))) {
      return explain_misfit(*this, out, shape, name);
    }
    end = Access::span_end(out);
  }
  return claim(&out, Access::span_begin(out), end, name);
}

bool Call::try_place(const Tensor& out, const Shape& worst) {
  if (!out.is_room() || !worst.ok() || worst.count() > out.capacity()) return false;
  if (place(out, worst, "")) return true;
  ctx_.clear();
  return false;
}

bool Call::scratch(const ScratchSize& size, ScratchArena& granted) {
  ScratchArena& arena = ctx_.scratch();
  const std::size_t available = arena.available();
  if (available < size.least) {
    const auto wide = [](std::size_t bytes) {
      return static_cast<std::int64_t>(lesser<std::uint64_t>(bytes, INT64_MAX));
    };
    return fail_wide(Error::scratch_too_small, "scratch", wide(size.least), wide(available));
  }
  const std::size_t bytes = available >= size.best ? size.best : size.least;
  if (bytes == 0) {
    granted = ScratchArena();
    return true;
  }
  void* const memory = arena.allocate(bytes, 1);
  granted = ScratchArena(memory, bytes);
  const std::uintptr_t begin = address_of(memory);
  return claim(nullptr, begin, begin + bytes, "scratch");
}

void Call::record(Fault fault, Name name, std::ptrdiff_t value, std::ptrdiff_t limit) {
  Failure& failure = Access::failure(ctx_);
  if (failure.code != Error::ok) return;
  failure.code = fault.code();
  failure.value_is_unsigned = false;
  failure.kernel = kernel_;
  failure.argument = name.text();
  failure.value = value;
  failure.limit = limit;
  failure.position = -1;
  failure.cause = fault.cause();
  failure.axis = static_cast<std::int16_t>(fault.axis());
  failure.real = 0;
}

void Call::record_real(Cause cause, Name name, std::uint32_t bits) {
  if (!ctx_.ok()) return;
  record({Error::invalid_argument, cause}, name, 0, 0);
  Access::failure(ctx_).real = bit_cast<float>(bits);
}

bool Call::fail_shape(const Shape& shape, Name name) {
  return fail(fault_of(shape), name, shape[0], shape[1]);
}

bool Call::fail_wide(Error code, Name name, std::int64_t value, std::int64_t limit) {
  if (!ctx_.ok()) return false;
  record(code, name, 0, 0);
  Access::failure(ctx_).value = value;
  Access::failure(ctx_).limit = limit;
  return false;
}

}  // namespace pluck::detail
