# SPDX-License-Identifier: Apache-2.0
"""Random valid nodes of each op that the adapter serves, in a module for each of its *_ops.cpp."""

# Importing a module enters its functions in MAKERS.
from . import detection, elementwise, images, indexing, layout, reductions  # noqa: F401
from .base import MAKERS, Node, blank, random_node

__all__ = ["MAKERS", "Node", "blank", "random_node"]
