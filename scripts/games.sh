# shellcheck shell=bash
# The runtime for browsers and for Windows, and trying it in real engines.

TOOLS=$PWD/.deps

need_emscripten() {
  local version
  version=$(em++ -dumpversion 2>/dev/null) || version=0
  ((${version%%.*} < 4)) || return 0
  conda_install "$TOOLS/emscripten" emscripten=4.0.9
  # The one that comes with it is too old to optimise its output.
  conda_install "$TOOLS/binaryen" binaryen=121
  export EM_BINARYEN_ROOT=$TOOLS/binaryen
  export PATH=$TOOLS/emscripten/bin:$PATH
}

build_web() {
  need_packages build web
  need_node
  (
    need_emscripten
    emcmake cmake --preset web --log-level=WARNING >/dev/null
    cmake --build build/web -j "$JOBS" --target tendril_runtime
  )
  rm -rf build/npm
  cmake --install build/web --prefix build/npm >/dev/null
  (cd build/npm && npm pack --silent | sed 's|^|build/npm/|')
}

check_web() {
  need_packages test
  build_binary tendril_runtime
  build_web
  node --test --test-concurrency=1 tests/games/{node,browser}.test.mjs
}

build_windows() {
  need_packages build windows
  configure windows
  cmake --build build/windows -j "$JOBS" --target tendril_runtime
  echo build/windows/tendril.dll
}

check_windows() {
  need_packages wine
  need_node
  build_binary tendril_runtime
  build_windows
  node --test tests/games/windows.test.mjs
}

check_games() {
  need_packages games
  need_node
  build_binary tendril_runtime
  node --test tests/games/native.test.mjs
}
