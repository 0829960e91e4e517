#!/bin/bash
# What the libraries export and import.
source "$(dirname "$0")/common.sh"
export LC_ALL=C

library=$BUILD/libclblast.so.1

readelf -d "$library" > "$work/dynamic"
expect_text "$work/dynamic" 'SONAME.*\[libclblast\.so\.1\]'
diff <(public_symbols | sort) <(exported "$library" | sort) || fail "the exports differ from the list"
missing=$(sort "$SOURCE/wrappers/stock/symbols.txt" | comm -23 - <(exported "$STOCK" | sort))
[ -z "$missing" ] || fail "stock does not export $missing"

nm -D --undefined-only "$library" > "$work/imports"
expect_text "$work/imports" 'clSetKernelArg@OPENCL_1'
if grep -E '@OPENCL_[2-9]' "$work/imports"; then fail "the library needs more than an OpenCL 1.2 loader"; fi
if grep __cxa_throw "$work/imports"; then fail "the library can throw"; fi
nm -D --undefined-only "$BUILD/throwing/libclblast.so.1" > "$work/imports"
expect_text "$work/imports" __cxa_throw

[ "$(cblas_symbols | grep -c ^cblas_)" -eq 181 ] || fail "CBLAS is stock's 170 functions and 11 more"
diff <(cblas_symbols | sort) <(exported "$BUILD/libclblast_netlib.so" | sort) || fail "the CBLAS exports differ from the header"
needed() { readelf -d "$1" | sed -n -E 's/.*\((NEEDED|RUNPATH)\).*\[(.*)\]/\2/p'; }
if needed "$BUILD/libclblast_netlib.so" | grep -v -E '^(lib(c|dl|pthread)\.so|ld-linux)'; then fail "the CBLAS needs more than the C library"; fi
module=$BUILD/libclblast_netlib_device.so
if needed "$module" | grep -E 'clblast|/'; then fail "the CBLAS's module needs a CLBlast, or has a RUNPATH"; fi
[ "$(exported "$module")" = clblast_cblas_serve_on_device ] || fail "the CBLAS's module exports more than its entry"
