#!/bin/bash
# What the libraries export and import.
source "$(dirname "$0")/common.sh"
export LC_ALL=C

exported() { nm -D --defined-only "$1" | awk '{print $3}' | sort; }
library=$BUILD/libclblast.so.1

readelf -d "$library" > "$work/dynamic"
expect_text "$work/dynamic" 'SONAME.*\[libclblast\.so\.1\]'
{ cat "$SOURCE/wrappers/stock/symbols.txt"; echo CLBlastLastError; echo CLBlastStatusName; } | sort > "$work/wanted"
exported "$library" | diff "$work/wanted" - || fail "the exports differ from the list"
missing=$(sort "$SOURCE/wrappers/stock/symbols.txt" | comm -23 - <(exported "$STOCK"))
[ -z "$missing" ] || fail "stock does not export $missing"

nm -D --undefined-only "$library" > "$work/imports"
if grep __cxa_throw "$work/imports"; then fail "the library can throw"; fi
nm -D --undefined-only "$BUILD/throwing/libclblast.so.1" > "$work/imports"
expect_text "$work/imports" __cxa_throw

cpp -P "$SOURCE/include/clblast_netlib_c.h" | grep -o 'cblas_[a-z0-9_]*' | sort > "$work/wanted"
[ "$(wc -l < "$work/wanted")" -eq 181 ] || fail "CBLAS is stock's 170 functions and 11 more"
exported "$BUILD/libclblast_netlib.so" | diff "$work/wanted" - || fail "the CBLAS exports differ from the header"
nm -DC --undefined-only "$BUILD/libclblast_netlib.so" > "$work/imports"
expect_text "$work/imports" 'clblast::Gemm<float>'
