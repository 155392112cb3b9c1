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

# Ends a run of steps with their tally, and fails if one did.
finish_steps() {
  [ ${#failed_steps[@]} -eq 0 ] || printf 'failed: %s\n' "${failed_steps[@]}"
  echo "$passed_steps passed, ${#failed_steps[@]} failed"
  [ ${#failed_steps[@]} -eq 0 ]
}
