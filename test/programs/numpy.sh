#!/bin/bash
# Debian's NumPy gives the same products with the CBLAS library preloaded, and its calls reach our kernels.
source "$(dirname "$0")/common.sh"

script=$SOURCE/test/programs/numpy_products.py
/usr/bin/python3 "$script" "$work/expected.npz"
CLBLAST_LOG=calls LD_PRELOAD=$BUILD/libclblast_netlib.so.1 /usr/bin/python3 "$script" --compare "$work/expected.npz" 2> "$work/log" ||
  { tail -n 30 "$work/log"; fail "the products differ"; }
for routine in Sdot Ddot Cdotu Zdotc {S,D,C,Z}{gemv,gemm,syrk}; do
  expect_text "$work/log" "$routine\(.*native, Success"
done
