# SPDX-License-Identifier: Apache-2.0
"""Has ExecuTorch's generator register the operators of some yaml files.

Usage: generate_registration.py OUTPUT YAML...
The wheel has the generator but not its file templates, so the frame around its output is ours.
"""

import sys
from pathlib import Path

import torchgen
from executorch.codegen import gen
from torchgen.selective_build.selector import SelectiveBuilder

FRAME = """\
#include <executorch/runtime/kernel/kernel_includes.h>
#include <executorch/runtime/kernel/operator_registry.h>
#include <executorch/runtime/platform/profiler.h>

#include <tuple>

{declarations}

namespace torch::executor {{
using executorch::runtime::Span;
static const Kernel kKernels[] = {{{kernels}}};
static const Error kRegistered = executorch::runtime::register_kernels(kKernels);
}}
"""


def main(output: str, *yamls: str) -> None:
    yaml = f"{output}.yaml"
    Path(yaml).write_text("".join(Path(path).read_text() for path in yamls))
    aten = Path(torchgen.__file__).parent / "packaged/ATen/native"
    everything = SelectiveBuilder.get_nop_selector()
    parsed, _ = gen.parse_yaml_files(
        str(aten / "tags.yaml"), str(aten / "native_functions.yaml"), yaml, None, everything, False
    )
    declarations = gen.get_native_function_declarations_from_ns_grouped_kernels(
        ns_grouped_kernels=gen.get_ns_grouped_kernels(
            native_functions=parsed.native_functions,
            kernel_index=parsed.kernel_index,
            native_function_decl_gen=gen.compute_native_function_declaration,
        )
    )
    unbox = gen.ComputeCodegenUnboxedKernels(everything, False, False)
    kernels = [
        unbox((function, entry))
        for function in parsed.native_functions
        for entry in parsed.kernel_index.get_kernels(function).items()
    ]
    text = FRAME.format(declarations="\n".join(declarations), kernels="".join(kernels))
    Path(output).write_text(text.replace("TORCH_API ", ""))


if __name__ == "__main__":
    main(*sys.argv[1:])
