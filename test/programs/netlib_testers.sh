#!/bin/bash
# Runs Netlib's three CBLAS testers for one precision. They can exit 0 on a failure, so their text is judged.
source "$(dirname "$0")/common.sh"
letter=$1
cd "$work"

case $letter in
  s | d) passes=(10 48 18) ;;
  *) passes=(10 51 27) ;;
esac
for level in 1 2 3; do
  input=$BLAS_FOLDER/${letter}in$level
  [ "$level" != 1 ] || input=/dev/null
  rm -f bindings.*
  LD_DEBUG=bindings LD_DEBUG_OUTPUT=$work/bindings LD_LIBRARY_PATH=$BLAS_FOLDER LD_PRELOAD=$BUILD/libclblast_netlib.so.1 \
    "$BLAS_FOLDER/x${letter}cblat$level" < "$input" > output 2>&1
  if grep -E 'FAIL|\*\*\*|SUSPECT|NOT TESTED|ABANDONED' output; then fail "level $level"; fi
  count=$(grep -c -E -- '- PASS -| PASSED ' output)
  [ "$count" -eq "${passes[level - 1]}" ] || { cat output; fail "level $level has $count passes"; }
  expect_bound "$work/bindings" 'cblas_[sdczi]' "$BUILD/libclblast_netlib.so.1"
done
