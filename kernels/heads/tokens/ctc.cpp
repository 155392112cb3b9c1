// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/ctc.h>

#include <utility>

#include "kernels/common/strided_pointer.h"
#include "kernels/common/tuning.h"
#include "kernels/heads/outputs.h"
#include "kernels/heads/scores.h"
#include "kernels/indexing/index_check.h"
#include "kernels/indexing/loops/index_values.h"

namespace pluck {
namespace detail {
namespace {

struct GreedyDecoder {
  PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& view, const OptionalInput& previous,
                              const CtcOptions& options) {
    if (!scores.read(call, view, 2, "scores")) return false;
    if (previous && !(call.input(*previous, kIndices, "previous") &&
                      call.same_rank(previous->rank(), 0, "previous"))) {
      return false;
    }
    const std::ptrdiff_t vocabulary = scores.axis[1].size;
    before = blank = options.blank < 0 ? options.blank + vocabulary : options.blank;
    return (blank >= 0 && blank < vocabulary) ||
           call.fail(Error::invalid_argument, "blank", options.blank, vocabulary);
  }

  bool resume(Call& call, const TensorView& previous) {
    const std::ptrdiff_t vocabulary = scores.axis[1].size;
    before = load_saturated(bytes_of(previous), previous.dtype());
    return is_position(before, vocabulary) ||
           reject_index(call, previous, bytes_of(previous), vocabulary, 0, "previous");
  }

  // Returns the number of tokens, and sets `last`. Writes the outputs that are not null.
  std::ptrdiff_t run(Isa isa, const Tensor* tokens, const Tensor* frames) {
    constexpr std::ptrdiff_t kTile = tuning::kHeadArgmaxTile;
    const std::ptrdiff_t length = scores.axis[0].size;
    std::ptrdiff_t best[kTile];
    std::ptrdiff_t count = 0;
    last = before;
    for (std::ptrdiff_t start = 0, lines = 0; start != length; start += lines) {
      lines = length - start;
      // A final tile of a few frames would not fill a vector.
      if (lines > kTile) lines = lines < kTile + kTile / 2 ? kTile / 2 : kTile;
      find_extremes(scores.rows(isa, start, lines, best));
      count += collapse(best, start, lines, count, tokens, frames);
    }
    return count;
  }

  // Drops the repeats and blanks of the frames from `start` on, and appends the rest to the `count`
  // tokens so far. Returns how many that is.
  std::ptrdiff_t collapse(std::ptrdiff_t* best, std::ptrdiff_t start, std::ptrdiff_t lines,
                          std::ptrdiff_t count, const Tensor* tokens, const Tensor* frames) {
    const std::ptrdiff_t dropped = blank;
    std::ptrdiff_t previous = last;
    for (std::ptrdiff_t i = 0, at = count; frames != nullptr && i < lines; previous = best[i++]) {
      if (best[i] == previous || best[i] == dropped) continue;
      store_index(list_elements(*frames).after(at++).get(), width_of(*frames), start + i);
    }
    previous = std::exchange(last, best[lines - 1]);
    std::ptrdiff_t* kept = best;
    for (const std::ptrdiff_t* at = best; at != best + lines;) {
      const std::ptrdiff_t token = *at++;
      if (token != std::exchange(previous, token) && token != dropped) *kept++ = token;
    }
    if (tokens != nullptr) {
      StridedPointer out = list_elements(*tokens).after(count);
      with_width<kBuiltIndices>(width_of(*tokens), [&](auto bits) {
        for (const std::ptrdiff_t* at = best; at != kept;)
          out.put(static_cast<decltype(bits)>(*at++));
      });
    }
    return kept - best;
  }

  Scores scores;
  std::ptrdiff_t blank = 0;
  std::ptrdiff_t before = 0;
  std::ptrdiff_t last = 0;
};

}  // namespace
}  // namespace detail

using namespace detail;

Error ctc_out(KernelContext& ctx, const TensorView& scores, OptionalInput previous, Output tokens,
              OptionalOutput last, OptionalOutput frames, const CtcOptions& options) {
  constexpr InputSet kPrevious = 2;
  Call call(ctx, "ctc");
  GreedyDecoder decoder;
  if (!decoder.plan(call, scores, previous, options)) return call.finish();
  const std::ptrdiff_t last_token = decoder.scores.axis[1].size - 1;
  const std::ptrdiff_t length = decoder.scores.axis[0].size;
  const auto count = [&] { return decoder.run(ctx.isa(), nullptr, nullptr); };
  if (call.index_output_dtype(*tokens, last_token, "tokens") &&
      (!last || place_scalar(call, *last, last_token, "last", kPrevious)) &&
      (!frames || call.index_output_dtype(*frames, length - 1, "frames")) &&
      (!previous || decoder.resume(call, *previous)) &&
      place_lists(call, length, count, *tokens, "tokens", frames.get(), "frames") >= 0) {
    const std::ptrdiff_t found = decoder.run(ctx.isa(), &*tokens, frames.get());
    set_length(*tokens, found);
    if (frames) set_length(*frames, found);
    if (last) write_scalar(*last, decoder.last);
  }
  return call.finish();
}

std::array<Shape, 3> ctc_shape(const TensorView& scores, OptionalInput previous,
                               const CtcOptions& options) {
  Query query;
  GreedyDecoder decoder;
  decoder.plan(query.call(), scores, previous, options);
  const Shape list = query.answer(list_of(decoder.scores.axis[0].size));
  return {list, query.answer(Shape()), list};
}

ScratchSize ctc_scratch(const TensorView& scores, OptionalInput previous,
                        const CtcOptions& options) {
  return no_scratch(ctc_shape(scores, previous, options)[0]);
}

}  // namespace pluck
