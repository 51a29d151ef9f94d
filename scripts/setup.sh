# Sourced by the other scripts: installs what is missing and builds what is stale.
# It prints only to standard error, and nothing at all if there is nothing to do.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

install_packages() {
  local missing=() package as_root=()
  for package in "$@"; do
    dpkg-query -W -f='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "installing: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  # Debian's MLIR 19 and 22 conflict. Stop, rather than remove the user's.
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    --no-remove --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# build TARGET [CMAKE-OPTIONS...]
build() (
  local target=$1 packages=(ccache clang-22 cmake graphviz libbenchmark-dev libclang-rt-22-dev
    libgtest-dev libmpfr-dev librapidcheck-dev libz3-dev lld-22 ninja-build python3
    python3-clang-22)
  shift
  [[ -n ${MLIR_DIR:-} ]] ||
    packages+=(libmlir-22-dev llvm-22-dev llvm-22-tools mlir-22-tools)
  # Without apt, the user brings these.
  if command -v apt-get >/dev/null; then install_packages "${packages[@]}"; fi

  cd "$root"
  mkdir -p build
  exec 9>build/.lock
  flock 9
  if [[ ! -f build/build.ninja || $# -gt 0 ]]; then
    cmake --preset release ${MLIR_DIR:+"-DMLIR_DIR=$MLIR_DIR"} "$@" >&2
  fi
  cmake --build --preset release --target "$target" |
    sed -u '/Re-checking globbed directories/d; /no work to do/d' >&2
)
