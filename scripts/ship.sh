# shellcheck shell=bash
# The Debian packages, the tarball and the container image, and trying them as a user would.

IMAGE=${IMAGE:-tendril}
BUILDAH=(buildah --storage-driver vfs)

build_packages() {
  need_packages build package
  build_binary tendril_runtime
  rm -rf build/release/packages
  (cd build/release && cpack >/dev/null)
  build_tarball
  ls build/release/packages/*.{deb,tar.gz}
}

# The program with every library that it loads, the C library and its loader among them.
build_tarball() {
  local name folder library package
  cmake --build build/release -j "$JOBS" --target launcher
  name=tendril-$("$TENDRIL" --version | grep -oE '[0-9]+(\.[0-9]+)+')-linux-$(uname -m)
  folder=build/release/packages/$name
  mkdir -p "$folder"/{lib,licences}
  cp build/release/cli/launcher "$folder/tendril"
  strip -o "$folder/lib/tendril" "$TENDRIL"
  cp build/release/copyright "$folder/licences/tendril"
  for library in $(ldd "$TENDRIL" | grep -oE '/\S+'); do
    cp -L "$library" "$folder/lib/"
    library=$(realpath "$library")
    package=$(dpkg --search "*${library#/usr}" | sed 's/:.*//;q')
    # shellcheck disable=SC2016 # dpkg expands these
    dpkg-query -W -f 'Built by Debian from its ${source:Package} ${source:Version}.\n\n' "$package" |
      cat - "/usr/share/doc/$package/copyright" >"$folder/licences/$package"
  done
  mv "$folder"/lib/ld-linux* "$folder/lib/ld.so"
  tar -czf "$folder.tar.gz" --owner=0 --group=0 -C "${folder%/*}" "$name"
  rm -r "$folder"
}

check_packages() {
  build_packages
  need_node
  node --test --test-concurrency=1 tests/shipping/{installed,debs,tarball,fetched}.test.mjs
}

# Without an engine there may be no registry either, so Debian comes from this machine's mirror.
need_local_base() {
  local root container
  ! "${BUILDAH[@]}" inspect --type image "$1" >/dev/null 2>&1 || return 0
  say "making the base image $1"
  root=$(mktemp -d)
  debootstrap --variant=minbase bookworm "$root" "$(debian_mirror)" >/dev/null
  rm -rf "$root"/var/cache/apt/archives/*.deb "$root"/var/lib/apt/lists/*_*
  container=$("${BUILDAH[@]}" from scratch)
  "${BUILDAH[@]}" add --quiet "$container" "$root" /
  "${BUILDAH[@]}" commit --quiet --rm "$container" "$1"
  rm -rf "$root"
}

# check_image [BUILD_ARG...]
check_image() {
  local engine base=${BASE:-debian:12-slim} build
  for engine in docker podman buildah; do
    ! "$engine" info >/dev/null 2>&1 || break
  done
  build=("$engine" build)
  [[ $engine != podman ]] || build+=(--format docker) # OCI's format has no health check
  if [[ $engine == buildah ]]; then
    ((EUID == 0)) || { say "without Docker or Podman this needs root" && return 1; }
    need_packages image
    base=${BASE:-localhost/tendril-base}
    need_local_base "$base"
    build=("${BUILDAH[@]}" build --isolation chroot --format docker --pull-never)
  fi
  "${build[@]}" --build-arg BASE="$base" -f docker/Dockerfile -t "$IMAGE" "$@" .
  need_node
  ENGINE=$engine IMAGE=$IMAGE BASE=$base node --test tests/shipping/image.test.mjs
}
