# shellcheck shell=bash
# Getting what the build needs: Debian's packages and npm's tools.

say() { echo "dev: $*" >&2; }

on_debian_12() { grep -qs '^12\.' /etc/debian_version; }

install_missing() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# need_packages LIST...: the names of files in scripts/packages.
need_packages() {
  local list packages=()
  for list in "$@"; do mapfile -t -O "${#packages[@]}" packages <"scripts/packages/$list.txt"; done
  if on_debian_12; then
    install_missing "${packages[@]}"
    return
  fi
  say "this is not Debian 12, so install your system's equivalents of: ${packages[*]}"
  say "or use Docker: docker build -t tendril -f docker/Dockerfile . &&" \
    "docker run --rm -p 8080:8080 tendril"
  command -v cmake >/dev/null && command -v ninja >/dev/null
}

need_node() {
  if on_debian_12; then
    command -v node >/dev/null || install_missing nodejs
    command -v npm >/dev/null || install_missing npm
  fi
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

debian_mirror() {
  local mirror
  # shellcheck disable=SC2016 # apt expands this
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
    'Release: bookworm' 'Component: main' | sed -n 1p)
  echo "${mirror:-http://deb.debian.org/debian}"
}

# private_apt FOLDER ARCH ARG...: apt-get with its own sources, lists and cache in FOLDER, and
# nothing installed. It needs no root and leaves the machine's apt as it was.
private_apt() {
  local folder=$1 arch=$2 mirror
  shift 2
  mkdir -p "$folder/lists/partial" "$folder/archives/partial"
  touch "$folder/status"
  mirror=$(debian_mirror)
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main" \
    >"$folder/sources.list"
  apt-get -qq -o Dir::Etc::SourceList="$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State="$folder" -o Dir::State::Lists="$folder/lists" \
    -o Dir::State::status="$folder/status" -o Dir::Cache="$folder" -o Debug::NoLocking=1 \
    -o APT::Architecture="$arch" -o APT::Architectures="$arch" \
    -o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none "$@"
}
