# shellcheck shell=bash
# Fuzzing the parsers, under AddressSanitizer and UndefinedBehaviorSanitizer.

# run_fuzzers [SECONDS [TARGET...]]: each target gets that long, on one core. What they learn stays
# in build/fuzz/corpus, and an input that fails goes to tests/fuzz/findings, where CI replays it.
run_fuzzers() {
  local seconds=${1:-600} targets=("${@:2}")
  need_packages build test check
  configure fuzz
  cmake --build build/fuzz -j "$JOBS" --target fuzzer
  ((${#targets[@]} > 0)) || mapfile -t targets < <(ls tests/fuzz/seeds)
  export -f fuzz say
  printf '%s\n' "${targets[@]}" | xargs -P "$JOBS" -I {} bash -c "fuzz {} $seconds"
}

# fuzz TARGET SECONDS
fuzz() {
  local corpus=build/fuzz/corpus/$1 findings=tests/fuzz/findings/$1/ log=build/fuzz/$1.log
  mkdir -p "$corpus" "$findings"
  # Valid input may take seconds, and the sanitizers multiply that.
  if TENDRIL_FUZZ=$1 build/fuzz/tests/fuzz/fuzzer "$corpus" "tests/fuzz/seeds/$1" \
    -max_total_time="$2" -max_len=2000 -timeout=120 -rss_limit_mb=4096 -report_slow_units=999 \
    -artifact_prefix="$findings" >"$log" 2>&1; then
    say "$1: $(tail -n 1 "$log")"
  else
    grep -v '^#[0-9]' "$log" | tail -n 60
    return 1
  fi
}
