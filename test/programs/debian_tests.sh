#!/bin/bash
# Runs Debian's clblast_test_x* programs (those named, or all) on this library. They take their private helpers
# from stock, count a refused call as skipped, and exit 0 on it, so their text and their bindings are checked.
source "$(dirname "$0")/common.sh"

programs=("${@/#//usr/bin/clblast_test_x}")
[ $# -gt 0 ] || programs=(/usr/bin/clblast_test_x*)
public=$(grep -E '^_ZN7clblast' "$SOURCE/wrappers/stock/symbols.txt" | grep -o -P '^_ZN7clblast\d+[A-Za-z0-9]+?I(?=[fdt]E|St7)' | sort -u | paste -s -d '|')

for program in "${programs[@]}"; do
  rm -f "$work"/bindings.*
  # The reference of the half amax test writes a 16-bit index, where the interface (stock's too) has 32 bits. No
  # library can pass it, so that program is left to pass over half precision, as it does on PoCL by itself.
  claim=$BUILD/test/libclaim_fp16.so
  skips=0
  if [[ $program == *xamax ]]; then claim='' skips=1; fi
  LD_DEBUG=bindings LD_DEBUG_OUTPUT=$work/bindings OPENBLAS_NUM_THREADS=1 \
    LD_PRELOAD="$claim $BUILD/libclblast.so.1 $STOCK" "$program" > "$work/output" 2>&1 ||
    { tail -n 40 "$work/output"; fail "$program"; }
  if grep -a -E '[1-9][0-9]* test\(s\) (skipped|failed)' "$work/output"; then fail "$program"; fi
  [ "$(grep -a -c 'All tests skipped' "$work/output")" -le $skips ] || fail "$program skipped a precision"
  expect_text "$work/output" '[1-9][0-9]* test\(s\) passed'
  expect_bound "$work/bindings" "$public" "$BUILD/libclblast.so.1"
  echo "$(basename "$program"): $(grep -a -o -P '\d+(?= test\(s\) passed)' "$work/output" | awk '{n += $1} END {print n}') passed"
done
