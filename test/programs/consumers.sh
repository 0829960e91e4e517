#!/bin/bash
# Builds the library afresh as others would: inside a project through git, as archives, and as a Debian package.
source "$(dirname "$0")/common.sh"
cd "$work"
# Otherwise a BLAS on the host would serve the CBLAS.
export CLBLAST_OFFLOAD=always

# With clang, CBLAS inside libclblast, and level 1 handed to stock by default.
mkdir parent
cat > parent/CMakeLists.txt << END
cmake_minimum_required(VERSION 3.24)
project(parent C CXX)
include(FetchContent)
FetchContent_Declare(clblast GIT_REPOSITORY "file://$SOURCE" GIT_TAG $(git -C "$SOURCE" rev-parse HEAD))
FetchContent_MakeAvailable(clblast)
add_subdirectory("$SOURCE/examples" examples)
add_executable(cblas_inside "$SOURCE/examples/gemm_cblas.c")
target_link_libraries(cblas_inside PRIVATE clblast)
END
CC=clang CXX=clang++ cmake -S parent -B fetched -G Ninja -DNETLIB=ON -DCLBLAST_STOCK_LEVELS=1 -DCMAKE_EXPORT_COMPILE_COMMANDS=ON > /dev/null
if grep -E -- '-Werror|_deps/clblast-src/(test|bench)/' fetched/compile_commands.json; then fail "development settings came along"; fi
cmake --build fetched > output || { tail -n 40 output; fail "clang"; }
if grep -A 5 'warning:' output; then fail "clang warns"; fi
for program in examples/gemm_{c,cpp,static,cblas} cblas_inside; do expect_text <("fetched/$program") '^19 22 43 50$'; done
if CLBLAST_STOCK_LIBRARY=/nowhere fetched/examples/gemm_c 2> output; then expect_text output "cannot use '/nowhere'"; else fail "level 3 is native"; fi

# With archives only, as ArrayFire builds it, and logging by default.
cmake -S "$SOURCE" -B static -G Ninja -DCMAKE_BUILD_TYPE=None -DTESTS=OFF -DBUILD_SHARED_LIBS=OFF -DTUNERS=OFF \
  -DSAMPLES=ON -DVERBOSE=ON -DCMAKE_INSTALL_LIBDIR=lib --install-prefix "$work/archives" > /dev/null
cmake --build static --target install > /dev/null
if find archives static -name 'libclblast*.so*' | grep .; then fail "shared libraries were made"; fi
expect_text <(archives/bin/clblast_sample_gemm_c 2>&1) 'Sgemm\(.*native, Success'
cmake -S "$SOURCE/examples" -B from_archives -DCMAKE_PREFIX_PATH="$work/archives" > /dev/null
cmake --build from_archives > /dev/null
read -r -a flags < <(PKG_CONFIG_PATH=archives/lib/pkgconfig pkg-config --cflags --libs clblast_netlib)
cc "$SOURCE/examples/gemm_cblas.c" "${flags[@]}" -o from_archives/by_pkg_config
for program in gemm_{c,cpp,static,cblas} by_pkg_config; do expect_text <("from_archives/$program") '^19 22 43 50$'; done

cmake -S "$SOURCE" -B plain -G Ninja > /dev/null
cmake --build plain --target package > /dev/null
dpkg-deb --extract plain/clblast-expected_*.deb root
if find root -type f | grep -v '^root/opt/clblast-expected/'; then fail "those files could clash with Debian's"; fi
cmake -S "$SOURCE/examples" -B from_package -DCMAKE_PREFIX_PATH="$work/root/opt/clblast-expected" > /dev/null
cmake --build from_package > /dev/null
for program in gemm_{c,cpp}; do expect_text <("from_package/$program") '^19 22 43 50$'; done
root/opt/clblast-expected/bin/clblast-tune --help > /dev/null
