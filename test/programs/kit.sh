#!/bin/bash
# The folder for GPU owners: it runs after a move, and loads nothing from the build or the sources.
source "$(dirname "$0")/common.sh"

"$SOURCE/test/kit/pack.sh" "$BUILD" "$work/packed" > /dev/null
mv "$work/packed" "$work/moved kit"
cd "$work"
LD_DEBUG=files LD_DEBUG_OUTPUT=$work/loaded "moved kit/run" --tests '*RandomProblems.Small/saxpy' --cases 'sgemm n=64$' \
  --seconds 2 > output || { cat report/report.md; fail "the run"; }
for step in tests compare tune compare-tuned; do expect_text report/report.md "^## $step: passed"; done
expect_text report/report.md 'PASSED  \] 1 test'

cat loaded.* | grep -o -P 'calling init: \K.*' | sort -u > libraries
for carried in libclblast libblas libOpenCL libffi; do expect_text libraries "moved kit/.*$carried"; done
if grep -v -F 'moved kit/' libraries | grep -E 'libclblast|blas|libOpenCL|libffi|libbenchmark'; then
  fail "those did not come from the folder"
fi
