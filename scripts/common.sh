# shellcheck shell=bash
# What the scripts here share.  Sourcing it moves to the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# install_packages NAME...: install those of the Debian packages that are missing.
install_packages () {
  local package missing=() as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2>&1)" = installed ] \
      || missing+=("$package")
  done
  [ ${#missing[@]} != 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "${missing[@]}"
}

# install_from_npm FOLDER NAME@VERSION...: have just those in FOLDER/node_modules.
install_from_npm () {
  [ "$(cat "$1/installed" 2>&1)" != "${*:2}" ] || return 0
  # Node.js from elsewhere brings its own, with which Debian's would conflict.
  type npm > /dev/null 2>&1 || install_packages npm
  rm -rf "$1"
  mkdir -p "$1"
  npm install --prefix "$1" --no-save --no-package-lock --no-audit --no-fund \
    --ignore-scripts --loglevel=error "${@:2}"
  echo "${*:2}" > "$1/installed"
}

# build CONFIGURE-ARGUMENT...: build in build/, for the system's default GCC or
# the one that PLUGIN_GCC=gcc-N names.  Without arguments, an earlier
# configuration stands.
build () {
  install_packages autoconf automake make gcc g++ libiberty-dev llvm wasi-libc \
    libclang-rt-dev-wasm32 nodejs xz-utils help2man
  local argument major
  major=$(/usr/bin/gcc -dumpversion)
  for argument in "$@"; do
    [[ ! $argument =~ ^PLUGIN_GCC=gcc-([0-9]+)$ ]] || major=${BASH_REMATCH[1]}
  done
  install_packages "g++-$major" "gcc-$major-plugin-dev" "gcc-$major-source"
  [[ " $* " = *' --disable-fortran '* ]] || install_packages "gfortran-$major"
  [ -f configure ] || autoreconf -i
  mkdir -p build
  if [ $# != 0 ] || [ ! -f build/Makefile ]; then
    (cd build && ../configure --quiet "$@")
  fi
  make -C build --no-print-directory -j"$(nproc)"
}
