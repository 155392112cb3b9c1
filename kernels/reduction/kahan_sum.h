// SPDX-License-Identifier: Apache-2.0
// Kahan's compensated sum, whose error does not grow with the number of terms.
#pragma once

namespace pluck::detail {

class KahanSum {
 public:
  void add(float term) {
    const float corrected = term - compensation_;
    const float sum = value_ + corrected;
    compensation_ = (sum - value_) - corrected;
    value_ = sum;
  }
  float value() const { return value_; }

 private:
  float value_ = 0;
  float compensation_ = 0;
};

}  // namespace pluck::detail
