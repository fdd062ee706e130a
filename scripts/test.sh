#!/bin/bash
# Usage: scripts/test.sh [CONFIGURE-ARGUMENT]...
# On Debian: install what the tests and benchmarks need, build, and test.
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

install_packages ccache chromium node-typescript distcc man-db
install_packages dejagnu python3 wabt binaryen clang libclang-rt-dev gcc-multilib \
  csmith libcsmith-dev lld gnulib duktape-dev libstb-dev libxxhash-dev nlohmann-json3-dev
# The peer.  Debian 12 has version 22 only among its security updates.
peer=22
apt-cache show clang-$peer > /dev/null 2>&1 || peer=19
install_packages {clang,lld}-$peer {libclang-rt,libc++,libc++abi}-$peer-dev-wasm32
install_packages cmake f2c gdb gfortran libtool meson pkgconf tzdata valgrind
[ -x /usr/bin/ld.gold ] || install_packages binutils-gold
# The libraries of the benchmarks.
install_packages libeigen3-dev libfast-float-dev libfmt-dev libglm-dev libjsmn-dev \
  librapidxml-dev libutfcpp-dev pdqsort-dev rapidjson-dev robin-map-dev tao-pegtl-dev \
  uthash-dev
build "$@"
make -C build --no-print-directory check
