# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev package [FOLDER]
# Makes the drop-in, the PlatformIO and Arduino libraries and the CMSIS-Pack, by default in build/packages.

[ $# -le 1 ] || usage
folder=${1-$root/build/packages}
[[ $folder == /* ]] || folder=$caller_dir/$folder
need python3:python3
python3 -B tools/lib/package/package.py "$folder"
