#!/bin/bash
# Runs Netlib's three CBLAS testers and its Fortran tester of level 3, for one precision, on the device. They can
# exit 0 on a failure, so their text is judged.
source "$(dirname "$0")/cblas_common.sh"
letter=$1
cd "$work"
export CLBLAST_OFFLOAD=always LD_LIBRARY_PATH=$BLAS_FOLDER

# expect_passes FILE COUNT
expect_passes() {
  if grep -E 'FAIL|\*\*\*|SUSPECT|NOT TESTED|ABANDONED' "$1"; then fail "$1 reports that"; fi
  count=$(grep -c -E -- '- PASS -| PASSED ' "$1")
  [ "$count" -eq "$2" ] || { cat "$1"; fail "$1 has $count passes"; }
  expect_no_host
}

case $letter in
  s | d) passes=(10 48 18) fortran_passes=12 ;;
  *) passes=(10 51 27) fortran_passes=18 ;;
esac
samples=(axpy gemv gemm)
for level in 1 2 3; do
  input=$BLAS_FOLDER/${letter}in$level
  [ "$level" != 1 ] || input=/dev/null
  LD_DEBUG=bindings LD_DEBUG_OUTPUT=$work/bindings$level logged "$BLAS_FOLDER/x${letter}cblat$level" < "$input" > "level$level"
  expect_passes "level$level" "${passes[level - 1]}"
  # The CBLAS looks up the host's functions too.
  grep -h -F "binding file $BLAS_FOLDER/x" "$work/bindings$level".* > "$work/testers.bindings"
  expect_bound "$work/testers" 'cblas_[sdczi]' "$cblas"
  expect_device "cblas_$letter${samples[level - 1]}"
done

logged "$BLAS_FOLDER/xblat3$letter" < "$BLAS_FOLDER/${letter}blat3.in"
expect_passes "${letter}blat3.out" "$fortran_passes"
expect_device "$letter"{gemm,symm,syrk,syr2k,trmm,trsm}_
