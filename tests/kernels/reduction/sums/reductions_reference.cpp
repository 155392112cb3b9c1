// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cfloat>
#include <cmath>

#include "tests/reference/quantized.h"
#include "tests/reference/tflm_fixed_point.h"

namespace pluck::test {
namespace {

// The elements of `data` that each result is made of.
class Groups {
 public:
  Groups(Evaluation& e, const Array& data) : sizes_(data.shape) {
    std::vector<bool> reduced(at_least_1d(sizes_).size(), !e.has("axes"));
    for (const Int given : e.has("axes") ? e.list("axes") : Ints{}) {
      const std::size_t axis = to_size(resolve_axis(given, data.rank()));
      require(!reduced[axis], kInvalidAxis);
      reduced[axis] = true;
    }
    const bool keepdims = e.flag("keepdims");
    for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
      kept_.push_back(reduced[axis] ? 1 : sizes_[axis]);
      folded_.push_back(reduced[axis] ? sizes_[axis] : 1);
      if (keepdims || !reduced[axis]) shape.push_back(kept_.back());
    }
    terms = element_count(folded_);
  }

  void require_terms() const { require(terms != 0, kInvalidArgument); }

  // The index in `data` of a result's term, both counted in row-major order.
  Int index(Int result, Int term) const {
    Int index = 0, stride = 1;
    for (std::size_t axis = sizes_.size(); axis-- > 0; stride *= sizes_[axis]) {
      index += (result % kept_[axis] + term % folded_[axis]) * stride;
      result /= kept_[axis];
      term /= folded_[axis];
    }
    return index;
  }

  Ints shape;
  Int terms;

 private:
  Ints sizes_, kept_, folded_;
};

// Where the order of the terms decides whether a step overflows, there is no one result.
void give_up_unless(bool is_decided) {
  if (!is_decided) throw TooCostly();
}

// Expects `value` within `error`, and then rounded to the dtype of `out`.
void expect_near(Array& out, Int index, double value, double error) {
  out.set_computed(index, from_real(out.type, value));
  if (!std::isfinite(value)) return;
  const auto overflows = [&](double x) {
    return std::isinf(to_real(out.type, from_real(out.type, x)));
  };
  give_up_unless(overflows(value - error) == overflows(value + error));
  // A subnormal may be flushed.
  const double least = out.type == Type::f16 ? 0x1p-24 : double{FLT_MIN};
  out.tolerance = std::max(out.tolerance, error + least);
  out.relative_tolerance = out.type == Type::f32   ? 0x1p-24
                           : out.type == Type::f16 ? 0x1p-10
                                                   : 0x1p-7;
}

void add_floats(Evaluation& e, const Array& data, const Groups& groups, Int divisor) {
  Array& out = e.values(0, data.type, groups.shape);
  for (Int i = 0; i < out.count(); ++i) {
    double sum = 0, magnitudes = 0;
    for (Int term = 0; term < groups.terms; ++term) {
      const double value = data.real(groups.index(i, term));
      sum += value;
      if (std::isfinite(value)) magnitudes += std::fabs(value);
    }
    give_up_unless(magnitudes < double{FLT_MAX} / 2);
    const double error = 2e-6 * magnitudes + static_cast<double>(groups.terms) * double{FLT_MIN};
    expect_near(out, i, sum / static_cast<double>(divisor), error / static_cast<double>(divisor));
  }
}

void multiply_floats(Evaluation& e, const Array& data, const Groups& groups) {
  Array& out = e.values(0, data.type, groups.shape);
  for (Int i = 0; i < out.count(); ++i) {
    double product = 1, greatest = 1, least = 1;
    for (Int term = 0; term < groups.terms; ++term) {
      const double value = data.real(groups.index(i, term));
      product *= value;
      if (std::isnormal(value)) (std::fabs(value) > 1 ? greatest : least) *= std::fabs(value);
    }
    give_up_unless(greatest < double{FLT_MAX} / 2 && least > 2 * double{FLT_MIN});
    expect_near(out, i, product, 1e-7 * static_cast<double>(groups.terms) * std::fabs(product));
  }
}

void add_or_multiply(Evaluation& e, bool adds) {
  const Array& data = e.input(0);
  require(data.type != Type::f64, kInvalidDtype);
  const Groups groups(e, data);
  if (is_float(data.type)) {
    return adds ? add_floats(e, data, groups, 1) : multiply_floats(e, data, groups);
  }
  Array& out = e.indices(0, groups.shape, 0);
  for (Int i = 0; i < out.count(); ++i) {
    Bits result = adds ? 0 : 1;
    for (Int term = 0; term < groups.terms; ++term) {
      const Int at = groups.index(i, term);
      const Bits value =
          data.type == Type::u64 ? data.get(at) : static_cast<Bits>(data.integer(at));
      result = adds ? result + value : result * value;
    }
    out.set(i, result);
  }
}

void evaluate_sum(Evaluation& e) { add_or_multiply(e, true); }
void evaluate_prod(Evaluation& e) { add_or_multiply(e, false); }

void evaluate_mean(Evaluation& e) {
  const Array& data = e.input(0);
  require(is_short_float(data.type), kInvalidDtype);
  const Groups groups(e, data);
  groups.require_terms();
  add_floats(e, data, groups, groups.terms);
}

void find_extremes(Evaluation& e, int direction) {
  const Array& data = e.input(0);
  const Groups groups(e, data);
  groups.require_terms();
  Array& out = e.values(0, data.type, groups.shape);
  for (Int i = 0; i < out.count(); ++i) {
    Bits best = data.get(groups.index(i, 0));
    for (Int term = 1; term < groups.terms && !is_nan(data.type, best); ++term) {
      const Bits value = data.get(groups.index(i, term));
      if (is_nan(data.type, value) || compare(data.type, value, best) * direction > 0) best = value;
    }
    out.set(i, best);
  }
}

void evaluate_amax(Evaluation& e) { find_extremes(e, 1); }
void evaluate_amin(Evaluation& e) { find_extremes(e, -1); }

void count_masks(Evaluation& e, bool needs_all) {
  const Array& data = e.mask_input(0);
  const Groups groups(e, data);
  require(is_mask(e.output_type(0)), kInvalidDtype);
  Array& out = e.values(0, e.output_type(0), groups.shape);
  for (Int i = 0; i < out.count(); ++i) {
    Int set = 0;
    for (Int term = 0; term < groups.terms; ++term) set += data.get(groups.index(i, term)) != 0;
    out.set(i, needs_all ? set == groups.terms : set > 0);
  }
}

void evaluate_any(Evaluation& e) { count_masks(e, false); }
void evaluate_all(Evaluation& e) { count_masks(e, true); }

void add_quantized_terms(Evaluation& e, bool is_mean) {
  const Array& data = e.input(0);
  require(data.type == Type::i8, kInvalidDtype);
  const Groups groups(e, data);
  groups.require_terms();
  Array& out = e.values(0, Type::i8, groups.shape);
  const Quantized from(e, data, "data_"), to(e, out, "out_");
  TflmMultiplier multiplier = tflm_multiplier(double{from.scale} / double{to.scale});
  if (is_mean) {
    const int bits = std::min(std::ilogb(static_cast<double>(groups.terms)), 31 + multiplier.shift);
    multiplier = {(multiplier.fraction << bits) / groups.terms, multiplier.shift - bits};
  }
  for (Int i = 0; i < out.count(); ++i) {
    Int sum = 0;
    for (Int term = 0; term < groups.terms; ++term) {
      sum += data.integer(groups.index(i, term)) - from.zero_point;
    }
    const auto scaled = tflm_rescale(sum, multiplier);
    if (!scaled || !holds(Type::i32, *scaled + to.zero_point)) out.tolerance = 255;
    out.set_integer(i, std::clamp<Int>(scaled.value_or(0) + to.zero_point, -128, 127));
  }
}

void evaluate_mean_quantized(Evaluation& e) { add_quantized_terms(e, true); }
void evaluate_sum_quantized(Evaluation& e) { add_quantized_terms(e, false); }

// Chooses the axes, and returns the terms of each result.
Int choose_axes(Generator& g, const Ints& shape) {
  g.flags({"keepdims"});
  if (g.random.one_in(6)) return element_count(shape);
  const Ints sizes = at_least_1d(shape);
  const auto rank = static_cast<Int>(sizes.size());
  Ints axes =
      slice(g.random.permutation(rank), 0, g.random.one_in(2) ? 1 : g.random.between(0, rank));
  Int terms = 1;
  for (Int& axis : axes) {
    terms *= sizes[to_size(axis)];
    axis = g.either_end(axis, rank);
  }
  g.call.set("axes", to_text(axes));
  return terms;
}

// Floats too small for a sum of them to overflow, but with any infinities and NaNs.
Array addends(Generator& g, Type type) {
  const Ints shape = g.shape();
  const double most = (type == Type::f16 ? 6e4 : 1e37) / static_cast<double>(choose_axes(g, shape));
  Array data = g.data(type, shape);
  for (Int i = is_float(type) ? data.count() : 0; i-- > 0;) {
    const double value = data.real(i);
    if (std::isfinite(value) && std::fabs(value) > most) {
      data.set(i, from_real(type, std::fmod(value, std::min(most, 99.7))));
    }
  }
  return data;
}

// Odd integers, whose product does not wrap to 0, or floats of which few are far from 1 or -1.
Array factors(Generator& g, Type type) {
  const Ints shape = g.shape();
  const Int terms = choose_axes(g, shape);
  Array data = g.data(type, shape);
  Random random = g.random.fork();
  for (Int i = 0; i < data.count(); ++i) {
    const double unit = static_cast<double>(random.between(-999, 999)) / 2000;
    const double size =
        1 + (random.one_in(terms / 8 + 1) ? unit : unit / static_cast<double>(terms));
    const bool is_special = random.one_in(4 * terms);
    if (is_float(type)) {
      const double value = is_special ? random.pick<double>({0, HUGE_VAL, std::nan("")}) : size;
      data.set(i, from_real(type, random.one_in(2) ? value : -value));
    } else if (!is_special) {
      data.set(i, data.get(i) | 1);
    }
  }
  return data;
}

void generate_arithmetic(Generator& g, Array (*make)(Generator&, Type)) {
  const Type type = suitable_type(g, [](Type each) { return each != Type::f64; });
  g.input(make(g, type));
  const bool same = is_float(type) || (is_integer(type) && g.random.one_in(4));
  g.output(same ? type : g.integer_type());
}

void generate_sum(Generator& g) { generate_arithmetic(g, addends); }
void generate_prod(Generator& g) { generate_arithmetic(g, factors); }

void generate_mean(Generator& g) {
  g.output(g.input(addends(g, suitable_type(g, is_short_float))).type);
}

void generate_amax(Generator& g) {
  const Array data = any_data(g);
  choose_axes(g, data.shape);
  g.output(data.type);
}
void generate_amin(Generator& g) { generate_amax(g); }

// About one term of each result differs from the rest, so that every position matters.
void generate_mask(Generator& g, bool is_mostly_set) {
  Array data(g.mask_type(), g.shape());
  const Int terms = choose_axes(g, data.shape);
  Random random = g.random.fork();
  for (Int i = 0; i < data.count(); ++i) {
    if (random.one_in(terms + 1) != is_mostly_set) data.set(i, Bits{1} << random.below(8));
  }
  g.input(data);
  g.output(g.mask_type());
}

void generate_any(Generator& g) { generate_mask(g, false); }
void generate_all(Generator& g) { generate_mask(g, true); }

// Most results lie within the range of i8.
void generate_quantized(Generator& g, bool is_mean) {
  const Array data = g.input(g.data(Type::i8, g.shape()));
  const Int terms = std::max<Int>(choose_axes(g, data.shape), 1);
  g.output(Type::i8);
  choose_quantization(g, Type::i8, "data_");
  choose_quantization(g, Type::i8, "out_");
  if (g.random.one_in(4)) return;
  const double scale = static_cast<double>(g.random.between(1, 999)) / 1000;
  const double ratio = static_cast<double>(g.random.between(30, 300)) / 100;
  g.call.set_real("data_scale", scale);
  g.call.set_real("out_scale", scale * ratio * static_cast<double>(is_mean ? 1 : terms));
}

void generate_mean_quantized(Generator& g) { generate_quantized(g, true); }
void generate_sum_quantized(Generator& g) { generate_quantized(g, false); }

#define PLUCK_REDUCTION_MODEL(kernel, dtype)               \
  PLUCK_MODEL(kernel)                                      \
      .valid_call("data=" dtype "[2,3] axes=1 out=" dtype) \
      .invalid_axis({"axes=2", "axes=-3", "axes=1,-1", "axes=4294967296"})

PLUCK_REDUCTION_MODEL(sum, "f32")
    .rounds_floats()
    .accepts({"data=f32[2,0]"})
    .invalid_dtype({"data=f64[2,3]", "out=i32"});
PLUCK_REDUCTION_MODEL(prod, "i8")
    .rounds_floats()
    .accepts({"data=i8[2,0]", "out=i32"})
    .invalid_dtype({"data=f64[2,3]", "out=f32", "out=bool"});
PLUCK_REDUCTION_MODEL(mean, "f32")
    .rounds_floats()
    .invalid_argument({"data=f32[2,0]"})
    .invalid_dtype({"data=f64[2,3]", "data=i8[2,3]", "out=f16"});
PLUCK_REDUCTION_MODEL(amax, "i8").invalid_argument({"data=i8[2,0]"}).invalid_dtype({"out=u8"});
PLUCK_REDUCTION_MODEL(amin, "i8").invalid_argument({"data=i8[2,0]"}).invalid_dtype({"out=u8"});
PLUCK_REDUCTION_MODEL(any, "u8").accepts({"out=bool"}).invalid_dtype({"data=i16[2,3]", "out=i32"});
PLUCK_REDUCTION_MODEL(all, "u8").accepts({"out=bool"}).invalid_dtype({"data=i16[2,3]", "out=i32"});
PLUCK_REDUCTION_MODEL(mean_quantized, "i8")
    .invalid_argument({"data=i8[2,0]", "data_scale=0", "out_scale=-1", "data_zero_point=128",
                       "out_zero_point=-129"})
    .invalid_dtype({"data=u8[2,3]", "out=i16"});
PLUCK_REDUCTION_MODEL(sum_quantized, "i8")
    .invalid_argument({"data=i8[2,0]", "data_scale=-1", "out_scale=0", "data_zero_point=-129",
                       "out_zero_point=128"})
    .invalid_dtype({"data=i16[2,3]", "out=u8"});

}  // namespace
}  // namespace pluck::test
