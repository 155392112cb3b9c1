# SPDX-License-Identifier: Apache-2.0
"""The Conan 2 recipe: `conan create .` in this folder."""

import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout

VALUES = ("max_rank", "data_dtypes", "index_dtypes", "memory_profile")
SWITCHES = ("force_scalar", "prefer_size", "no_messages")


class Pluck(ConanFile):
    name = "pluck"
    description = "Tensor indexing and selection kernels for firmware, without a heap"
    license = "Apache-2.0"
    package_type = "static-library"
    settings: Any = ("os", "arch", "compiler", "build_type")
    options: Any = {
        "max_rank": ["ANY"],
        "data_dtypes": ["ANY"],
        "index_dtypes": ["ANY"],
        "memory_profile": ["default", "small", "large"],
        **dict.fromkeys((*SWITCHES, "optimize_debug", "fPIC"), [True, False]),
    }
    default_options = {
        "max_rank": 8,
        "data_dtypes": "all",
        "index_dtypes": "all",
        "memory_profile": "default",
        "optimize_debug": True,
        "fPIC": True,
        **dict.fromkeys(SWITCHES, False),
    }
    exports_sources = (
        "CMakeLists.txt",
        "LICENSE",
        "cmake/*",
        "platform/*",
        "runtime/*",
        "kernels/*",
    )

    def set_version(self) -> None:
        config = Path(self.recipe_folder, "platform/include/pluck/config.h").read_text()
        self.version = ".".join(re.findall(r"#define PLUCK_VERSION_[A-Z]+ (\d+)", config))

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        for option in (*VALUES, *SWITCHES, "optimize_debug"):
            toolchain.cache_variables[f"PLUCK_{option.upper()}"] = str(
                self.options.get_safe(option)
            )
        toolchain.cache_variables["PLUCK_WERROR"] = False
        toolchain.cache_variables["CMAKE_INSTALL_LIBDIR"] = "lib"
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        # The build has already turned the options into macros.
        flags = Path(self.package_folder, "lib/pkgconfig/pluck.pc").read_text()
        core = self.cpp_info.components["core"]
        core.libs = ["pluck"]
        core.defines = re.findall(r" -D(\S+)", flags)
        core.set_property("cmake_target_name", "pluck::pluck")
        if Path(self.package_folder, "lib/libpluck_thread_pool.a").exists():
            pool = self.cpp_info.components["thread_pool"]
            pool.libs = ["pluck_thread_pool"]
            pool.requires = ["core"]
            pool.system_libs = ["pthread"]
        self.cpp_info.set_property("cmake_target_name", "pluck::all")
