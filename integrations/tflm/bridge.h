// SPDX-License-Identifier: Apache-2.0
// The bridge between TensorFlow Lite Micro's types and `Node`. Only the bridge_*.cpp files see
// both.
#pragma once

#include <pluck/tflm.h>
#include <tensorflow/lite/micro/kernels/kernel_util.h>

#include "integrations/tflm/node.h"

namespace pluck::detail::tflm {

using namespace runtime;  // NOLINT(google-build-using-namespace)

struct Node::Handles {
  Context* context;
  GraphNode* node;
  const Registration* stock = nullptr;
  bool prefers_faster_stock = false;
};

// Whether every tensor of the node is present, uncompressed, and of a dtype and shape that pluck
// can view, and it has outputs, each writable and used only once by the node.
bool has_plain_tensors(Context* context, const GraphNode* node);

// Returns false if the options are missing, or have a value that pluck does not implement.
bool read_options(std::int32_t code, const GraphNode& node, Options& to);

// A parser of the options of an op that TFLM lacks.
Parser own_parser(Code code);

// Runs the `init` and `prepare` of a stock kernel.
Status prepare_stock(const Registration& stock, Context* context, GraphNode* node);

}  // namespace pluck::detail::tflm
