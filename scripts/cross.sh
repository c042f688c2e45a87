# shellcheck shell=bash
# The same bytes from another compiler, and from another kind of CPU under emulation.

SYSROOT=$PWD/.deps/arm64

# Unpacks Debian's arm64 libraries into the folder that cmake/arm64.cmake names.
need_arm64_libraries() {
  local folder=$PWD/.deps/apt-arm64 wanted packages file
  wanted=$(grep -hE '^(lib|fonts|nlohmann|zlib)' scripts/packages/{build,test}.txt)
  [[ $(cat "$SYSROOT/packages.txt" 2>/dev/null) != "$wanted" ]] || return 0
  say "fetching arm64 libraries into .deps/"
  mapfile -t packages <<<"$wanted"
  private_apt "$folder" arm64 update
  private_apt "$folder" arm64 install -y --download-only --no-install-recommends \
    libc6-dev "${packages[@]}"
  rm -rf "$SYSROOT"
  for file in "$folder"/archives/*.deb; do dpkg -x "$file" "$SYSROOT"; done
  # Absolute links would lead out to this machine's own files.
  while read -r file; do
    ln -sfnr "$SYSROOT$(readlink "$file")" "$file"
  done < <(find "$SYSROOT" -type l -lname '/*')
  rm -rf "$folder"
  echo "$wanted" >"$SYSROOT/packages.txt"
}

# check_bytes PRESET [EMULATOR...]
check_bytes() {
  local preset=$1
  shift
  configure "$preset"
  cmake --build "build/$preset" -j "$JOBS" --target tendril unit_tests
  ctest --test-dir "build/$preset" -j "$JOBS" --output-on-failure --no-tests=error -R Pinned
  "$@" "build/$preset/tendril" info
  EMULATOR="$*" TENDRIL=build/$preset/tendril node --test tests/sameness/*.test.mjs
  "$@" "build/$preset/tendril" test scenes --report "build/$preset/report"
}

run_cross() {
  need_packages build test cross
  need_node
  build_binary
  need_arm64_libraries
  check_bytes clang
  check_bytes arm64 qemu-aarch64 -cpu cortex-a72 -L "$SYSROOT"
}
