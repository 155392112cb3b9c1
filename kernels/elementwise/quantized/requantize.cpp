// SPDX-License-Identifier: Apache-2.0
#include <pluck/quantized_arithmetic.h>

#include "kernels/common/checks/quantization_checks.h"
#include "kernels/common/quantized/prepared.h"
#include "kernels/common/tuning.h"
#include "kernels/elementwise/activations/loops/byte_lookup.h"
#include "kernels/elementwise/quantized/loops/scaler.h"

namespace pluck::detail {
namespace {

struct RequantizeParameters {
  // The loops read and write u8 as i8 with its top bit flipped. Each is -128 for u8, or else 0.
  int8_t data_flip;
  int8_t out_flip;
  int32_t data_zero_point;
  Requantizer out;
};

}  // namespace
}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/elementwise/quantized/loops/requantize.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

constexpr Role kRequantizable =
    make_role(PLUCK_BUILD_I8 | PLUCK_BUILD_U8 | PLUCK_BUILD_I16, kBuiltData);

// What is prepared. From bytes to bytes, the last words are a table of all results.
struct Requantization {
  uint32_t out_dtype;
  // As for i8, where the dtype is u8.
  int32_t data_zero_point;
  int32_t out_zero_point;
  Multiplier multiplier;
};

constexpr std::size_t kTableWords = 256 / sizeof(Word);
constexpr std::size_t kFirstTableWord = sizeof(PreparedRequantize) / sizeof(Word) - kTableWords;
static_assert(sizeof(Requantization) < kFirstTableWord * sizeof(Word));

int8_t flip_of(Dtype dtype) { return dtype == Dtype::u8 ? INT8_MIN : 0; }

PLUCK_FAST_INLINE bool check_scales(Call& call, Dtype dtype, Quantization data, Quantization out) {
  return check_tflm_quantization(call, data, dtype, "data_scale", "data_zero_point") &&
         check_scale(call, out.scale, "out_scale");
}

PLUCK_FAST_INLINE bool check_out_zero_point(Call& call, Dtype dtype, Quantization out) {
  return check_tflm_quantization(call, out, dtype, "out_scale", "out_zero_point");
}

PLUCK_FAST_INLINE Requantization derive(Dtype from, Dtype to, Quantization data, Quantization out) {
  return {static_cast<uint32_t>(to), data.zero_point + flip_of(from), out.zero_point + flip_of(to),
          limited(ratio_multiplier(data.scale, out.scale), to == Dtype::i16 ? 16 : 8)};
}

// The loop of one call, and its parameters.
class RequantizeJob {
 public:
  PLUCK_FAST_INLINE RequantizeJob(Isa isa, Dtype from, Dtype to, const Requantization& given)
      : parameters_{flip_of(from), flip_of(to), given.data_zero_point,
                    requantizer_of(given.multiplier, given.out_zero_point)} {
    const bool keeps_values = given.multiplier.fraction == 1 << 30 && given.multiplier.shift == 1 &&
                              given.data_zero_point == given.out_zero_point;
    has_table_ = from != Dtype::i16 && to != Dtype::i16 && !keeps_values;
    loop_ = PLUCK_FOR_ISA(isa, requantize_loop)(from, to, keeps_values);
  }

  // Whether looking results up beats working them out.
  bool has_table() const { return has_table_; }

  void fill_table(Word* table) const {
    // The data's bytes, from its least value to its greatest.
    const Word flip = parameters_.data_flip == 0 ? kTopBits<Byte> : 0;
    for (Word i = 0; i < kTableWords; ++i) table[i] = (0x03020100U + i * 0x04040404U) ^ flip;
    loop_(one_row(256, address_of(table), 1, address_of(table), 1), &parameters_);
  }

  // `table` is null, or what `fill_table` gives.
  PLUCK_FAST_INLINE void run(const KernelContext& ctx, const TensorView& data, const Word* table,
                             const Tensor& out) const {
    const LookupTable lookup = {reinterpret_cast<const Byte*>(table)};
    const bool looks_up = !kPreferSize && table != nullptr;
    map(ctx, out, data, looks_up ? byte_lookup_loop(ctx.isa(), data.dtype()) : loop_,
        looks_up ? static_cast<const void*>(&lookup) : &parameters_);
  }

  // For dense tensors, since the stack has no room for both a table and `map_strided`.
  PLUCK_NOINLINE void run_by_table(Isa isa, const TensorView& data, const Tensor& out) const {
    Word table[kTableWords];
    fill_table(table);
    const LookupTable lookup = {reinterpret_cast<const Byte*>(table)};
    byte_lookup_loop(isa, data.dtype())(
        one_row(data.count(), address_of(out.data()), 1, address_of(data.data()), 1), &lookup);
  }

 private:
  RequantizeParameters parameters_;
  MapLoop loop_;
  bool has_table_;
};

}  // namespace
}  // namespace detail

using namespace detail;

Error requantize_out(KernelContext& ctx, const TensorView& data, Quantization data_quantization,
                     Quantization out_quantization, Output out) {
  Call call(ctx, "requantize");
  const Dtype from = data.dtype();
  const Dtype to = out->dtype();
  if (call.input(data, kRequantizable, "data") &&
      check_scales(call, from, data_quantization, out_quantization) &&
      call.output(*out, data.shape(), kRequantizable, "out", kFirstInput) &&
      check_out_zero_point(call, to, out_quantization)) {
    set_shape(*out, data.shape());
    const RequantizeJob job(ctx.isa(), from, to,
                            derive(from, to, data_quantization, out_quantization));
    if (!kPreferSize && data.count() >= tuning::kLeastRequantizedByTable && job.has_table() &&
        data.is_dense() && out->is_dense() && ctx.executor() == nullptr) {
      job.run_by_table(ctx.isa(), data, *out);
    } else {
      job.run(ctx, data, nullptr, *out);
    }
  }
  return call.finish();
}

Shape requantize_shape(const TensorView& data, Quantization data_quantization,
                       Quantization out_quantization) {
  Query query;
  if (query.call().input(data, kRequantizable, "data")) {
    check_scales(query.call(), data.dtype(), data_quantization, out_quantization);
  }
  return query.answer(data.shape());
}

ScratchSize requantize_scratch(const TensorView& data, Quantization data_quantization,
                               Quantization out_quantization) {
  return no_scratch(requantize_shape(data, data_quantization, out_quantization));
}

Error requantize_prepare(KernelContext& ctx, Dtype data_dtype, Dtype out_dtype,
                         Quantization data_quantization, Quantization out_quantization,
                         PreparedRequantize& prepared) {
  Call call(ctx, "requantize");
  if (check_dtype(call, data_dtype, kRequantizable, "data_dtype") &&
      check_dtype(call, out_dtype, kRequantizable, "out_dtype") &&
      check_scales(call, data_dtype, data_quantization, out_quantization) &&
      check_out_zero_point(call, out_dtype, out_quantization)) {
    const Requantization contents =
        derive(data_dtype, out_dtype, data_quantization, out_quantization);
    store_prepared(prepared, PreparedKind::requantize, data_dtype, contents);
    const RequantizeJob job(ctx.isa(), data_dtype, out_dtype, contents);
    if (job.has_table()) job.fill_table(prepared.words + kFirstTableWord);
  }
  return call.finish();
}

Error requantize_run(KernelContext& ctx, const TensorView& data, const PreparedRequantize& prepared,
                     Output out) {
  Call call(ctx, "requantize");
  const auto contents = contents_of<Requantization>(prepared);
  if (call.input(data, kRequantizable, "data") &&
      check_prepared(call, prepared, PreparedKind::requantize, data.dtype()) &&
      call.output(*out, data.shape(), kRequantizable, "out", kFirstInput) &&
      (contents.out_dtype == static_cast<uint32_t>(out->dtype()) ||
       call.fail(Error::invalid_argument, "prepared"))) {
    set_shape(*out, data.shape());
    const RequantizeJob job(ctx.isa(), data.dtype(), out->dtype(), contents);
    job.run(ctx, data, job.has_table() ? prepared.words + kFirstTableWord : nullptr, *out);
  }
  return call.finish();
}

}  // namespace pluck
