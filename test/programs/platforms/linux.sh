#!/bin/bash
# linux.sh i386|arm64: builds for another processor, and runs the value tests on Debian's PoCL for it.
platform=$1
source "$(dirname "$0")/common.sh"

unpack_driver "$platform"
if [ "$platform" = i386 ]; then
  tools=i686-linux-gnu
  libraries=$root/usr/lib/i386-linux-gnu
  run() {
    "$root/lib/i386-linux-gnu/ld-linux.so.2" --library-path "$libraries:$root/lib/i386-linux-gnu" "$@"
  }
else
  tools=aarch64-linux-gnu
  libraries=$root/usr/lib/$tools
  # PoCL links each kernel by running `ld`, which would be the host's.
  mkdir linker
  cat > linker/ld << END
#!/bin/sh
exec $tools-ld "\$@" -L$root/usr/lib/gcc/$tools/12 -L/usr/$tools/lib -L$libraries
END
  chmod +x linker/ld
  run() { PATH=$work/linker:$PATH COMPILER_PATH=$work/linker qemu-aarch64 -cpu cortex-a72 -L "$root" "$@"; }
fi
export OCL_ICD_VENDORS=$libraries/libpocl.so.2

build_all -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=$tools-gcc -DCMAKE_CXX_COMPILER=$tools-g++ \
  "-DOpenCL_LIBRARY=$libraries/libOpenCL.so.1"
expect_elf_exports

if [ "$platform" = i386 ]; then
  check_clients 32
  for kernels in cpu gpu; do check_values $kernels '.*'; done
else
  # Emulated, each kernel takes seconds to compile. These reach each family, and each width of element.
  check_clients 64
  check_values cpu '[sh]axpy|sdot|dznrm2|isamax|[sc]gemv|dsymv|sger|strsv|[sdczh]gemm|ssyrk|[sz]trsm|somatcopy|sconvgemm'
fi
