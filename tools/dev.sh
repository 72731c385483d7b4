#!/usr/bin/env bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#
# Installs what is missing, builds into build/, and does one job.
set -euo pipefail

usage="usage: tools/dev.sh build|demo|test|qemu|lint|bench
  build  build asc-clang into build/bin
  demo   compile and run docs/examples/vector_add.asc
  test   run the test suite
  qemu   run the API, runtime and sanitizer tests for AArch64, under QEMU
  lint   run the formatters, the linters and the type checker
  bench  run the benchmarks, and print their ratios"

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$root"
torch=$root/build/pytorch

build_packages=(clang-22 libclang-22-dev libclang-cpp22-dev libclang-rt-22-dev
  llvm-22-dev llvm-22-tools lld-22 libsleef-dev cmake ninja-build
  nlohmann-json3-dev python3 python3-hypothesis python3-numpy)
test_packages=(ccache chromium-headless-shell dpkg-dev file gcovr gdb git
  libbenchmark-dev libgtest-dev make python3-pip python3-pytest
  python3-pytest-xdist python3-setuptools python3-wheel)
lint_packages=(clang-format-22 clang-tidy-22 libbenchmark-dev libgtest-dev)
bench_packages=(clangd-22 libbenchmark-dev libopenblas-dev ocl-icd-opencl-dev
  oclgrind pocl-opencl-icd)

say() { printf 'dev.sh: %s\n' "$*" >&2; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

explain_conda() {
  cat >&2 <<'END'
dev.sh: apt has no Clang 22 here. conda-forge has it; install it with

  micromamba create -n asc -c conda-forge clangxx=22 clangdev=22 llvmdev=22 \
    compiler-rt=22 lld=22 lit=22 sleef cmake ninja nlohmann_json gtest numpy hypothesis
  micromamba activate asc

and run this command again.
END
  exit 1
}

install_packages() {
  command -v dpkg-query >/dev/null || explain_conda
  local missing=() package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "installing with apt-get: ${missing[*]}"
  as_root apt-get update -qq
  apt-cache show clang-22 >/dev/null 2>&1 || explain_conda
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs the packages for a job, unless an active conda environment has Clang.
prepare() {
  if [[ -x ${CONDA_PREFIX:-/nonexistent}/bin/clang-22 ]]; then
    llvm=$CONDA_PREFIX
  else
    install_packages "${build_packages[@]}" "$@"
    llvm=/usr/lib/llvm-22
  fi
}

# A build that was configured earlier has not looked for what prepare installs.
find_new_packages() {
  [[ ! -f build/build.ninja ]] || cmake --log-level=WARNING build
}

build() {
  if [[ ! -f build/build.ninja ]]; then
    say "building; the first time takes a few minutes"
    CC=$llvm/bin/clang CXX=$llvm/bin/clang++ cmake --preset release --log-level=WARNING
  fi
  cmake --build --preset release "$@"
}

# Debian's PyTorch is too old for torch_npu. The Python linters share its
# environment, since mypy reads its types.
install_pytorch() {
  [[ ! -x $torch/bin/mypy ]] || return 0
  if ! command -v micromamba >/dev/null; then
    say "skipping test/PyTorch and its benchmark: PyTorch comes from conda-forge, which needs micromamba"
    return 0
  fi
  local packages=(pytorch-cpu numpy pytest hypothesis mypy ruff)
  say "installing with micromamba into $torch: ${packages[*]}"
  micromamba create -y -q -p "$torch" -c conda-forge "${packages[@]}"
}

# Debian's Neovim is too old for the set-up in docs/editors.md.
install_neovim() {
  [[ ! -x build/neovim/bin/nvim ]] || return 0
  if ! command -v micromamba >/dev/null; then
    say "skipping the test of Neovim, which comes from conda-forge and needs micromamba"
    return 0
  fi
  say "installing with micromamba into build/neovim: nvim"
  micromamba create -y -q -p "$root/build/neovim" -c conda-forge nvim
}

# What x86-64 needs to build and run programs for AArch64. Debian has no cross
# package of SLEEF, so AArch64's own is unpacked into the build tree, with lists
# of packages that are kept apart from the system's.
install_aarch64() {
  [[ $(uname -m) == x86_64 && $llvm == /usr/* ]] || return 0
  install_packages libstdc++-12-dev-arm64-cross qemu-user
  local tree=$root/build/aarch64 package
  [[ ! -e $tree/usr/lib/aarch64-linux-gnu/libsleef.so ]] || return 0
  say "unpacking AArch64's SLEEF into $tree"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o "Dir::State::Lists=$tree/apt" -o "Dir::Cache=$tree/apt"
    -o Dir::State::status=/dev/null)
  mkdir -p "$tree/apt/partial"
  "${apt[@]}" update
  (cd "$tree/apt" && "${apt[@]}" download libsleef3 libsleef-dev)
  for package in "$tree"/apt/*.deb; do dpkg-deb --extract "$package" "$tree"; done
  rm -r "$tree/apt"
}

lint() {
  if ! command -v micromamba >/dev/null; then
    say "ruff, mypy and PyTorch come from conda-forge; install micromamba first"
    exit 1
  fi
  install_pytorch

  git ls-files -z '*.h' '*.cpp' '*.def' |
    xargs -0 "$llvm/bin/clang-format" --dry-run -Werror
  "$llvm/bin/run-clang-tidy" -p build -quiet -clang-tidy-binary "$llvm/bin/clang-tidy"
  # The headers that only kernels include need the plugin.
  "$llvm/bin/clang-tidy" --quiet --load=build/lib/asc/ASCPlugin.so \
    lib/Headers/{kernel_operator.h,c_api/asc_simd.h,simt_api/asc_simt.h} -- \
    -x c++ -Ilib/Headers -Iinclude -isystem build/lib/asc/include \
    -iquote build/lib/asc/include/asc -include asc/prelude.h \
    -fplugin-arg-asc-npu-arch=dav-3510 -fplugin-arg-asc-lowered
  # The stand-in's back end is compiled on the user's machine, as one file.
  mkdir -p build/lint
  printf '#include "%s" // NOLINT\n' "$root"/tools/stand-ins/torch_npu/backend/*.cpp \
    >build/lint/device.cpp
  "$llvm/bin/clang-tidy" --quiet --header-filter=/stand-ins/torch_npu/backend/ \
    --config-file=tools/stand-ins/.clang-tidy build/lint/device.cpp -- \
    -std=c++20 -Wall -Werror -isystem build/lib/asc/stand-ins/torch_npu/include \
    -isystem "$torch/include" -isystem "$(echo "$torch"/include/python3*)"
  "$torch/bin/ruff" format --check
  "$torch/bin/ruff" check
  "$torch/bin/mypy" --strict --untyped-calls-exclude=torch docs/examples \
    tools/asc-gdb tools/python/asc_clang tools/stand-ins/{torch_npu,torchair}
}

case ${1:-} in
build)
  prepare
  build
  ;;
demo)
  prepare
  build --target asc-clang
  set -x
  build/bin/asc-clang --npu-arch=dav-2201 docs/examples/vector_add.asc -o build/vector_add
  build/vector_add
  ;;
test)
  prepare "${test_packages[@]}"
  install_pytorch
  install_neovim
  install_aarch64
  find_new_packages
  build --target check-asc
  ;;
qemu)
  prepare
  install_aarch64
  find_new_packages
  build --target check-asc-aarch64
  ;;
lint)
  prepare "${lint_packages[@]}"
  build
  lint
  ;;
bench)
  prepare "${bench_packages[@]}"
  install_pytorch
  find_new_packages
  build --target asc-bench asc-clangd
  build/bin/asc-bench "${@:2}"
  ;;
*)
  echo "$usage" >&2
  exit 2
  ;;
esac
