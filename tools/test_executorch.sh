# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev test executorch [--wheel 1.5|1.6] [--few-dtypes] [PYTEST_ARGUMENT...]
# Runs exported programs on the ExecuTorch wheel's runtime with pluck, and compares with PyTorch.
# --few-dtypes tests the hand-over from a pluck with only i8 and f32 data, i32 indices and rank 4.

version=1.5
tests=integrations/executorch/test
folder=executorch
# The build that compiles fastest. The fast paths are for pluck's own suites to test.
options=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG= -DPLUCK_PREFER_SIZE=ON
  -DPLUCK_FORCE_SCALAR=ON)
while [ $# -gt 0 ]; do
  case $1 in
    --wheel)
      [[ ${2-} == 1.[56] ]] || die "--wheel takes 1.5 or 1.6"
      version=$2
      shift
      ;;
    --few-dtypes)
      export PLUCK_EXECUTORCH_FEW_DTYPES=1
      folder=executorch-few-dtypes
      options+=(-DFEW_DTYPES=ON)
      tests=integrations/executorch/test/test_few_dtypes.py
      ;;
    *) break ;;
  esac
  shift
done

use_executorch "$version"
configure_executorch $folder "${options[@]}"
compile "$PLUCK_EXECUTORCH_BUILD"
quietly "$PLUCK_EXECUTORCH_BUILD/compatibility/pluck_compatibility_executorch"
python -m pytest -q -p no:cacheprovider --disable-warnings --tb=native -p no:logging "$tests" "$@"
