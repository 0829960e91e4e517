#!/bin/bash
# CLBLAST_CACHE_DIR between processes, with a driver that keeps nothing itself.
source "$(dirname "$0")/common.sh"
cd "$work"
export POCL_KERNEL_CACHE=0 POCL_CACHE_DIR=$work/driver CLBLAST_CACHE_DIR=$work/cache

"$BUILD/test/examiner" set calls sscal > /dev/null
replay() { "$BUILD/test/replay" calls "results$1" 2> "errors$1" && "$BUILD/test/examiner" mark "results$1" sscal; }

# Several start together on an empty folder; then another finds what they left, and writes nothing.
processes=()
for number in 1 2 3; do
  replay $number &
  processes+=($!)
done
for process in "${processes[@]}"; do wait "$process" || fail "one of several processes"; done
if grep . errors?; then fail "they complained"; fi
if find cache -type f | grep -v '\.clblast-kernel$'; then fail "a draft was left behind"; fi
stat --format '%i %n' cache/* > before
replay 4
stat --format '%i %n' cache/* | diff before - || fail "it compiled again"

# The limit holds, and mistakes are named without failing the call.
truncate --size 2M cache/0000000000000000.clblast-kernel
CLBLAST_BUILD_OPTIONS=-DANOTHER CLBLAST_CACHE_MIB=1 replay 5
[ "$(cat cache/* | wc -c)" -le $((1 << 20)) ] || fail "the folder is over its limit"
CLBLAST_CACHE_DIR=$work/calls CLBLAST_CACHE_MIB=1G replay 6
expect_text errors6 "CLBLAST_CACHE_MIB is '1G'"
expect_text errors6 "cannot keep kernels in CLBLAST_CACHE_DIR, '$work/calls': Not a directory"
