# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Progress and failures. Both go to stderr, which leaves stdout to a command's results.

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  printf '%s\n' "$output" | tail -n 60 >&2
  printf 'error: failed: %s\n' "$*" >&2
  return 1
}

passed_steps=0
failed_steps=()

# step NAME COMMAND...: runs the command in a subshell, and carries on if it fails.
step() {
  local name=$1 started=$SECONDS status
  shift
  # As the condition of an `if`, the command would run with `set -e` off.
  set +e
  (
    set -e
    "$@"
  )
  status=$?
  set -e
  if [ "$status" -eq 0 ]; then
    passed_steps=$((passed_steps + 1))
    say "$name: passed in $((SECONDS - started)) s"
  else
    failed_steps+=("$name")
    say "$name: FAILED"
  fi
}

# labelled LABEL COMMAND...: starts each line of the command's output with the label.
labelled() {
  "${@:2}" 2>&1 | while IFS= read -r line || [ -n "$line" ]; do printf '%s| %s\n' "$1" "$line"; done
}

# run_lane FUNCTION FILE: writes the number of its steps that passed, then the names of the others.
run_lane() {
  passed_steps=0 failed_steps=()
  "$1"
  printf '%s\n' "$passed_steps" ${failed_steps[@]+"${failed_steps[@]}"} >"$2"
}

# side_by_side FUNCTION...: runs the functions at once, and counts their steps with the others. One
# that waits for the network or for a long test then leaves no core idle.
side_by_side() {
  local folder lane name passed
  folder=$(mktemp -d)
  for lane in "$@"; do
    # The shell would otherwise cut a background job off from Ctrl-C and from the terminal.
    (
      trap - INT QUIT
      run_lane "$lane" "$folder/$lane"
    ) <&0 &
  done
  wait
  for lane in "$@"; do
    [ -f "$folder/$lane" ] || printf '0\n%s stopped early\n' "$lane" >"$folder/$lane"
    {
      read -r passed
      passed_steps=$((passed_steps + passed))
      while IFS= read -r name; do failed_steps+=("$name"); done
    } <"$folder/$lane"
  done
  rm -r "$folder"
}

# Ends a run of steps with their tally, and fails if one did.
finish_steps() {
  [ ${#failed_steps[@]} -eq 0 ] || printf 'failed: %s\n' "${failed_steps[@]}"
  echo "$passed_steps passed, ${#failed_steps[@]} failed"
  [ ${#failed_steps[@]} -eq 0 ]
}
