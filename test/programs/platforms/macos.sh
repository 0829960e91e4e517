#!/bin/bash
# Compiles and links for macOS with zig. Nothing can be run.
platform=macos
source "$(dirname "$0")/common.sh"

zig=$BUILD/platforms/zig
if [ ! -x "$zig/bin/python-zig" ]; then
  /usr/bin/python3 -m venv "$zig"
  "$zig/bin/pip" install --quiet ziglang==0.15.1
fi
for tool in cc c++ ar ranlib; do
  target=
  [[ $tool != c* ]] || target='-target aarch64-macos.11.0 -fno-sanitize=undefined'
  printf '#!/bin/sh\nexec "%s" %s %s "$@"\n' "$zig/bin/python-zig" $tool "$target" > "$folder/$tool"
  chmod +x "$folder/$tool"
done

# In place of Apple's framework: Khronos's headers under its name, and a library of empty functions.
ln -sfn /usr/include/CL "$packages/include/OpenCL"
if [ ! -f "$folder/libOpenCL.dylib" ]; then
  cpp -P -DCL_TARGET_OPENCL_VERSION=120 /usr/include/CL/cl.h | grep -o -P '\bcl[A-Z]\w+(?=\s*\()' | sed 's/.*/void &(void) {}/' > opencl.c
  "$folder/cc" -shared opencl.c -o "$folder/libOpenCL.dylib"
fi

build_all -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_C_COMPILER="$folder/cc" -DCMAKE_CXX_COMPILER="$folder/c++" \
  -DCMAKE_AR="$folder/ar" -DCMAKE_RANLIB="$folder/ranlib" -DCMAKE_INSTALL_NAME_TOOL=/usr/bin/llvm-install-name-tool-14 \
  "-DOpenCL_LIBRARY=$folder/libOpenCL.dylib" -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON

# zig links its own libc++ into each library, whose names are left out here. Apple's is a library of the system.
# So are the static variables of exported templates, which the platform's ABI exports with them.
dylib_exports() {
  llvm-nm-14 --extern-only --defined-only --just-symbol-name "$1" | sed '/^__ZZ/d; s/^_//' | grep -i -E 'clblast|^cblas_|^[a-z0-9]+_$'
}
expect_exports <(dylib_exports "$prefix/lib/libclblast.dylib") <(dylib_exports "$prefix/lib/libclblast_netlib.dylib")
