#!/bin/bash
# Debian's NumPy gives the same results with the CBLAS library preloaded, whoever serves its calls.
source "$(dirname "$0")/cblas_common.sh"

python=(timeout 1200 /usr/bin/python3)
products=("${python[@]}" "$SOURCE/test/programs/numpy_products.py" "$work/expected.npz")
scenario=("${python[@]}" "$SOURCE/test/programs/numpy_scenarios.py")
"${products[@]}"

CLBLAST_OFFLOAD=always logged "${products[@]}" --compare
expect_no_host
expect_device cblas_{sdot,ddot,cdotu_sub,zdotc_sub} cblas_{s,d,c,z}{gemv,gemm,syrk}

# Python keeps its BLAS out of the global scope, and that one must be found rather than the system's.
export LD_LIBRARY_PATH=$reference_folders
logged "${products[@]}" --compare
expect_text "$work/log" "the host's cblas_sdot is in $BLAS_FOLDER/"
expect_device cblas_{s,d,c,z}gemm

logged "${scenario[@]}" small
if grep ': the device' "$work/log"; then fail "those are too small for the device"; fi
logged "${scenario[@]}" solve
expect_device dgemm_ dtrsm_
logged "${scenario[@]}" pool
expect_device cblas_dgemm
expect_text "$work/log" 'this is a forked child'

OCL_ICD_VENDORS=/nowhere/ LD_PRELOAD=$cblas "${products[@]}" --compare 2> "$work/log"
expect_text "$work/log" 'no OpenCL driver'
[ "$(wc -l < "$work/log")" -eq 1 ] || fail "one line should say that there is no device"

LD_LIBRARY_PATH=$openblas_folder logged "${scenario[@]}" openblas
for function in comatcopy icmax; do expect_text "$work/log" "cblas_$function: the host's BLAS"; done
