# SPDX-License-Identifier: Apache-2.0
# shellcheck shell=bash
# Usage: ./dev fuzz [SECONDS [64|32|64-small|32-small|TARGET...]]
# Fuzzes every kernel against the reference under ASan and UBSan, for 60 seconds by default.
# The native builds, of 64 or 32 bits and size-optimized or not, share the time. On a TARGET the
# corpus is replayed.
# By default it does 64, 32 (on x86), aarch64, cortex-m55 and cortex-m4.

seconds=${1-60}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || usage
stages=("${@:2}")
if [ ${#stages[@]} -eq 0 ]; then
  stages=(64)
  [ "$(uname -m)" != x86_64 ] || stages+=(32)
  stages+=(aarch64 cortex-m55 cortex-m4)
fi
native_builds=$(printf '%s\n' "${stages[@]}" | grep -cxE '(64|32)(-small)?' || true)
corpus=$root/build/fuzz-corpus
mkdir -p "$corpus"

# The table of calls for each kernel is long, so it stays in the log.
without_reach_table() { grep -v '^| '; }

fuzz_natively() {
  local folder=build/fuzz-$1 preset=host-sanitize${1#??} log status=0
  local flags="-gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all"
  if [[ $1 == 32* ]]; then
    need i686-linux-gnu-g++:g++-i686-linux-gnu lib32stdc++6
    flags+=" --target=i686-linux-gnu -msse2 -mfpmath=sse"
  fi
  configure "$preset" -B "$folder" -DPLUCK_LIBFUZZER=ON -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags" -DCMAKE_CXX_FLAGS_DEBUG=-O1 \
    -DPLUCK_OPTIMIZE_DEBUG=OFF
  compile "$folder" pluck_fuzz
  log=$folder/fuzz.log
  say "Fuzzing $folder; its log is $log"
  # The entropic schedule and a stack trace for each allocation would take most of the time.
  local TIMEFORMAT='CPU time: %0U s user, %0S s system'
  time ASAN_OPTIONS=malloc_context_size=0 "$folder/pluck_fuzz" -entropic=0 -max_len=256 \
    -len_control=0 -max_total_time=$(((seconds + native_builds - 1) / native_builds)) -timeout=30 \
    -artifact_prefix="$folder/" "$corpus" >"$log" 2>&1 || status=$?
  if [ "$status" -eq 0 ]; then
    grep -E '^(Done|Reach:)' "$log"
  else
    grep -vE '^#[0-9]|NEW_FUNC' "$log" | without_reach_table
  fi
  return "$status"
}

replay_corpus() {
  build "$1" pluck_fuzz_replay
  watch_alignment "$1"
  find build/fuzz-corpus -type f >"build/$1/corpus.txt"
  [ -s "build/$1/corpus.txt" ] || die "the corpus is empty: fuzz a native build first"
  say "Replaying the corpus on $1; the log is build/$1/fuzz.log"
  run_on "$1" pluck_fuzz_replay --corpus "build/$1/corpus.txt" 2>&1 | tee "build/$1/fuzz.log" |
    without_reach_table
}

for stage in "${stages[@]}"; do
  case $stage in
    64 | 32 | 64-small | 32-small) step "fuzz $stage" fuzz_natively "$stage" ;;
    *) step "corpus on $stage" replay_corpus "$stage" ;;
  esac
done
finish_steps
