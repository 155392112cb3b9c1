#include "calls.h"

using namespace pluck;  // NOLINT(google-build-using-namespace)

namespace {

const float kData[] = {3, 1, 2, 0, 5, 4};
const std::int32_t kPicks[] = {1, 0};
const bool kMask[] = {true, false, true};

struct Calls {
  const TensorView data{kData, {2, 3}};
  const TensorView row = data.select(0, 0);
  const TensorView pair = row.narrow(0, 0, 2);
  const TensorView picks{kPicks, {2}};
  const TensorView mask{kMask, {3}};
  const IntList first_axis{0};
  const IntList swapped{1, 0};
  const IntList sizes{2, 3};
  const TensorList list{picks};
  unsigned char arena[512] = {};
  KernelContext ctx{arena, sizeof arena};
  Room<float> f;
  Room<std::int32_t> i;
  Room<std::int32_t> j;
  Room<bool> b;

  void reads() {
    USE(gather, (data, picks, 0), (f.tensor, GatherOptions().set_batch_dims(0)), 6)
    CHECK(f.holds({0, 5, 4, 3, 1, 2}));
    USE(gather_elements, (row, picks, 0),
        (f.tensor, IndexOptions().set_wrap_negative(false).set_out_of_range(OutOfRange::clamp)), 2)
    CHECK(f.holds({1, 3}));
    USE(gather_nd, (data, picks), (f.tensor, GatherOptions().set_out_of_range(OutOfRange::skip)), 1)
    CHECK(f.holds({0}));
    USE(index, (row, list, first_axis), (f.tensor), 2)
    CHECK(f.holds({1, 3}));
    USE(one_hot, (picks, pair, 2, -1), (f.tensor), 4)
    CHECK(f.holds({3, 1, 1, 3}));
    USE(unravel_index, (picks, sizes), (i.tensor), 4)
    CHECK(i.holds({0, 1, 0, 0}));
    USE(ravel_index, (picks, sizes), (i.tensor), 1)
    CHECK(i.holds({3}));
    USE(transpose, (data, swapped), (f.tensor), 6)
    CHECK(f.holds({3, 0, 1, 5, 2, 4}));
    USE(copy, (row), (f.tensor), 3)
    CHECK(f.holds({3, 1, 2}));
  }

  void writes() {
    USE(scatter_elements, (row, picks, pair, 0),
        (f.tensor, ScatterElementsOptions().set_reduce(Reduce::mul).set_include_self(false)), 3)
    CHECK(f.holds({1, 3, 2}));
    USE(scatter_slices, (row, picks, pair, 0), (f.tensor, ScatterOptions().set_reduce(Reduce::add)),
        3)
    CHECK(f.holds({4, 4, 2}));
    USE(scatter_nd, (row, picks.unsqueeze(1), pair),
        (f.tensor, ScatterOptions().set_reduce(Reduce::max)), 3)
    CHECK(f.holds({3, 3, 2}));
    USE(index_put, (row, pair, list, first_axis),
        (f.tensor, ScatterOptions().set_reduce(Reduce::min)), 3)
    CHECK(f.holds({1, 1, 2}));
    scatter_slices_out(ctx, row, picks, pair, 0, f.tensor,
                       ScatterOptions().set_reduce(Reduce::mean));
    CHECK(f.holds({2, 2, 2}));
    USE(where, (mask, row, data.select(0, 1)), (f.tensor), 3)
    CHECK(f.holds({3, 5, 2}));
    USE(masked_scatter, (row, mask, pair), (f.tensor), 3)
    CHECK(f.holds({3, 1, 1}));
  }

  void selection() {
    USE(nonzero, (mask),
        (i.tensor, j.tensor,
         NonzeroOptions().set_layout(NonzeroLayout::columns).set_size(3).set_fill(9)),
        3)
    CHECK(i.holds({0, 2, 9}) && j.holds({2}));
    USE(masked_select, (row, mask), (f.tensor), 3)
    CHECK(f.holds({3, 2}));
    USE(compress, (data, mask, all_axes), (f.tensor), 3)
    CHECK(f.holds({3, 2}));
    USE(topk_above, (data, 3, 3.5), (f.tensor, i.tensor), 3)
    CHECK(f.holds({5, 4}) && i.holds({4, 5}));
    USE(unique, (mask, all_axes), (b.tensor, none, i.tensor, j.tensor), 3)
    CHECK(b.holds({false, true}) && i.holds({1, 0, 1}) && j.holds({1, 2}));
    unique_out(ctx, mask, 0, b.tensor, i.tensor, none, none, UniqueOptions().set_sorted(false));
    CHECK(i.holds({0, 1}));
    USE(unique_consecutive, (mask), (b.tensor, i.tensor), 3)
    CHECK(i.holds({1, 1, 1}));
    const float corners[] = {0, 0, 2, 2, 0, 0, 2, 2};
    USE(nms, (TensorView(corners, {2, 4}), pair, picks, 0.5),
        (i.tensor, NmsOptions().set_score_threshold(0).set_max_output(2)), 2)
    CHECK(i.holds({0, 1}));
  }

  void ordering() {
    USE(argmax, (data, 1), (i.tensor, ExtremeOptions().set_keepdims(true).set_select_last(true)), 2)
    CHECK(i.holds({0, 1}));
    USE(argmin, (data, all_axes), (i.tensor), 1)
    CHECK(i.holds({3}));
    USE(max, (data, 0), (f.tensor), 3)
    CHECK(f.holds({3, 5, 4}));
    USE(min, (data, 0), (f.tensor, i.tensor), 3)
    CHECK(f.holds({0, 1, 2}) && i.holds({1, 0, 0}));
    USE(topk, (row, 2), (f.tensor, i.tensor, TopkOptions().set_axis(0).set_largest(false)), 2)
    CHECK(f.holds({1, 2}) && topk_scratch(row, 2, Want::indices).least == 0);
    USE(sort, (row), (none, i.tensor, SortOptions().set_axis(0).set_descending(true)), 3)
    CHECK(i.holds({0, 2, 1}) && sort_scratch(row, Want::values).error == Error::ok);
    USE(kthvalue, (row, 2), (f.tensor, none, KthvalueOptions().set_axis(0).set_keepdims(true)), 1)
    CHECK(f.holds({2}));
    USE(searchsorted, (row.narrow(0, 1, 2), row), (i.tensor, SearchsortedOptions().set_right(true)),
        3)
    CHECK(i.holds({2, 1, 2}));
    USE(bincount, (picks, 3), (i.tensor), 3)
    CHECK(i.holds({1, 1, 0}));
    USE(cumsum, (row, 0), (f.tensor, CumsumOptions().set_exclusive(true).set_reverse(true)), 3)
    CHECK(f.holds({3, 2, 0}));
  }

  void conversions() {
    Room<std::int8_t> q;
    const Quantization halves{0.5F, 1};
    const AxisQuantization along(0, pair, picks);
    USE(cast, (row), (i.tensor), 3)
    CHECK(i.holds({3, 1, 2}));
    USE(compare, (row, data.select(0, 1), Relation::less), (b.tensor), 3)
    CHECK(b.holds({false, true, true}));
    USE(compare_scalar, (row, 2.0, Relation::greater_equal), (b.tensor), 3)
    CHECK(b.holds({true, false, true}));
    USE(quantize, (row, halves), (q.tensor), 3)
    CHECK(q.holds({7, 3, 5}));
    USE(dequantize, (q.tensor, halves), (f.tensor), 3)
    CHECK(f.holds({3, 1, 2}));
    USE(quantize_per_axis, (pair, along), (q.tensor), 2)
    CHECK(q.holds({2, 1}));
    USE(dequantize_per_axis, (q.tensor, along), (f.tensor), 2)
    CHECK(f.holds({3, 1}));
    USE(softmax, (row.narrow(0, 0, 1).broadcast({2}), Quantization()),
        (f.tensor, SoftmaxOptions().set_axis(0).set_temperature(2)), 2)
    CHECK(f.memory[0] > 0.4999F && f.memory[1] < 0.5001F);
  }
};

}  // namespace

void use_kernels() {
  Calls calls;
  calls.reads();
  calls.writes();
  calls.selection();
  calls.ordering();
  calls.conversions();
  CHECK(calls.ctx.ok());
}
