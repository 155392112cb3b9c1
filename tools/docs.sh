# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev docs
# Builds the manual and the C++ and C reference as a site in build/site. Any warning fails it.

[ $# -eq 0 ] || usage
need doxygen:doxygen /usr/share/doxygen-awesome-css:doxygen-awesome-css
use_python docs 'mkdocs==1.6.*' 'mkdocs-material==9.8.*' 'mdformat-mkdocs==5.*'
export PYTHONDONTWRITEBYTECODE=1

rm -rf build/reference
python tools/lib/site/annotate_headers.py build/reference/include
doxygen tools/lib/site/Doxyfile
NO_MKDOCS_2_WARNING=1 quietly mkdocs build --strict --config-file tools/lib/site/mkdocs.yml
say "Open build/site/index.html"
