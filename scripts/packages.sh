# shellcheck shell=bash
# Getting what the build needs: Debian's packages or conda-forge's, and npm's tools.

CMAKE_SETTINGS=()

say() { echo "dev: $*" >&2; }

on_debian_12() { grep -qs '^12\.' /etc/debian_version; }

missing_packages() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      echo "$package"
  done
}

can_be_root() { ((EUID == 0)) || { command -v sudo >/dev/null && id -nG | grep -qw sudo; } || sudo -n true 2>/dev/null; }

install_missing() {
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  say "installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# conda_install FOLDER PACKAGE...: with whichever of conda-forge's clients there is.
conda_install() {
  local client folder=$1
  shift
  [[ ! -f $folder/installed || $(<"$folder/installed") != "$*" ]] || return 0
  for client in micromamba mamba conda; do
    command -v "$client" >/dev/null || continue
    say "installing ${folder#"$PWD"/} from conda-forge"
    rm -rf "$folder"
    "$client" create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >/dev/null
    echo "$*" >"$folder/installed"
    return
  done
  say "this takes its tools from conda-forge: put micromamba, mamba or conda on the path. None needs root"
  return 1
}

# The compiler, the libraries and the tests' programs, in .deps/conda.
use_conda() {
  local folder=$PWD/.deps/conda list packages
  list=scripts/conda/linux-$(uname -m).lock
  [[ -f $list ]] || list=scripts/conda/wanted.txt
  mapfile -t packages <"$list"
  conda_install "$folder" "${packages[@]}"
  export PATH=$folder/bin:$PATH CXX=$folder/bin/g++ CMAKE_PREFIX_PATH=$folder
  export PKG_CONFIG_LIBDIR=$folder/lib/pkgconfig:$folder/share/pkgconfig
  export LDFLAGS=-Wl,-rpath,$folder/lib
  # Warnings are Debian's compilers' to give, and conda-forge's Boost is shared.
  # shellcheck disable=SC2034 # build.sh reads it
  CMAKE_SETTINGS=(-DTENDRIL_WERROR=OFF -DBoost_USE_STATIC_LIBS=OFF)
}

# need_packages LIST...: the names of files in scripts/packages. A checkout that has once used
# conda-forge keeps to it, as its build does.
need_packages() {
  local list packages=()
  for list in "$@"; do mapfile -t -O "${#packages[@]}" packages <"scripts/packages/$list.txt"; done
  if [[ ! -d .deps/conda ]] && on_debian_12 && { [[ -z $(missing_packages "${packages[@]}") ]] || can_be_root; }; then
    install_missing "${packages[@]}"
    return
  fi
  use_conda
  for list in "$@"; do
    [[ $list == build || $list == test ]] ||
      say "this also needs your system's equivalents of: $(xargs <"scripts/packages/$list.txt")"
  done
}

need_node() {
  command -v node >/dev/null || install_missing nodejs
  command -v npm >/dev/null || install_missing npm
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
