# SPDX-License-Identifier: Apache-2.0
"""The adapter in TFLM's interpreter, against the stock kernels or else LiteRT."""

import os
import re

import flatbuffers
import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from nodes import MAKERS, Node, blank, random_node
from tflite_model import Operand, constant, tflite_options
from wheels import EXTRAS, HERE, PACKAGES, Wheel

SEEDS = range(int(os.environ.get("PLUCK_TFLM_SEEDS", "8")))
ADDED_OPS = {
    "TOPK_V2", "TILE", "ONE_HOT", "SCATTER_ND", "SELECT", "RANGE", "REDUCE_PROD", "REDUCE_ANY",
    "POW", "GELU", "NON_MAX_SUPPRESSION_V4", "NON_MAX_SUPPRESSION_V5", "SEGMENT_SUM",
    "UNSORTED_SEGMENT_SUM", "BUCKETIZE",
}  # fmt: skip
# TFLM has these ops, but not for this dtype.
ADDED_DTYPES = {("FLOOR_DIV", "i4"), ("FLOOR_MOD", "i4")}


@pytest.fixture(scope="module", params=PACKAGES)
def wheel(request):
    wheel = Wheel(request.param)
    yield wheel
    wheel.close()


def run(wheel, node, registerer="with_all_ops"):
    return wheel.run(node.model(), [node.arrays()], len(node.outputs), registerer)


def in_litert(node):
    interpreter = Interpreter(
        model_content=node.model(),
        experimental_op_resolver_type=OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
    )
    interpreter.allocate_tensors()
    for detail, array in zip(interpreter.get_input_details(), node.arrays(), strict=True):
        interpreter.set_tensor(detail["index"], array)
    interpreter.invoke()
    return [
        np.asarray(interpreter.get_tensor(y["index"])) for y in interpreter.get_output_details()
    ]


def packed(model):
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def assert_identical(outcome, expected):
    assert not outcome.failure, outcome.log
    for got, wanted in zip(outcome.outputs, expected, strict=True):
        np.testing.assert_array_equal(got, wanted, strict=True)


@pytest.mark.parametrize(("op", "dtype"), MAKERS)
def test_pluck_gives_the_results_of_the_stock_kernel(wheel, op, dtype):
    for seed in SEEDS:
        node = random_node(op, dtype, seed)
        outcome = run(wheel, node)
        assert not outcome.failure, (seed, outcome.log)
        # RANGE has no kernel, and no stock one that could have run.
        assert re.fullmatch(MAKERS[op, dtype][1], (outcome.kernels or [""])[0]), seed
        if op in ADDED_OPS or (op, dtype) in ADDED_DTYPES:
            expected = in_litert(node)
        else:
            stock = run(wheel, node, None)
            assert not stock.failure and not stock.kernels, (seed, stock.log)
            expected = stock.outputs
        if op == "TFLite_Detection_PostProcess":
            # TFLM does not write the places past the count.
            for array in expected[:3]:
                array[:, int(expected[3][0]) :] = 0
        for got, wanted in zip(outcome.outputs, expected, strict=True):
            if got.dtype.kind == "f":
                np.testing.assert_allclose(got, wanted, 3e-5, 3e-5, err_msg=str(seed), strict=True)
            else:
                np.testing.assert_array_equal(got, wanted, str(seed), strict=True)


def test_every_op_is_tested_and_documented():
    root = HERE.parents[1]
    sources = "".join(path.read_text() for path in (root / "integrations/tflm").glob("*.cpp"))
    codes = dict(re.findall(r"const Op (k\w+) = \{\s*(\d+),", sources))
    header = (root / "integrations/tflm/include/pluck/tflm_ops.h").read_text()
    assert sorted(re.findall(r"&(k\w+)", header)) == sorted(codes)
    ops = {op for op, _ in MAKERS}
    custom = schema.BuiltinOperator.CUSTOM
    assert {getattr(schema.BuiltinOperator, op, custom) for op in ops} == set(
        map(int, codes.values())
    )
    assert ops <= set(re.findall(r"\w+", (root / "docs/tflm.md").read_text()))


def quantized(values, dtype="i1", scale=0.001):
    return Operand(np.array(values, dtype), scale)


FLOATS = Operand(np.arange(6, dtype="f4").reshape(2, 3))
HANDED_OVER = {
    "a dtype": Node(
        "TANH", [quantized(range(99), "i2", 2**-12)], [quantized(range(99), "i2", 2**-15)]
    ),
    "a rescaled comparison": Node("EQUAL", [quantized([1, 2]), quantized([2, 2])], [blank("?", 2)]),
    "axes that are not constant": Node(
        "SUM", [FLOATS, Operand(np.array([1], "i4"))], [blank("f4", 2)], tflite_options("Reducer")
    ),
    "an activation of integers": Node(
        "ADD",
        [Operand(np.array([-1, 2], "i4"))] * 2,
        [blank("i4", 2)],
        tflite_options("Add", fusedActivationFunction=1),
    ),
}


@pytest.mark.parametrize("reason", HANDED_OVER)
def test_a_node_that_pluck_cannot_serve_goes_to_the_stock_kernel(wheel, reason):
    outcome = run(wheel, HANDED_OVER[reason])
    assert_identical(outcome, run(wheel, HANDED_OVER[reason], None).outputs)
    assert not outcome.kernels


def test_a_node_is_not_taken_if_the_build_lacks_its_dtypes():
    """The adapter believes that pluck has only i8 data and i64 indices."""
    wheel = Wheel("pinned", "narrow")
    takes_indices = r"GATHER.*|SCATTER_ND|ARG_M..|TOPK_V2"
    # A conversion asks the kernel itself, which here has all dtypes, and RANGE has no kernel.
    unseen = [("QUANTIZE", "f4"), *(key for key in MAKERS if key[0] in ("DEQUANTIZE", "RANGE"))]
    for op, dtype in sorted(MAKERS.keys() - unseen):
        node = random_node(op, dtype, 0)
        is_built = dtype == "i1" and node.outputs[0].array.dtype == dtype
        outcome = run(wheel, node)
        assert outcome.failure != "crash" and "pluck: " not in outcome.log, op
        assert bool(outcome.kernels) == (is_built and not re.fullmatch(takes_indices, op)), op
    wheel.close()


def sized_node(op, count):
    data = quantized(np.arange(2 * count).reshape(2, count) % 99)
    if op == "STRIDED_SLICE":
        # Backwards, which no prepared rows can express.
        bounds = map(constant, ([0, -1], [2, -count - 1], [1, -1]))
        return Node(op, [data, *bounds], [data], tflite_options("StridedSlice"))
    if op == "CONCATENATION":
        return Node(op, [data] * 2, [quantized(np.zeros((4, count)))], tflite_options(op.title()))
    if op == "ADD":
        return Node(op, [data] * 2, [data], tflite_options("Add"))
    return Node(op, [data], [data])


@pytest.mark.parametrize("op", ["ADD", "RELU", "CONCATENATION", "STRIDED_SLICE"])
def test_by_default_a_small_node_stays_with_the_stock_kernel(wheel, op):
    for count, is_served in ((4, False), (2000, True)):
        node = sized_node(op, count)
        outcome = run(wheel, node, "with_defaults")
        assert_identical(outcome, run(wheel, node, None).outputs)
        assert bool(outcome.kernels) == is_served


def test_a_small_node_is_served_if_there_is_no_stock_kernel(wheel):
    node = sized_node("ADD", 4)
    assert run(wheel, node, "without_stock_kernels").kernels == ["add_quantized"]


@pytest.mark.parametrize("op", ["GATHER", "GATHER_ND", "DEPTH_TO_SPACE", "SPACE_TO_DEPTH"])
def test_an_output_is_reshaped_where_tflm_does_that(wheel, op):
    node = random_node(op, "f4", 1)
    expected = run(wheel, node, None).outputs
    node.outputs = [blank("f4", expected[0].size)]
    assert_identical(run(wheel, node, "without_stock_kernels"), expected)


def test_a_resolver_of_named_ops_serves_only_those(wheel):
    for op, kernels in (("ADD", ["add_quantized"]), ("TILE", ["tile"]), ("MUL", [])):
        outcome = run(wheel, random_node(op, "i1", 0), "with_two_ops")
        assert (outcome.failure, outcome.kernels) == ("", kernels)
    assert run(wheel, random_node("TOPK_V2", "i1", 0), "with_two_ops").failure == "prepare"


def test_a_single_registration(wheel):
    node = random_node("ADD", "i1", 0)
    assert_identical(run(wheel, node, "with_only_add"), run(wheel, node, None).outputs)
    node.outputs[0].scale = -1
    outcome = run(wheel, node, "with_only_add")
    assert outcome.failure == "prepare" and "pluck cannot serve" in outcome.log


@pytest.mark.parametrize(
    ("op", "place", "index"),
    [
        (op, place, index)
        for op, place in [
            ("GATHER", 1),
            ("GATHER_ND", 1),
            ("EMBEDDING_LOOKUP", 0),
            ("SCATTER_ND", 0),
            ("SEGMENT_SUM", 1),
        ]
        for index in (-1, 1000)
    ]
    + [("UNSORTED_SEGMENT_SUM", 1, 1000)],
)
def test_a_bad_index_fails_invoke_with_a_message(wheel, op, place, index):
    node = random_node(op, "f4", 0)
    node.inputs[place].array.flat[-1] = index
    outcome = run(wheel, node, "with_defaults")
    assert outcome.failure == "invoke"
    assert re.search(rf"pluck: .*{index}", outcome.log), outcome.log


def test_a_range_of_another_length_fails_invoke(wheel):
    inputs = [Operand(np.array(x, "i4")) for x in (0, 9, 1)]
    assert run(wheel, Node("RANGE", inputs, [blank("i4", 3)])).failure == "invoke"


@pytest.mark.parametrize(
    ("place", "name", "value"),
    [(3, "iou_threshold", -1), (4, "score_threshold", np.nan), (5, "sigma", -1)],
)
def test_a_bad_threshold_fails_invoke(wheel, place, name, value):
    node = random_node("NON_MAX_SUPPRESSION_V5", "f4", 0)
    node.inputs[5].array[...] = 0.5
    node.inputs[place].array[...] = value
    outcome = run(wheel, node)
    assert outcome.failure == "invoke" and name in outcome.log


def run_with_plan(wheel, node, offsets):
    """An offline memory plan gives each tensor its place in the arena, or -1."""
    model = schema.ModelT.InitFromPackedBuf(node.model())
    version, subgraph = 1, 0
    plan = np.array([version, subgraph, len(offsets), *offsets], "i4")
    model.metadata = [schema.MetadataT("OfflineMemoryAllocation", len(model.buffers))]
    model.buffers.append(schema.BufferT(data=plan.view("u1")))
    return wheel.run(packed(model), [node.arrays()], 1, "with_all_ops")


def test_an_output_over_its_input_fails_invoke(wheel):
    outcome = run_with_plan(wheel, sized_node("CONCATENATION", 64), [0, 128, 16])
    assert outcome.failure == "invoke" and "overlap" in outcome.log, outcome.log


@pytest.mark.parametrize(
    "op", ["RANGE", "NON_MAX_SUPPRESSION_V5", "TFLite_Detection_PostProcess", "CONCATENATION"]
)
def test_a_misaligned_output_fails_invoke(wheel, op):
    """These ops write through pointers, where no kernel checks for them."""
    node = random_node(op, "f4", 0)
    others = len(node.inputs) + len(node.outputs) - 1
    outcome = run_with_plan(wheel, node, [-1] * others + [(1 << 18) + 1])
    assert outcome.failure == "invoke" and "invalid_tensor" in outcome.log, outcome.log


def test_scores_over_the_kept_indices_fail_invoke(wheel):
    """The bits of a score would be read as the next index."""
    node = random_node("NON_MAX_SUPPRESSION_V5", "f4", 0)
    outcome = run_with_plan(wheel, node, [-1] * len(node.inputs) + [0, 4, -1])
    assert outcome.failure == "invoke" and "overlap" in outcome.log, outcome.log


def test_a_node_with_an_extra_input_is_rejected(wheel):
    node = random_node("ADD", "f4", 0)
    node.inputs.append(node.inputs[0])
    assert "pluck cannot serve" in run(wheel, node, "without_stock_kernels").log


def test_a_tensor_whose_bytes_overflow_an_int_is_rejected(wheel):
    """TFLM would give this output no memory at all."""
    shape = [1 << 16, 1 << 16]
    huge = Operand(np.broadcast_to(np.int8(0), shape))
    node = Node("TILE", [blank("i1", [1, 1]), constant(shape)], [huge])
    assert "pluck cannot serve" in run(wheel, node).log


def test_an_empty_output_with_a_size_that_overflows_an_int_is_rejected(wheel):
    block = tflite_options("SpaceToDepth", blockSize=1 << 16)
    node = Node("SPACE_TO_DEPTH", [blank("f4", [1, 0, 0, 1])], [blank("f4", 1)], block)
    assert "pluck cannot serve" in run(wheel, node, "without_stock_kernels").log


def damage(node, rng):
    """Changes one shape, dtype, constant, scale or option, or drops a tensor."""
    side = node.inputs if rng.integers(2) else node.outputs
    place = rng.integers(len(side))
    x = side[place] = Operand(**vars(side[place]))
    extreme = int(rng.choice([-(2**31), -7, -1, 0, 7, 2**31 - 1]))
    constants = [each for each in node.inputs if each.is_constant and each.array.dtype == "i4"]
    kind = rng.integers(7)
    if kind == 0 and constants:
        array = constants[rng.integers(len(constants))].array
        array.flat[rng.integers(array.size)] = extreme
    elif kind == 1 and isinstance(node.options, bytes):
        data = bytearray(node.options)
        data[-rng.integers(1, 99)] = rng.integers(256)
        node.options = bytes(data)
    elif kind == 1 and node.options and (wide := sorted(WIDE_OPTIONS & set(vars(node.options)))):
        setattr(node.options, rng.choice(wide), extreme)
    elif kind == 2:
        x.scale, x.zero_point = float(rng.choice([0, -1, np.nan, np.inf, 1e-40, 1e30, 1])), extreme
    elif kind == 3:
        x.array = np.ones(x.array.shape, rng.choice(["?", "i1", "u1", "i2", "i4", "i8", "f4"]))
    elif kind == 4 and len(side) > 1:
        del side[place]
    elif kind == 5:
        x.array = np.resize(x.array, x.array.shape[1:] if rng.integers(2) else (2, *x.array.shape))
    else:
        x.array = np.resize(x.array, [n + rng.integers(2) for n in x.array.shape])


WIDE_OPTIONS = {
    "axis",
    "batchDims",
    "blockSize",
    "strideH",
    "filterWidth",
    "beta",
    "alpha",
    "shrinkAxisMask",
}


@pytest.mark.parametrize(("op", "dtype"), MAKERS)
def test_a_damaged_node_is_rejected_or_runs(wheel, op, dtype):
    """With no stock kernels, since those trust a model. What `prepare` accepts must run."""
    for seed in SEEDS:
        node = random_node(op, dtype, seed)
        damage(node, np.random.default_rng([seed, *op.encode(), *dtype.encode()]))
        outcome = run(wheel, node, "without_stock_kernels")
        is_bad_value = re.search(r"index|range|nms|floor_", outcome.log.split("pluck: ")[-1])
        assert outcome.failure in ("", "prepare") or (
            outcome.failure == "invoke" and is_bad_value
        ), (seed, outcome.log)


def test_a_whole_model(wheel):
    """microWakeWord's "Okay Nabu", by Kevin Ahrendt: an i8 model that streams, with state."""
    path = next(EXTRAS.glob("pymicro_wakeword/**/okay_nabu.tflite"))
    model = schema.ModelT.InitFromPackedBuf(path.read_bytes())
    graph = model.subgraphs[0]
    # On noise its answer is always 0, so every activation becomes an output too.
    made = [int(index) for node in graph.operators for index in node.outputs]
    graph.outputs = [
        index for index in made if graph.tensors[index].type != schema.TensorType.RESOURCE
    ]
    rng = np.random.default_rng(0)
    runs = [
        [rng.integers(-128, 128, graph.tensors[graph.inputs[0]].shape, "i1")] for _ in range(30)
    ]
    call = (packed(model), runs, len(graph.outputs))
    expected = wheel.run(*call, None).outputs
    for registerer, kernels in (
        ("with_all_ops", {"copy", "lookup", "requantize"}),
        ("with_defaults", {"copy"}),
    ):
        outcome = wheel.run(*call, registerer)
        assert_identical(outcome, expected)
        assert set(outcome.kernels) == kernels
