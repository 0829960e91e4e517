#!/bin/bash
# Each caller gets the BLAS that it would have got, in a process that has several.
source "$(dirname "$0")/common.sh"
build_modules

# With global scope.
LD_LIBRARY_PATH=$(dirname "$wide_blas")
cc -x c - -x none ./wide.so -o wide << 'END'
#include <stdio.h>
double dot_by_jump(void), long_step(void), product(void);
int main(void) { printf("%g %g %g\n", dot_by_jump(), long_step(), product()); }
END
succeeds ./wide
expect_text plain '^10 3 9$'
CLBLAST_OFFLOAD=always succeeds ./wide
expect_host 'its integers have 64 bits'
if grep ': the device' log; then fail "those have 64-bit integers"; fi
LD_LIBRARY_PATH=$reference_folders

# With local scope, in either order.
calls=(./{wide,narrow}.so:dot ./{wide,narrow,private}.so:product)
succeeds "${modules[@]}" ./{wide,private}.so:load numpy "${calls[@]}" ./wide.so:{long_step,dot_by_jump} numpy
expect_device cblas_dgemm dgemm_
expect_host 'the caller has a private function'
succeeds "${modules[@]}" numpy ./narrow.so:dot_by_jump ./wide.so:dot_by_jump "${calls[@]}"
succeeds "${modules[@]}" ./wide.so:dot_by_jump numpy ./wide.so:dot_by_jump

# One module takes the addresses that another had.
succeeds "${modules[@]}" ./{narrow,wide,private,narrow,private,wide}.so:{product,unload} ./{narrow,wide,narrow}.so:{dot,unload}
