# SPDX-License-Identifier: Apache-2.0
"""Times pluck, PyTorch, NumPy and ONNX Runtime in turns, and checks that their results agree.

Rows go to stdout; headings and summaries to stderr. A figure is the best of many calls, and for a
peer that of its fastest way. pluck is timed in C++, through its registry and with all its checks.
The peers are timed from Python, so their figures include a call's overhead there.
"""

import argparse
import functools
import math
import os
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import onnxruntime
import pluck
import torch
from oracles import onnx_session, to_numpy
from peer_arithmetic import ARITHMETIC
from peer_workloads import SCALABLE, SELECTION, Inputs, Way, Workload

WORKLOADS = SELECTION | ARITHMETIC
PEERS = ("torch", "numpy", "onnxruntime")
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# Longer than any contender's threads spin once they are idle.
PAUSE_SECONDS = 0.002
TURN_MICROSECONDS = 2000


@dataclass
class Contender:
    name: str
    threads: int
    time_one_call: Callable[[], float]
    best: float = math.inf

    def take_turn(self) -> None:
        torch.set_num_threads(self.threads)
        time.sleep(PAUSE_SECONDS)
        spent, calls = 0.0, 0
        while spent < TURN_MICROSECONDS or calls < 2:
            microseconds = self.time_one_call()
            self.best = min(self.best, microseconds)
            spent, calls = spent + microseconds, calls + 1


def time_way(way: Way) -> float:
    start = time.perf_counter_ns()
    way()
    return (time.perf_counter_ns() - start) / 1000


def prepare(workload: Workload, threads: int) -> pluck.Call:
    return pluck.Call(
        workload.kernel, workload.inputs, workload.outputs, workload.attributes, threads
    )


def onnx_ways(workload: Workload, threads: int) -> list[Way]:
    """A plain run, and one whose inputs and outputs are bound beforehand."""
    if (node := workload.onnx) is None:
        return []
    session = onnx_session(
        node.op, workload.inputs, node.attributes, len(workload.outputs), node.constants, threads
    )
    feed = {f"x{i}": array for i, array in enumerate(workload.inputs)}
    outputs = [np.zeros_like(result) for result in session.run(None, feed)]
    binding = session.io_binding()
    for name, array in feed.items():
        binding.bind_cpu_input(name, array)
    for i, array in enumerate(outputs):
        binding.bind_output(f"y{i}", "cpu", 0, array.dtype, array.shape, array.ctypes.data)

    def run_bound() -> list[np.ndarray]:
        session.run_with_iobinding(binding)
        return outputs

    return [functools.partial(session.run, None, feed), run_bound]


def contenders_for(name: str, workload: Workload, pools: dict[int, pluck.Pool]) -> list[Contender]:
    serial = prepare(workload, 1)
    serial.run()
    expected = workload.essence(serial.results())

    def check(who: str, results: object) -> None:
        arrays = to_numpy(results)
        found = workload.essence(arrays if isinstance(arrays, list) else [arrays])
        tolerance = workload.tolerance if who in PEERS else 0
        if found.shape != expected.shape or not np.allclose(found, expected, tolerance, tolerance):
            sys.exit(f"{name}: the result of {who} differs from that of pluck on one thread")

    contenders = [Contender("pluck", 1, serial.run)]
    for threads, pool in pools.items():
        call = prepare(workload, threads)
        call.run(pool)
        check(f"pluck on {threads} threads", call.results())
        contenders.append(Contender("pluck", threads, functools.partial(call.run, pool)))

    for threads in sorted({1, CORES}):
        torch.set_num_threads(threads)
        arrays = workload.inputs + [np.zeros_like(result) for result in serial.results()]
        tensors = map(torch.from_numpy, arrays)
        ways = (workload.torch(*tensors), workload.numpy(*arrays), onnx_ways(workload, threads))
        for peer, its_ways in zip(PEERS, ways, strict=True):
            for way in its_ways:
                check(peer, way())
                contenders.append(Contender(peer, threads, functools.partial(time_way, way)))
    return contenders


def note(*cells: object) -> None:
    print(*cells, sep="\t", file=sys.stderr, flush=True)


def print_row(name: str, *figures: float) -> None:
    cells = ("-" if math.isinf(figure) else f"{figure:.2f}" for figure in figures)
    print(name, *cells, sep="\t", flush=True)


def best_of(contenders: list[Contender], names: tuple[str, ...], threads: int) -> float:
    chosen = (c.best for c in contenders if c.name in names and c.threads == threads)
    return min(chosen, default=math.inf)


def compare_with_peers(names: list[str], rounds: int, pools: dict[int, pluck.Pool]) -> None:
    columns = "workload pluck_us best_peer_us ratio torch_us numpy_us onnxruntime_us"
    note(*f"{columns} pluck_all_cores_us best_peer_all_cores_us two_thread_speed_up".split())
    ratios: dict[int, dict[str, float]] = {1: {}, CORES: {}}
    for name in names:
        contenders = contenders_for(name, WORKLOADS[name](Inputs()), pools)
        for _ in range(rounds):
            for contender in contenders:
                contender.take_turn()
        ours = {threads: best_of(contenders, ("pluck",), threads) for threads in (1, 2, CORES)}
        theirs = {threads: best_of(contenders, PEERS, threads) for threads in ratios}
        for threads in ratios:
            ratios[threads][name] = theirs[threads] / ours[threads]
        each_peer = (best_of(contenders, (peer,), 1) for peer in PEERS)
        threaded = (ours[CORES], theirs[CORES], ours[1] / ours[2])
        print_row(name, ours[1], theirs[1], ratios[1][name], *each_peer, *threaded)
    for threads, by_name in ratios.items():
        mean, least = statistics.geometric_mean(by_name.values()), min(by_name.values())
        worst = min(by_name, key=by_name.__getitem__)
        note(
            f"On {threads} of {CORES} cores: {mean:.2f} times as fast as the best peer (geometric "
            f"mean of {len(by_name)}); the least is {least:.2f}, on {worst}."
        )


def compare_small_calls(rounds: int, pool: pluck.Pool) -> None:
    """What it costs to offer two threads to calls that are too small, or only just large enough."""
    note("\nTime with two threads over time with one, the worst of 1 to 1024 rows:")
    note("kernel", "workers_awake", "at_us", "workers_asleep", "at_us")
    for name, make in SCALABLE.items():
        awake, asleep = [], []
        for rows in (2**power for power in range(11)):
            call = prepare(make(Inputs(), rows), 2)
            times = 1 + int(100 / call.run(times=5))
            samples = np.empty((rounds, 2, 2))
            for sample in samples:
                for column, offered in enumerate((None, pool)):
                    # Waits without sleeping, so that only the worker goes cold.
                    start = time.perf_counter()
                    while time.perf_counter() - start < 3e-4:
                        call.run()
                    sample[:, column] = call.run(offered, 1), call.run(offered, times)
            first, repeated = samples.min(0)
            asleep.append((first[1] / first[0], first[0]))
            awake.append((repeated[1] / repeated[0], repeated[0]))
        note(name, *(f"{figure:.2f}" for figure in (*max(awake), *max(asleep))))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench peers", description=__doc__)
    parser.add_argument("filters", nargs="*", help="only the workloads whose names hold one")
    parser.add_argument("--rounds", type=int, default=20, help="the turns that each one gets")
    arguments = parser.parse_args()
    names = [name for name in WORKLOADS if any(text in name for text in arguments.filters or [""])]
    if not names or arguments.rounds < 1:
        parser.error("nothing to measure")
    note(*(f"{module.__name__} {module.__version__}" for module in (torch, np, onnxruntime)))
    pools = {threads: pluck.Pool(threads) for threads in {2, CORES} - {1}}
    compare_with_peers(names, arguments.rounds, pools)
    if not arguments.filters:
        compare_small_calls(arguments.rounds, pools[2])


if __name__ == "__main__":
    main()
