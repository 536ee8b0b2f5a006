# What the scripts share: the packages that the project needs, installing them, and building.
# shellcheck shell=bash disable=SC2034

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

# Debian 12's default Boost is too old. That of Debian 13 and Ubuntu 24.04 will do.
boost_version=
if grep -qsE '^(VERSION|DEBIAN)_CODENAME=bookworm' /etc/os-release; then boost_version=1.81; fi

# All that the terminal client needs.
client_packages=(
  cmake
  g++
  "libboost$boost_version-dev"
  libcli11-dev
  libexpected-dev
  libfmt-dev
  libncurses-dev
  libqrcodegencpp-dev
  libsodium-dev
  libssl-dev
  libutf8proc-dev
  ninja-build
  nlohmann-json3-dev
  pkgconf
)
build_packages=(
  "${client_packages[@]}"
  "libboost-url$boost_version-dev"
  libcurl4-openssl-dev
  libicu-dev
  libnats-dev
  libpq-dev
  libspdlog-dev
  libsqlite3-dev
  libssh-dev
  libtomlplusplus-dev
  prometheus-cpp-dev
  zlib1g-dev
)
test_packages=(
  catch2
  netcat-openbsd
  openssh-client
  openssl
  python3
  python3-jsonschema
  tmux
)
# Tests that need one of these are skipped without it.
optional_test_packages=(
  chromium
  firefox-esr
  haproxy
  nats-server
  postgresql
  prometheus
  webkit2gtk-driver
  xvfb
)
deb_packages=(dpkg-dev file libzstd-dev) # from Debian 13, a static OpenSSL needs the last
lint_packages=(clang-format-19 clang-tidy-19 git libclang-19-dev llvm-19-dev shellcheck)
clang_packages=(clang-19 libclang-rt-19-dev lld-19)

say() { printf '%s\n' "$*" >&2; }

die() {
  say "$@"
  exit 1
}

has() { command -v "$1" >/dev/null; }

# missing_packages PACKAGE...: prints those that are not installed.
missing_packages() {
  local known package
  known=$(dpkg-query --show --showformat='${db:Status-Status}=${Package} ' "$@" 2>/dev/null) || true
  for package in "$@"; do
    [[ " $known" == *" installed=$package "* ]] || echo "$package"
  done
}

# install_packages PACKAGE...: installs those that are missing, after saying which.
install_packages() {
  if ! has apt-get || ! has dpkg-query; then
    needed_without_apt="Without apt, install these yourself (the names are Debian's): $*"
    if ! has cmake || ! has ninja || ! has flock; then die "$needed_without_apt util-linux"; fi
    return
  fi

  local missing
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  if ((EUID != 0)); then
    has sudo || die "There is no sudo here. As root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  say "Installing: ${missing[*]}"
  # One broken source fails the update, though the others may have all that is needed.
  "${apt[@]}" update >&2 || true

  # Two versions of Boost's headers cannot be installed together, so apt may want to remove one.
  local answer=(--yes) plan
  plan=$(apt-get --simulate install --no-install-recommends "${missing[@]}" 2>&1) || true
  if [[ -t 0 && $plan == *$'\nRemv '* ]]; then answer=(); fi
  "${apt[@]}" install "${answer[@]}" --no-install-recommends "${missing[@]}" >&2 ||
    die "Installing failed. Mend the error above, or run: apt-get install ${missing[*]}"
}

# A job a core, unless memory is short: a compiler can take 1.5 GB.
parallel_jobs() {
  local cores fit
  cores=$(nproc)
  fit=$(awk '/^MemAvailable/ { print int($2 / 1500000) }' /proc/meminfo)
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((fit < 1 ? 1 : fit < cores ? fit : cores))}"
}

# configure PRESET [NAME=VALUE...]: runs CMake, unless it has already run with these settings.
configure() {
  local preset=$1 setting stale=
  shift
  [[ -f $root/build/$preset/build.ninja ]] || stale=yes
  for setting in "$@"; do
    grep -qsx "${setting%%=*}:[A-Z]*=${setting#*=}" "$root/build/$preset/CMakeCache.txt" ||
      stale=yes
  done
  [[ $stale ]] || return 0
  cmake -S "$root" --preset "$preset" --log-level=WARNING "${@/#/-D}" >&2 ||
    die "${needed_without_apt:-CMake failed. Mend the error above, or remove build/$preset.}"
}

# build PRESET [NAME=VALUE...] [TARGET...]: configures if need be, and builds.
build() (
  local preset=$1 word settings=() targets=()
  shift
  for word in "$@"; do
    if [[ $word == *=* ]]; then settings+=("$word"); else targets+=("$word"); fi
  done

  # Two builds in one folder would spoil each other's files.
  mkdir -p "$root/build"
  exec {lock}>"$root/build/$preset.lock"
  flock --nonblock "$lock" || { say "Waiting for another build to finish..." && flock "$lock"; }

  configure "$preset" "${settings[@]}"
  cd "$root/build/$preset" || exit
  [[ -f .ninja_deps ]] || say "Building. The first time takes a few minutes."
  ninja -j "$(parallel_jobs)" "${targets[@]}" >&2
)
