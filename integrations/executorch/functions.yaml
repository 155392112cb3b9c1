# The operators for ExecuTorch's selective build. See docs/executorch.md.

- op: argmax.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::argmax_out

- op: argmin.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::argmin_out

- op: bucketize.Scalar_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::bucketize_scalar_out

- op: bucketize.Tensor_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::bucketize_out

- op: cumsum.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::cumsum_out

- op: embedding.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::embedding_out

- op: gather.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::gather_out

- op: index.Tensor_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::index_out

- op: index_put.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::index_put_out

- op: index_put_
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::index_put_in_place

- op: index_select.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::index_select_out

- op: masked_fill.Scalar_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::masked_fill_out

- op: masked_scatter.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::masked_scatter_out

- op: masked_select.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::masked_select_out

- op: max.dim_max
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::max_out

- op: min.dim_min
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::min_out

- op: nonzero.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::nonzero_out

- op: permute_copy.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::permute_copy_out

- op: scatter.src_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::scatter_src_out

- op: scatter.value_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::scatter_value_out

- op: scatter_add.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::scatter_add_out

- op: searchsorted.Scalar_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::searchsorted_scalar_out

- op: searchsorted.Tensor_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::searchsorted_out

- op: sort.values
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::sort_out

- op: sort.values_stable
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::sort_stable_out

- op: topk.values
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::topk_out

- op: where.self_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::where_out
