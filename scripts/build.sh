# shellcheck shell=bash
# Building, and running the tests.

export TENDRIL=$PWD/build/release/tendril
# One for each core, as far as there are 1.5 GB for each.
JOBS=${JOBS:-$(awk -v cores="$(nproc)" '/^MemTotal/ { n = int($2 / 1500000); print (n < 1 ? 1 : n < cores ? n : cores) }' /proc/meminfo)}

# configure PRESET [CMAKE_ARG...]
configure() {
  cmake --preset "$@" "${CMAKE_SETTINGS[@]}" --log-level=WARNING >/dev/null
}

# build_binary [TARGET...]: the command, and those too.
# shellcheck disable=SC2120
build_binary() {
  need_packages build
  [[ -f $TENDRIL ]] || say "building Tendril, which the first time takes about two minutes on two cores"
  configure release
  cmake --build build/release -j "$JOBS" --target tendril "$@"
}

build_peers() {
  need_packages build test
  need_node
  configure release -DTENDRIL_TESTS=ON
  cmake --build build/release -j "$JOBS" --target tendril peers
}

run_tests() {
  need_packages build test
  need_node
  configure release -DTENDRIL_TESTS=ON
  cmake --build build/release -j "$JOBS"
  ctest --test-dir build/release -j "$JOBS" --output-on-failure --no-tests=error
  "$TENDRIL" test scenes --report build/report
  node --test --test-concurrency=1 tests/{layers,sameness,frozen}/*.test.mjs \
    tests/shipping/installed.test.mjs
  if [[ -d .deps/conda ]] && ! command -v "${CHROMIUM:-chromium}" >/dev/null; then
    say "the page was NOT tested: conda-forge has no Chromium. Install one, or set CHROMIUM to it"
    return
  fi
  node --test --test-concurrency=1 tests/browser/*.test.*js
}

# run_sanitized PRESET
run_sanitized() {
  need_packages build test check
  configure "$1"
  cmake --build "build/$1" -j "$JOBS" --target unit_tests
  ctest --test-dir "build/$1" -j "$JOBS" --output-on-failure --no-tests=error -L unit
}
