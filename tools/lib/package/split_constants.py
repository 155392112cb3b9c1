# SPDX-License-Identifier: Apache-2.0
"""Keeps GCC from pooling the constants of unrelated kernels, which the linker could not separate.

Even with -fdata-sections, a file has one section for the strings in its tables and one for the
structs that its functions copy from constants. That is harmless in small files. In the joined one,
a kernel would link all of the text, and every loop that such a struct points to.
"""

import re

from declarations import TOKEN

# The structs of function pointers that functions return by value. `./dev test packages --long`
# shows that one is missing here, as a kernel that takes more flash than it should.
LOOP_CHOICES = ("BilinearKernel", "HalfRuns", "HitTest", "PoolKernel")

PRELUDE = """\
#if defined(__GNUC__) && __GNUC__ >= 9 && !defined(__clang__)
// A struct with this empty member is filled in place, and not copied from a shared section.
namespace pluck::detail {{
struct NotPooled {{
  NotPooled() {{}}
}};
}}  // namespace pluck::detail
#define PLUCK_NOT_POOLED [[no_unique_address]] NotPooled not_pooled{{}};

// A string lies in the section of the first function that uses it, so these give each its own.
#define PLUCK_TEXT(number, text) \\
  __attribute__((used, no_reorder)) static const char* pluck_text_##number() {{ return text; }}
{texts}
#else
#define PLUCK_NOT_POOLED
#endif

"""


def split_constants(source: str) -> str:
    for name in LOOP_CHOICES:
        definition = rf"^(struct {name} \{{\n(?:.*\n)*?)\}};"
        source, count = re.subn(definition, r"\1  PLUCK_NOT_POOLED\n};", source, flags=re.M)
        if count == 0:
            raise SystemExit(f"{__file__}: there is no struct {name}")
    # Only assembly has escapes.
    texts = sorted({token for token in TOKEN.findall(source) if re.fullmatch(r'"[^\\]*"', token)})
    lines = (f"PLUCK_TEXT({number}, {text})" for number, text in enumerate(texts))
    return PRELUDE.format(texts="\n".join(lines)) + source
