# SPDX-License-Identifier: Apache-2.0
"""What was released in a form that the rules would not give. Additions need no entry."""

# The rule is PLUCK_<ENUM>_<VALUE>.
ENUM_PREFIXES = {
    "ImageFit": "PLUCK_FIT",
    "NonzeroLayout": "PLUCK_NONZERO",
    "YoloFormat": "PLUCK_YOLO",
}

# The rule is pluck_<kernel>_shapes.
SHAPES_STRUCTS = {
    "detect_ssd": "pluck_detect_shapes",
    "heatmap_keypoints": "pluck_keypoint_shapes",
    "heatmap_peaks": "pluck_peak_shapes",
    "heatmap_regions": "pluck_region_shapes",
}

# The rule is that a zero in a C struct stands for the default, and any other value counts. In these
# fields a zero is a zero, and the optional ones count only with their flag.
PLAIN_FIELDS = {
    "DetectOptions": ("score_threshold", "iou_threshold", "max_candidates", "max_detections"),
    "GatherOptions": ("wrap_negative",),
    "HeatmapOptions": ("threshold", "diagonals"),
    "IndexOptions": ("wrap_negative",),
    "KthvalueOptions": ("axis",),
    "NmsOptions": ("score_threshold", "max_output"),
    "NonzeroOptions": ("size", "fill"),
    "Quantization": ("scale",),
    "SampleOptions": ("temperature", "top_k", "top_p", "max_candidates"),
    "ScatterElementsOptions": ("wrap_negative", "include_self"),
    "ScatterOptions": ("wrap_negative",),
    "SoftmaxOptions": ("axis", "temperature"),
    "SortOptions": ("axis",),
    "SsdCoding": ("offsets", "class_scores", "anchors", "center_scale", "size_scale"),
    "TopkOptions": ("axis", "largest"),
    "UniqueOptions": ("sorted",),
}

# The rule is that a struct's macro takes fields by name. These take all of them, in order.
POSITIONAL_MACROS = {"Quantization"}

# The rule is that C mirrors a struct's fields. For these it mirrors a constructor's arguments.
CONSTRUCTORS = {
    "AxisQuantization": (
        "Per-channel quantization: one scale and one zero point for each position along `axis`.\n"
        "Both views must be 1-d and as long as the axis. `scales` is f32. `zero_points` has any\n"
        "integer dtype of up to 32 bits, or is NULL if all zero points are 0.",
        {"axis": "int", "scales": "TensorView", "zero_points": "OptionalInput"},
    ),
}
