// Every kernel, once. Define PLUCK_KERNEL(name), then include this file.

// Gathers
PLUCK_KERNEL(gather)
PLUCK_KERNEL(gather_elements)
PLUCK_KERNEL(gather_nd)
PLUCK_KERNEL(index)

// Other indexed reads, and copies
PLUCK_KERNEL(copy)
PLUCK_KERNEL(transpose)
PLUCK_KERNEL(where)
PLUCK_KERNEL(one_hot)
PLUCK_KERNEL(bincount)
PLUCK_KERNEL(unravel_index)
PLUCK_KERNEL(ravel_index)

// Indexed writes
PLUCK_KERNEL(scatter_elements)
PLUCK_KERNEL(scatter_slices)
PLUCK_KERNEL(scatter_nd)
PLUCK_KERNEL(index_put)

// Extremes
PLUCK_KERNEL(argmax)
PLUCK_KERNEL(argmin)
PLUCK_KERNEL(max)
PLUCK_KERNEL(min)

// Selection by mask
PLUCK_KERNEL(nonzero)
PLUCK_KERNEL(masked_select)
PLUCK_KERNEL(compress)
PLUCK_KERNEL(masked_scatter)
PLUCK_KERNEL(unique_consecutive)

// Ordering
PLUCK_KERNEL(topk)
PLUCK_KERNEL(topk_above)
PLUCK_KERNEL(sort)
PLUCK_KERNEL(kthvalue)
PLUCK_KERNEL(unique)
PLUCK_KERNEL(nms)

// Searching and counting
PLUCK_KERNEL(searchsorted)
PLUCK_KERNEL(cumsum)

// Conversions
PLUCK_KERNEL(quantize)
PLUCK_KERNEL(quantize_per_axis)
PLUCK_KERNEL(dequantize)
PLUCK_KERNEL(dequantize_per_axis)
PLUCK_KERNEL(cast)
PLUCK_KERNEL(compare)
PLUCK_KERNEL(compare_scalar)
PLUCK_KERNEL(softmax)

// Heads
PLUCK_KERNEL(classify)
PLUCK_KERNEL(detect)
PLUCK_KERNEL(detect_ssd)
PLUCK_KERNEL(heatmap_keypoints)
PLUCK_KERNEL(heatmap_peaks)
PLUCK_KERNEL(heatmap_regions)
PLUCK_KERNEL(segment)
PLUCK_KERNEL(ctc)
PLUCK_KERNEL(sample)
