// SPDX-License-Identifier: Apache-2.0
// The operators that a mask steers. ExecuTorch does not tell how much room an output has, so those
// whose size depends on the data count first, and then resize.
#include "integrations/executorch/operator_call.h"

namespace pluck::et::native {

EtTensor& nonzero_out(EtContext& context, const EtTensor& self, EtTensor& out) {
  OperatorCall call(context, "nonzero");
  const TensorView data = call.view(self);
  const std::ptrdiff_t hits = call.count_nonzero(data);
  pluck::nonzero_out(call.ctx(), data, call.result(out, {hits, data.rank()}), none,
                     NonzeroOptions().set_size(hits));
  return out;
}

EtTensor& masked_select_out(EtContext& context, const EtTensor& self, const EtTensor& mask,
                            EtTensor& out) {
  OperatorCall call(context, "masked_select");
  const TensorView data = call.view(self);
  const TensorView picks = call.view(mask);
  Shape shape = masked_select_shape(data, picks);
  // Broadcasting repeats each element of the mask equally often.
  if (shape.count() != 0) shape = {call.count_nonzero(picks) * (shape.count() / picks.count())};
  pluck::masked_select_out(call.ctx(), data, picks, call.result(out, shape));
  return out;
}

EtTensor& masked_fill_out(EtContext& context, const EtTensor& self, const EtTensor& mask,
                          const EtScalar& value, EtTensor& out) {
  OperatorCall call(context, "masked_fill");
  const TensorView data = call.view(self);
  const TensorView picks = call.view(mask);
  Slot slot;
  const TensorView fill = call.scalar(value, data, slot);
  pluck::where_out(call.ctx(), picks, fill, data, call.result(out, where_shape(picks, fill, data)));
  return out;
}

EtTensor& masked_scatter_out(EtContext& context, const EtTensor& self, const EtTensor& mask,
                             const EtTensor& source, EtTensor& out) {
  OperatorCall call(context, "masked_scatter");
  TensorView data = call.view(self);
  const TensorView picks = call.view(mask);
  // PyTorch broadcasts the data as well as the mask.
  const Shape shape = where_shape(picks, data, data);
  if (shape.ok() && shape != data.shape()) data = data.broadcast(shape);
  pluck::masked_scatter_out(call.ctx(), data, picks, call.view(source), call.result(out, shape));
  return out;
}

EtTensor& where_out(EtContext& context, const EtTensor& condition, const EtTensor& self,
                    const EtTensor& other, EtTensor& out) {
  OperatorCall call(context, "where");
  // The exporter gave `out` the promoted dtype.
  Slot slots[2];
  const TensorView picks = call.view(condition);
  const TensorView a = call.converted(self, out.scalar_type(), slots[0]);
  const TensorView b = call.converted(other, out.scalar_type(), slots[1]);
  pluck::where_out(call.ctx(), picks, a, b, call.result(out, where_shape(picks, a, b)));
  return out;
}

}  // namespace pluck::et::native
