// SPDX-License-Identifier: Apache-2.0
// Calls each new kernel through the registry.
#include "calls.h"

namespace {

Attribute integer(const char* name, std::int64_t value) {
  return {name, AttributeValue::of_integer(value)};
}
Attribute real(const char* name, double value) { return {name, AttributeValue::of_real(value)}; }
Attribute word(const char* name, const char* value) {
  return {name, AttributeValue::of_word(value)};
}
Attribute list(const char* name, Span<const std::int64_t> value) {
  return {name, AttributeValue::of_list(value)};
}

bool run(const char* name, std::initializer_list<const TensorView*> inputs,
         std::initializer_list<Attribute> attributes, Tensor& out) {
  const KernelInfo* const kernel = find_kernel(name);
  if (kernel == nullptr) return false;
  Tensor* const outputs[] = {&out};
  const KernelArguments arguments = {
      {inputs.begin(), inputs.size()}, {attributes.begin(), attributes.size()}, outputs};
  KernelContext ctx = context_for(kernel->scratch(arguments));
  return kernel->run(ctx, arguments) == Error::ok &&
         kernel->output_shape(arguments, 0).count() >= out.count();
}

// Whether the kernel's first output, of `T`, is `expected`.
template <class T = float>
bool gives(const char* name, std::initializer_list<const TensorView*> inputs,
           std::initializer_list<Attribute> attributes, std::initializer_list<double> expected) {
  Result<T> out;
  return run(name, inputs, attributes, out) && holds(out, expected);
}

using std::int32_t;
using std::int8_t;
using std::uint8_t;

void call_arithmetic() {
  const float left[] = {6, -7};
  const float right[] = {2, 2};
  const TensorView a = vector_of(left);
  const TensorView b = vector_of(right);
  CHECK(gives("add", {&a, &b}, {}, {8, -5}));
  CHECK(gives("sub", {&a, &b}, {}, {4, -9}));
  CHECK(gives("mul", {&a, &b}, {}, {12, -14}));
  CHECK(gives("div", {&a, &b}, {}, {3, -3.5}));
  CHECK(gives("squared_difference", {&a, &b}, {}, {16, 81}));
  CHECK(gives("minimum", {&a, &b}, {}, {2, -7}));
  CHECK(gives("maximum", {&a, &b}, {}, {6, 2}));
  CHECK(gives("pow", {&a, &b}, {}, {36, 49}));
  CHECK(gives("prelu", {&a, &b}, {}, {6, -14}));
  CHECK(gives("neg", {&a}, {}, {-6, 7}));
  CHECK(gives("abs", {&a}, {}, {6, 7}));
  CHECK(gives("clamp", {&a}, {real("low", -1), real("high", 5)}, {5, -1}));
  CHECK(gives("leaky_relu", {&a}, {real("alpha", 0.5)}, {6, -3.5}));

  const int8_t dividends[] = {-7, 0};
  const int8_t divisors[] = {4, 4};
  const TensorView i = vector_of(dividends);
  const TensorView j = vector_of(divisors);
  CHECK(gives<int8_t>("floor_div", {&i, &j}, {}, {-2, 0}));
  CHECK(gives<int8_t>("floor_mod", {&i, &j}, {}, {1, 0}));
  CHECK(gives<int8_t>("logical_and", {&i, &j}, {}, {1, 0}));
  CHECK(gives<int8_t>("logical_or", {&i, &j}, {}, {1, 1}));
  CHECK(gives<int8_t>("logical_not", {&i}, {}, {0, 1}));
}

void call_functions() {
  const float values[3][2] = {{1.5F, 2.5F}, {1, 4}, {0, 1}};
  const TensorView halves = vector_of(values[0]);
  const TensorView squares = vector_of(values[1]);
  const TensorView x = vector_of(values[2]);
  CHECK(gives("floor", {&halves}, {}, {1, 2}));
  CHECK(gives("ceil", {&halves}, {}, {2, 3}));
  CHECK(gives("round", {&halves}, {}, {2, 2}));
  CHECK(gives("sqrt", {&squares}, {}, {1, 2}));
  CHECK(gives("rsqrt", {&squares}, {}, {1, 0.5}));
  CHECK(gives("log", {&squares}, {}, {0, 1.38629}));
  CHECK(gives("exp", {&x}, {}, {1, 2.71828}));
  CHECK(gives("sigmoid", {&x}, {}, {0.5, 0.73106}));
  CHECK(gives("tanh", {&x}, {}, {0, 0.76159}));
  CHECK(gives("silu", {&x}, {}, {0, 0.73106}));
  CHECK(gives("hard_swish", {&x}, {}, {0, 4.0 / 6}));
  CHECK(gives("gelu", {&x}, {integer("approximate", 1)}, {0, 0.84119}));
  CHECK(gives<int8_t>("quantize", {&halves}, {word("rounding", "half_away")}, {2, 3}));
}

void call_quantized() {
  const int8_t values[3][2] = {{1, 2}, {3, -1}, {5, 5}};
  const TensorView a = vector_of(values[0]);
  const TensorView b = vector_of(values[1]);
  const TensorView equal = vector_of(values[2]);
  const Attribute halves = real("out_scale", 0.5);
  CHECK(gives<int8_t>("add_quantized", {&a, &b}, {halves}, {8, 2}));
  CHECK(gives<int8_t>("sub_quantized", {&a, &b}, {halves, integer("low", 0)}, {0, 6}));
  CHECK(gives<int8_t>("mul_quantized", {&a, &b}, {real("a_scale", 2)}, {6, -4}));
  CHECK(gives<int8_t>("squared_difference_quantized", {&a, &b}, {halves}, {8, 18}));
  CHECK(gives<int8_t>("prelu_quantized", {&b, &a}, {halves}, {6, -4}));
  CHECK(gives<int8_t>("requantize", {&a}, {halves, integer("out_zero_point", 10)}, {12, 14}));
  CHECK(gives<int8_t>("mean_quantized", {&a}, {halves}, {3}));
  CHECK(gives<int8_t>("sum_quantized", {&a}, {halves}, {6}));
  CHECK(gives<int8_t>("softmax_quantized", {&equal}, {}, {0, 0}));

  int8_t memory[256] = {};
  Tensor table = Tensor::room(memory);
  CHECK(run("activation_table", {}, {word("function", "leaky_relu"), real("alpha", 4)}, table));
  CHECK(gives<int8_t>("lookup", {&b, &table}, {}, {3, -4}));
}

void call_reductions() {
  const float values[] = {1, 7, 3, 4};
  const TensorView data(values, {2, 2});
  const std::int64_t last[] = {1};
  const Attribute rows = list("axes", last);
  CHECK(gives("sum", {&data}, {rows}, {8, 7}));
  CHECK(gives("prod", {&data}, {rows}, {7, 12}));
  CHECK(gives("mean", {&data}, {rows}, {4, 3.5}));
  CHECK(gives("amax", {&data}, {rows}, {7, 4}));
  CHECK(gives("amin", {&data}, {rows}, {1, 3}));
  const bool truths[] = {false, true};
  const TensorView mask = vector_of(truths);
  CHECK(gives<bool>("any", {&mask}, {}, {1}));
  CHECK(gives<bool>("all", {&mask}, {}, {0}));

  const TensorView first = data.select(0, 0);
  const TensorView second = data.select(0, 1);
  const TensorView equal = first.narrow(0, 0, 1).broadcast({2});
  CHECK(gives("layer_norm", {&first}, {}, {-1, 1}));
  CHECK(gives("rms_norm", {&first}, {}, {0.2, 1.4}));
  CHECK(gives("l2_normalize", {&second}, {}, {0.6, 0.8}));
  CHECK(gives("log_softmax", {&equal}, {}, {-0.69315, -0.69315}));
}

void call_layout() {
  const float values[] = {1, 2, 3, 4};
  const TensorView row(values, {3});
  const TensorView one(values, {1});
  const TensorView image(values, {2, 2, 1});
  const std::int64_t zero[] = {0};
  const std::int64_t two[] = {2};
  const std::int64_t twos[] = {2, 2};
  CHECK(gives("concat", {&row, &one}, {integer("axis", 0)}, {1, 2, 3, 1}));
  CHECK(gives("pad", {&row}, {list("before", two), list("after", zero), word("mode", "reflect")},
              {3, 2, 1, 2, 3}));
  CHECK(gives("tile", {&row}, {list("repeats", two)}, {1, 2, 3, 1, 2, 3}));
  CHECK(gives("slide", {&row, &one}, {integer("axis", 0)}, {2, 3, 1}));
  CHECK(gives("resize", {&image}, {integer("height", 1), integer("width", 2)}, {2, 3}));
  CHECK(gives("max_pool", {&image}, {list("window", twos), list("stride", twos)}, {4}));
  CHECK(gives("average_pool", {&image}, {list("window", twos), list("stride", twos)}, {2.5}));
}

void call_camera() {
  // A red frame of 2 x 2 pixels. At scale 1, each channel rounds to 0 or 1.
  const uint8_t bytes[] = {81, 81, 81, 81, 90, 240};
  const TensorView frame(bytes, {3, 2});
  const TensorView luma = frame.narrow(0, 0, 2);
  const TensorView chroma = frame.narrow(0, 2, 1);
  const auto attributes = {word("format", "nv12"), integer("frame_width", 2),
                           integer("frame_height", 2), integer("model_width", 1),
                           integer("model_height", 1)};
  CHECK(gives<uint8_t>("frame_to_tensor", {&frame}, attributes, {1, 0, 0}));
  CHECK(gives<uint8_t>("planes_to_tensor", {&luma, &chroma}, attributes, {1, 0, 0}));
}

void call_detectors() {
  // The box is the top half, and the mask is the first prototype less the second.
  const float channels[] = {0, 0, 1, 0.5F, 1, 1, -1};
  const float planes[2][4] = {{1, 1, -1, 1}, {0, 3, 0, 0}};
  const float one[] = {1};
  const int32_t zero[] = {0};
  const TensorView tensor(channels, {1, 7});
  const TensorView prototypes(planes, {2, 2, 2});
  const TensorView scales = vector_of(one);
  const TensorView zeros = vector_of(zero);
  const auto model = {word("box_coding", "corners"), integer("box_normalized", 1),
                      integer("num_coefficients", 2)};
  CHECK(gives("detect_objects", {&scales, &zeros, &tensor}, model, {0, 0, 1, 0.5, 1, 0}));
  CHECK(gives<uint8_t>("instance_masks", {&zeros, &prototypes, &scales, &zeros, &tensor}, model,
                       {1, 0, 0, 0}));
}

void call_decoders() {
  const float peak[] = {0.25F, 0.75F};
  const float pairs[] = {0, 0, 0.25F, 0.5F};
  const int32_t one[] = {1};
  const TensorView maps(peak, {1, 2, 1});
  const TensorView offsets(pairs, {1, 2, 2});
  const TensorView frames(pairs, {2, 2});
  const TensorView logits = vector_of(peak);
  const TensorView second = vector_of(one);
  CHECK(gives("pose", {&maps, &offsets}, {}, {1.25, 0.5}));
  CHECK(gives("movenet", {&maps, &maps, &offsets, &offsets}, {}, {1.5, 0.25}));
  CHECK(gives<uint8_t>("segment_resized", {&offsets}, {integer("height", 1), integer("width", 2)},
                       {0, 1}));
  CHECK(gives("ctc_confidence", {&frames, &second}, {word("activation", "identity")}, {0.5}));
  CHECK(gives<int32_t>("sample_penalized", {&logits, &second},
                       {real("random", 0), real("presence_penalty", 1)}, {0}));
}

}  // namespace

void use_calls_by_name() {
  call_arithmetic();
  call_functions();
  call_quantized();
  call_reductions();
  call_layout();
  call_camera();
  call_detectors();
  call_decoders();
}
