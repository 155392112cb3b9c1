# SPDX-License-Identifier: Apache-2.0
"""Draws the bar charts of docs/performance.md. A bar is a gain: it starts at 1, on a log scale."""

import math
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# For each build, the gain of each row.
Gains = dict[str, dict[str, float]]

COLORS = ("#E69F00", "#0072B2", "#A6CEE3")
WIDTH_INCHES = 9

# Text stays text, and the same figures give the same file.
matplotlib.rcParams.update({"svg.hashsalt": "pluck", "svg.fonttype": "none", "font.size": 9})


def draw_bars(
    axes: Axes, gains: Gains, rows: list[str], ticks: tuple[float, ...], labelled: bool = False
) -> None:
    height = 0.8 / len(gains)
    for number, (build, gain) in enumerate(gains.items()):
        places = [place - 0.4 + (number + 0.5) * height for place in range(len(rows))]
        lengths = [gain[row] - 1 for row in rows]
        bars = axes.barh(places, lengths, height, left=1, label=build, color=COLORS[number])
        if labelled:
            axes.bar_label(bars, [f"{gain[row]:.2f}" for row in rows], padding=3)
    every = [value for gain in gains.values() for value in gain.values()]
    margin = 1.3 if labelled else 1.1
    axes.set_xscale("log")
    axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.set_xticks([], minor=True)
    axes.set_xlim(min(1, *every) / margin, max(every) * margin)
    axes.set_yticks(range(len(rows)), rows)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.grid(axis="x", color="0.88")
    axes.set_axisbelow(True)
    axes.spines[["top", "right", "left"]].set_visible(False)


def save(figure: Figure, caption: str, path: Path) -> None:
    handles, builds = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, builds, loc="outside upper center", ncols=len(builds), frameon=False)
    figure.supxlabel(caption, fontsize="medium")
    figure.savefig(path, metadata={"Date": None})


def draw_overview(gains: Gains, caption: str, path: Path) -> None:
    """A few rows, with their values."""
    rows = list(next(iter(gains.values())))
    figure = Figure(figsize=(WIDTH_INCHES, 0.8 + 0.6 * len(rows)), layout="constrained")
    draw_bars(figure.subplots(), gains, rows, (0.25, 0.5, 1, 2, 4), labelled=True)
    save(figure, caption, path)


def draw_ranking(gains: Gains, ticks: tuple[float, ...], caption: str, path: Path) -> None:
    """Many rows in three columns, the last build's best first."""
    *_, last = gains.values()
    rows = sorted(last, key=last.__getitem__, reverse=True)
    length = math.ceil(len(rows) / 3)
    figure = Figure(figsize=(WIDTH_INCHES, 0.9 + 0.18 * length), layout="constrained")
    for column, axes in enumerate(figure.subplots(1, 3)):
        draw_bars(axes, gains, rows[column * length :][:length], ticks)
        axes.set_ylim(length - 0.5, -0.5)
    save(figure, caption, path)
