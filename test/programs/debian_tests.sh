#!/bin/bash
# Runs Debian's clblast_test_x* programs (those named, or all) on this library. They take their private helpers
# from stock, count a refused call as skipped, and exit 0 on it, so their text and their bindings are checked.
source "$(dirname "$0")/common.sh"

programs=("${@/#//usr/bin/clblast_test_x}")
[ $# -gt 0 ] || programs=(/usr/bin/clblast_test_x*)
public=$(grep -E '^_ZN7clblast' "$SOURCE/wrappers/stock/symbols.txt" | grep -o -P '^_ZN7clblast\d+[A-Za-z0-9]+?I(?=[fdt]E|St7)' | sort -u | paste -s -d '|')

total() { grep -a -o -P "\d+(?= test\(s\) $1)" "$work/output" | awk '{n += $1} END {print n}'; }

for program in "${programs[@]}"; do
  rm -f "$work"/bindings.*
  # The reference of the half amax test writes a 16-bit index, where the interface (stock's too) has 32 bits. No
  # library can pass it, so that program is left to pass over half precision, as it does on PoCL by itself.
  claim=$BUILD/test/libclaim_fp16.so
  skips=0
  if [[ $program == *xamax ]]; then claim='' skips=1; fi
  LD_DEBUG=bindings LD_DEBUG_OUTPUT=$work/bindings OPENBLAS_NUM_THREADS=1 CLBLAST_LOG=errors \
    LD_PRELOAD="$claim $BUILD/libclblast.so.1 $STOCK" "$program" > "$work/output" 2> "$work/refusals" ||
    { tail -n 40 "$work/output"; fail "$program"; }
  [ "$(total failed)" -eq 0 ] || fail "$program"
  # The programs also pass leading dimensions and buffers that are too small, which stock refuses too. Nothing
  # else may be refused or skipped.
  if grep -v -E '^CLBlast: \w+: [abc]_(ld is|buffer holds) .*, but must (be|hold) at least' "$work/refusals"; then
    fail "$program"
  fi
  # GemmBatched accepts a small a_ld or b_ld, as stock's does; there it is the reference that refuses them.
  [[ $program == *xgemmbatched || $(total skipped) -eq $(wc -l < "$work/refusals") ]] ||
    fail "$program skipped a call that was not refused"
  [ "$(grep -a -c 'All tests skipped' "$work/output")" -le $skips ] || fail "$program skipped a precision"
  expect_text "$work/output" '[1-9][0-9]* test\(s\) passed'
  expect_bound "$work/bindings" "$public" "$BUILD/libclblast.so.1"
  echo "$(basename "$program"): $(total passed) passed, $(total skipped) invalid"
done
