# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev test pipelines [PYTEST_ARGUMENT...]
# Runs photos through pluck, real networks in LiteRT and pluck again, against MediaPipe's results.

need /usr/share/gcompris-qt/rcc/leftright.rcc:gcompris-qt-data
build host pluck_pipelines
# The models, their makers' pipelines, LiteRT and photos. The packages' own lists of what they need
# would bring JAX, OpenCV and more, all unused. examples/record.py runs here too.
use_python pipelines --no-deps mediapipe==0.10.21 'protobuf==4.25.*' absl-py attrs flatbuffers \
  pymicro-wakeword==2.5.0 pymicro-features 'ai-edge-litert==2.4.*' typing_extensions \
  'numpy==1.26.*' 'scikit-image==0.26.*' pillow pytest pluggy iniconfig packaging pygments
PYTHONPATH=examples python -B -m pytest -q -p no:cacheprovider tests/pipelines "$@"
