# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev lint [--fix] [FILE...]
# Checks format, static analysis, layout and generated files, in every file or those named.
# --fix first adds SPDX lines, and rewrites the files with clang-format and ruff.

fix=false
if [ "${1-}" = --fix ]; then
  fix=true
  shift
fi
need git:git python3:python3
files=()
if [ $# -eq 0 ]; then
  while IFS= read -r file; do
    [ ! -f "$file" ] || files+=("$file")
  done < <(git ls-files --cached --others --exclude-standard)
  [ ${#files[@]} -gt 0 ] || die "git lists no files here"
fi
for file in "$@"; do
  [[ $file == /* ]] || file=$caller_dir/$file
  [ -f "$file" ] || die "there is no file $file"
  files+=("$(realpath --relative-to="$root" "$file")")
done

native=() python=() typed=() shell=() workflows=()
for file in "${files[@]}"; do
  case $file in
    *.h | *.c | *.cpp) native+=("$file") ;;
    */test_*.py | */conftest.py) python+=("$file") ;;
    *.py) python+=("$file") typed+=("$file") ;;
    *.sh | dev | .ci/run | toolchains/board/run-qemu) shell+=("$file") ;;
    .github/workflows/*.yml | .github/workflows/*.yaml) workflows+=("$file") ;;
  esac
done

# One run for each folder, because scripts in different folders may share a name.
check_types() {
  local folder file status=0
  for folder in $(dirname "${typed[@]}" | sort -u); do
    local group=()
    for file in "${typed[@]}"; do
      [ "$(dirname "$file")" != "$folder" ] || group+=("$file")
    done
    mypy --no-error-summary "${group[@]}" || status=1
  done
  return $status
}

# Two private headers that define one name break the one-definition rule, which no compiler notices
# until a user's build optimises across files.
check_headers_together() {
  python3 tools/lib/check_layers.py --portable-headers | sed 's/.*/#include "&"/' |
    c++ -std=c++17 -fsyntax-only -I. -Iplatform/include -Iruntime/include -Ikernels/include -xc++ -
}

# Debian has no actionlint, so it comes from conda-forge unless it is installed.
check_workflows() {
  local env=$root/build/actionlint
  PATH=$PATH:$env/bin
  if ! command -v actionlint >/dev/null; then
    command -v micromamba >/dev/null || die "install actionlint or micromamba"
    quietly micromamba create -y -p "$env" -c conda-forge 'actionlint=1.7'
  fi
  actionlint "${workflows[@]}"
}

if $fix; then python3 tools/lib/check_spdx.py --fix "${files[@]}"; fi
step "SPDX lines" python3 tools/lib/check_spdx.py "${files[@]}"
if [ ${#native[@]} -gt 0 ]; then
  # clang-tidy also parses the Python shim, which includes DLPack's header.
  need clang-format:clang-format clang-tidy:clang-tidy clang++:clang \
    /usr/include/dlpack/dlpack.h:libdlpack-dev
  if $fix; then clang-format -i "${native[@]}"; fi
  step clang-format clang-format --dry-run --Werror "${native[@]}"
  step layers python3 tools/lib/check_layers.py "${native[@]}"
  # Only for its compile commands. clang-tidy cannot read GCC's precompiled headers.
  configure host -B build/lint -DPLUCK_PRECOMPILE_HEADERS=OFF
  step "headers together" check_headers_together
  step clang-tidy python3 tools/lib/run_clang_tidy.py build/lint "${native[@]}"
fi
[ $# -gt 0 ] || step "generated files" ./dev generate --check
if [ ${#python[@]} -gt 0 ]; then
  # Pinned, because a new release formats and warns differently.
  use_python lint 'ruff==0.17.*' 'mypy==2.5.*' numpy
  if $fix; then ruff check --fix-only "${python[@]}" && ruff format "${python[@]}"; fi
  step "ruff format" ruff format --diff --quiet "${python[@]}"
  step "ruff check" ruff check --quiet "${python[@]}"
  [ ${#typed[@]} -eq 0 ] || step mypy check_types
fi
if [ ${#shell[@]} -gt 0 ]; then
  need shellcheck:shellcheck
  step shellcheck shellcheck "${shell[@]}"
fi
if [ ${#workflows[@]} -gt 0 ]; then
  if [ $# -gt 0 ] || [ -n "${CI-}" ] || command -v actionlint micromamba >/dev/null; then
    # actionlint passes the scripts in a workflow to shellcheck.
    need shellcheck:shellcheck
    step actionlint check_workflows
  else
    say "Skipping ${workflows[*]}: install actionlint or micromamba to check it"
  fi
fi
finish_steps
