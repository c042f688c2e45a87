# shellcheck shell=bash
# The Debian packages and the container image, and trying them as a user would.

IMAGE=${IMAGE:-tendril}
BUILDAH=(buildah --storage-driver vfs)

build_packages() {
  need_packages build package
  build_binary tendril_runtime
  rm -rf build/release/packages
  (cd build/release && cpack >/dev/null)
  ls build/release/packages/*.deb
}

check_packages() {
  build_packages
  need_node
  node --test --test-concurrency=1 tests/shipping/{installed,debs,fetched}.test.mjs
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
