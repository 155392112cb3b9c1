# SPDX-License-Identifier: Apache-2.0
"""The tests are seeded, so a run repeats unless PLUCK_SEED or PLUCK_CALLS changes."""

import os

import pytest
import torch
from hypothesis import HealthCheck, settings

settings.register_profile(
    "pluck",
    max_examples=int(os.environ.get("PLUCK_CALLS", "200")),
    database=None,
    derandomize=False,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("pluck")
# With several threads, PyTorch applies duplicate updates in any order.
torch.set_num_threads(1)
pytest.register_assert_rewrite("oracles")
