// SPDX-License-Identifier: Apache-2.0
// What a generator of random calls is written with.
#pragma once

#include <string>

#include "tests/support/case.h"
#include "tests/support/random.h"

namespace pluck::test {

/// The most axes that a generated tensor has.
inline constexpr Int kMostRank = 8;

/// Pins down some of a generator's choices.
struct Constraints {
  static constexpr Int kFree = -1;

  Int length = kFree;     // Of the main tensor's last axis, or the one before. The rest is small.
  std::size_t width = 0;  // Of the data's elements in bytes; 0 for any.
  Int most_elements = 4096;
  bool nears_most = false;        // Whether every call comes near that, and not just a few.
  bool subnormal_floats = false;  // Data is floats next to zero; `width` is not 1.
  bool bad_indices = true;        // Whether a call may have an index that gets it refused.
};

/// Builds one call. Append inputs and outputs in the kernel's order.
class Generator {
 public:
  Generator(const std::string& kernel, Random& source, const Constraints& constraints);

  Type data_type();
  Type integer_type();
  Type mask_type() { return random.pick({Type::boolean, Type::boolean, Type::u8, Type::i8}); }

  /// The main tensor's shape: tiny, medium or with a long axis; now and then empty.
  Ints shape(Int least_rank = 0, Int most_rank = kMostRank);
  /// A further shape, such that `factor` times its count is still affordable.
  Ints extra_shape(Int factor, Int least_rank, Int most_rank);
  /// A size in the same sense.
  Int extra_size(Int factor) { return extra_shape(factor, 1, 1)[0]; }
  /// A shape that broadcasts to `shape`.
  Ints shrink(const Ints& shape);

  /// Noise, ties, special values, runs or sorted data, at times constant along some axes.
  Array data(Type type, const Ints& shape);
  /// Mostly zero, mostly not, or in between.
  Array sparse(Type type, const Ints& shape);
  /// Element i is an index into an axis of size sizes[i % sizes.size()], under the policy.
  Array indices(const Ints& shape, const Ints& sizes);
  /// Sets wrap_negative and out_of_range; without it, indices count only from the front.
  void choose_index_policy();

  /// Returns a copy.
  Array input(const Array& array);
  /// An output, left out unless `given`.
  void output(Type type, bool given = true) { call.outputs.push_back({given, type}); }
  /// An output of some integer dtype that holds `largest`.
  void index_output(Int largest, bool given = true);

  /// Sets `axis`, counted from either end, and returns it counted from the front.
  Int axis(Int rank);
  /// `axis` counted from either end.
  Int either_end(Int axis, Int rank);
  /// Sets each to 0 or 1, or leaves it out.
  void flags(std::initializer_list<const char*> names);
  void word(const char* name, std::initializer_list<const char*> words);

  Random& random;
  Call call;

 private:
  Ints shape_within(Int budget, Int rank);

  Constraints constraints_;
  Int budget_;
  bool wraps_ = false;
  bool tolerates_bad_indices_ = false;
};

/// Appends an input of any dtype and shape, and returns it.
Array any_data(Generator& g);
/// Likewise, with at least one element along every axis.
Array filled_data(Generator& g);
/// Sets an axis, or at times leaves the default, and returns the length along it.
Int length_along_axis(Generator& g, const Array& data, Int default_length);

/// A valid call of `kernel`, but for perhaps a bad index, with the reference's outcome.
Case generate_case(const std::string& kernel, Random& random, const Constraints& constraints = {});

/// Changes one thing about a case, so that it is refused or at an edge, and updates its outcome.
void spoil(Case& test_case, Random& random);

}  // namespace pluck::test
