# SPDX-License-Identifier: Apache-2.0
"""The Arduino framework. The test puts tests/packages/core in the platform's folder."""

from SCons.Script import DefaultEnvironment

env = DefaultEnvironment()
core = f"{env.PioPlatform().get_dir()}/core"
env.Append(CPPPATH=[core])
env.BuildSources("$BUILD_DIR/core", core)
