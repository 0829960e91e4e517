#!/bin/bash
# Runs LAPACK's own tests of linear equations for one precision, with all of level 3 on the device. Each call costs a
# launch and a wait, so there are fewer sizes than in LAPACK's file.
source "$(dirname "$0")/cblas_common.sh"
letter=$1
cd "$work"

sed -e '2s/^[0-9]*/2/; 3s/^[0-9 ]*/3 17 /; 4s/^[0-9]*/2/; 5s/^[0-9 ]*/3 17 /' \
  -e '6s/^[0-9]*/1/; 7s/^[0-9 ]*/2 /; 8s/^[0-9]*/2/; 9s/^[0-9 ]*/1 5 /; 10s/^[0-9 ]*/1 0 /' \
  "$lapack_folder/${letter}test.in" > input
export LD_LIBRARY_PATH=$reference_folders
"$lapack_folder/xlintst$letter" < input > expected
CLBLAST_OFFLOAD=always logged "$lapack_folder/xlintst$letter" < input > output
expect_no_host
expect_device "$letter"{gemm,trmm,trsm}_

if grep -i -E 'failed|\*\*\*' output; then fail "LAPACK reports that"; fi
[ "$(grep -c passed output)" -gt 50 ] || { cat output; fail "too few tests ran"; }
diff <(grep passed expected) <(grep passed output) || fail "other tests ran than on reference BLAS"
