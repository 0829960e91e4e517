#!/bin/bash
# Installs, moves the tree, and builds the examples against it in each way that a user might.
source "$(dirname "$0")/common.sh"
cd "$work"
# Otherwise a BLAS on the host would serve the CBLAS.
export CLBLAST_OFFLOAD=always

cmake --install "$BUILD" --prefix first > /dev/null
mv first prefix
if find prefix | grep -i throwing; then fail "the control was installed"; fi
libraries=$(dirname "$(find "$work/prefix" -name libclblast.so.1)")
run() { "$@" > output 2>&1 && expect_text output '^19 22 43 50$'; }

cmake -S "$SOURCE/examples" -B examples -DCMAKE_PREFIX_PATH="$work/prefix" \
  -DCMAKE_{C,CXX}_FLAGS='-Wall -Wextra -Wpedantic -Werror' > /dev/null
cmake --build examples > /dev/null
for example in gemm_c gemm_cpp gemm_static gemm_cblas; do run "examples/$example" || fail "$example"; done
examples/expected > output || fail "expected"
expect_text output "^twice the residual's norm: 10$"
for example in shared_memory mixed_precision grouped; do "examples/$example" > output || fail "$example"; done
expect_text output '^matrix_product_group: item 3: c holds 44 bytes, but must hold at least 60$'
expect_text <(examples/gemm_cpp 2>&1) 'InvalidLeadDimC: Sgemm: c_ld is 1, but must be at least 2'

read -r -a flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs clblast)
cc -std=c99 "$SOURCE/examples/gemm.c" "${flags[@]}" -lOpenCL -o by_pkg_config
LD_LIBRARY_PATH=$libraries run ./by_pkg_config || fail "pkg-config"
read -r -a flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs clblast_netlib)
cc -std=c99 "$SOURCE/examples/gemm_cblas.c" "${flags[@]}" -o by_pkg_config
LD_LIBRARY_PATH=$libraries run ./by_pkg_config || fail "pkg-config, for the CBLAS"

# Only clblast_expected.h needs tl::expected.
mkdir classic
cat > classic/CMakeLists.txt << END
cmake_minimum_required(VERSION 3.16)
project(classic C)
find_package(CLBlast REQUIRED)
add_executable(from_c "$SOURCE/examples/gemm.c")
target_link_libraries(from_c PRIVATE clblast_static)
END
cmake -S classic -B classic/build -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_DISABLE_FIND_PACKAGE_tl-expected=ON > /dev/null
cmake --build classic/build > /dev/null
run classic/build/from_c || fail "the archive, in a project that knows no C++"

# What programs written for CLBlast may use of its headers.
cc -x c -std=c99 -Wall -Werror -DCLBLAST_DLL -I prefix/include -fsyntax-only - << END
#include <clblast_c.h>
#include <clblast_half.h>
float PUBLIC_API FloatOf(ConversionBits bits) { return bits.i32 == 0 ? 0 : bits.f32; }
END

# A program built against stock's headers and library moves over through the loader's path alone.
cc -std=c99 -DCL_TARGET_OPENCL_VERSION=120 "$SOURCE/examples/gemm.c" "$STOCK" -lOpenCL -o for_stock
CLBLAST_LOG=calls LD_LIBRARY_PATH=$libraries run ./for_stock || fail "drop-in"
expect_text output 'Sgemm\(.*native, Success'

# An RPATH wins over that path, and preloading wins over both, even if the bundled copy has another name.
mkdir bundle
cp "$STOCK" bundle/libclblast.so.1
cc -std=c99 -DCL_TARGET_OPENCL_VERSION=120 "$SOURCE/examples/gemm.c" "$STOCK" -lOpenCL -o bundled \
  -Wl,--disable-new-dtags,-rpath,"$work/bundle"
expect_text <(LD_LIBRARY_PATH=$libraries ldd bundled) "$work/bundle/libclblast"
CLBLAST_LOG=calls LD_PRELOAD=$libraries/libclblast.so.1 run ./bundled || fail "preloading"
expect_text output 'Sgemm\(.*native, Success'
patchelf --set-soname libclblast-1a2b3c.so.1 --output bundle/libclblast-1a2b3c.so.1 bundle/libclblast.so.1
patchelf --replace-needed libclblast.so.1 libclblast-1a2b3c.so.1 bundled
CLBLAST_LOG=calls LD_PRELOAD=$libraries/libclblast.so.1 run ./bundled || fail "preloading, over a renamed copy"
expect_text output 'Sgemm\(.*native, Success'

# All of its prototypes agree with stock's: a C compiler refuses two that differ.
cpp -P -DCL_TARGET_OPENCL_VERSION=120 "$SOURCE/include/clblast_c.h" | tr '\n' ' ' | grep -o 'CLBlastStatusCode CLBlast[^;]*;' > ours.txt
[ "$(wc -l < ours.txt)" -eq 235 ] || fail "there are 235 C functions"
{ echo '#include <clblast_c.h>'; cat ours.txt; } | cc -x c -DCL_TARGET_OPENCL_VERSION=120 -fsyntax-only -

# Unloading, and leaving with work in flight, are both clean.
"$BUILD/test/unload_and_exit" "$libraries/libclblast.so.1"
