// SPDX-License-Identifier: Apache-2.0
// A tiny Llama-style decoder. Its weights are random, and made by the compiler, into flash.
#pragma once

#include <cstdint>

constexpr int kVocabulary = 64, kWidth = 32, kHeads = 4, kHidden = 64, kLayers = 2, kContext = 12;
constexpr int kHeadWidth = kWidth / kHeads;

template <int kCount>
struct Weights {
  // Uniform within `spread` of `centre`.
  constexpr Weights(std::uint32_t& state, float centre, float spread) {
    for (float& value : values) {
      state = state * 1664525U + 1013904223U;
      value = centre + spread * (static_cast<float>(state >> 16) / 32768 - 1);
    }
  }
  float values[kCount] = {};
};

// A matrix has a row for each output.
struct Layer {
  explicit constexpr Layer(std::uint32_t& state)
      : attention_norm(state, 1, 0.25F),
        query(state, 0, 0.5F),
        key(state, 0, 0.5F),
        value(state, 0, 0.5F),
        output(state, 0, 0.5F),
        feed_forward_norm(state, 1, 0.25F),
        gate(state, 0, 0.25F),
        up(state, 0, 0.25F),
        down(state, 0, 0.25F) {}

  Weights<kWidth> attention_norm;
  Weights<kWidth * kWidth> query, key, value, output;
  Weights<kWidth> feed_forward_norm;
  Weights<kHidden * kWidth> gate, up, down;
};

struct Model {
  explicit constexpr Model(std::uint32_t state)
      : embedding(state, 0, 0.5F), layers{Layer(state), Layer(state)}, norm(state, 1, 0.25F) {}

  // It gives the logits too.
  Weights<kVocabulary * kWidth> embedding;
  Layer layers[kLayers];
  Weights<kWidth> norm;
};

inline constexpr Model kModel(1);
