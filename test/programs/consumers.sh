#!/bin/bash
# Builds the library afresh as others would: inside a project through git, and alone as a Debian package.
source "$(dirname "$0")/common.sh"
cd "$work"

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

cmake -S "$SOURCE" -B plain -G Ninja -DBUILD_TESTING=OFF > /dev/null
cmake --build plain --target package > /dev/null
dpkg-deb --extract plain/clblast-expected_*.deb root
if find root -type f | grep -v '^root/opt/clblast-expected/'; then fail "those files could clash with Debian's"; fi
cmake -S "$SOURCE/examples" -B from_package -DCMAKE_PREFIX_PATH="$work/root/opt/clblast-expected" > /dev/null
cmake --build from_package > /dev/null
for program in gemm_{c,cpp}; do expect_text <("from_package/$program") '^19 22 43 50$'; done
root/opt/clblast-expected/bin/clblast-tune --help > /dev/null
