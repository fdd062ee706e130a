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
