#!/bin/bash
# CLBlast's CMake options, judged by what a build would do. consumers.sh goes on to build.
source "$(dirname "$0")/common.sh"
cd "$work"

# Writes the commands of the default target to `planned`, and what would be installed to `installed`.
configure() {
  # Each starts from the compiler checks of the first, which take most of the time.
  [ ! -f build/CMakeCache.txt ] || cp first_cache build/CMakeCache.txt
  cmake -S "$SOURCE" -B build -G Ninja "$@" > output 2>&1 || return 1
  [ -f first_cache ] || cp build/CMakeCache.txt first_cache
  ninja -C build -t commands > planned
  cat build/cmake_install.cmake build/*/cmake_install.cmake > installed
}
expect_no() { if grep -E -- "$2" "$1" | cut -c -300; then fail "did not expect: $2"; fi; }
has_target() { ninja -C build -t query "$1" > /dev/null 2>&1; }

# Without the tests, and without stock or OpenBLAS, there is still a benchmark to ask for.
configure -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON -DCLBLAST_STOCK_LIBRARY= -DOPENBLAS= || fail "$(cat output)"
expect_no planned '/(test|bench|examples)/|-Werror|CLBLAST_VERBOSE'
for made in 'libclblast\.so' 'libclblast\.a' 'libclblast_netlib\.so' clblast-tune; do expect_text installed "$made"; done
has_target benchmark-compare || fail "there is no benchmark-compare"

bare=(-DCMAKE_DISABLE_FIND_PACKAGE_{benchmark,PkgConfig,CLI11,nlohmann_json}"=ON")
configure "${bare[@]}" || fail "$(cat output)"
if has_target benchmark-compare; then fail "benchmark-compare cannot be built"; fi
if configure "${bare[@]}" -DCLIENTS=ON; then fail "CLIENTS was ignored"; fi
expect_text output 'needs Google Benchmark'

# As ArrayFire calls it.
configure -DTESTS=OFF -DBUILD_SHARED_LIBS=OFF -DSAMPLES=OFF -DTUNERS=OFF -DCLIENTS=OFF -DNETLIB=OFF || fail "$(cat output)"
expect_text installed 'libclblast\.a'
for list in planned installed; do expect_no $list 'libclblast\w*\.so|clblast-tune'; done

configure -DSAMPLES=ON -DCLIENTS=ON -DVERBOSE=ON || fail "$(cat output)"
for wanted in examples/gemm.c benchmark-compare CLBLAST_VERBOSE; do expect_text planned $wanted; done
expect_text installed clblast_sample_gemm_c

if configure -DCUDA=ON -DOPENCL=OFF; then fail "CUDA was ignored"; fi
expect_text output 'runs on OpenCL only'
