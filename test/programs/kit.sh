#!/bin/bash
# The folder for GPU owners: it runs after a move, and loads nothing from the build or the sources.
source "$(dirname "$0")/common.sh"

"$SOURCE/test/kit/pack.sh" "$BUILD" "$work/packed" > /dev/null
mv "$work/packed" "$work/moved kit"
cd "$work"
one_case='queue running: saxpy n=64$'
LD_DEBUG=files LD_DEBUG_OUTPUT=$work/loaded "moved kit/run" --tests '*RandomProblems.Small/saxpy' --cases "$one_case" \
  --seconds 2 > output || { cat report/report.md; fail "the run"; }
for step in tests compare tune compare-tuned; do expect_text report/report.md "^## $step: passed"; done
expect_text report/report.md 'PASSED  \] 1 test'

cat loaded.* | grep -o -P 'calling init: \K.*' | sort -u > libraries
for carried in libclblast libblas libOpenCL libffi; do expect_text libraries "moved kit/.*$carried"; done
if grep -v -F 'moved kit/' libraries | grep -E 'libclblast|blas|libOpenCL|libffi|libbenchmark'; then
  fail "those did not come from the folder"
fi

# A container with an old C library, and with NVIDIA's driver but no file that registers it. PoCL stands in for that.
mkdir driver tools
cc -shared -o driver/libnvidia-opencl.so.1 -Wl,--no-as-needed "$(grep -m 1 'libpocl\.so' libraries)"
printf '#!/bin/sh\necho "version GLIBC_2.34 not found"\n' > tools/ldd
chmod +x tools/ldd
PATH=$work/tools:$PATH LD_LIBRARY_PATH=$work/driver LD_DEBUG=files LD_DEBUG_OUTPUT=$work/old "moved kit/run" tests compare \
  --tests '*RandomProblems.Small/saxpy' --cases "$one_case" --report old > output || { cat old/report.md; fail "the old machine"; }
cat old.* > loads
expect_text loads 'calling init: .*moved kit/lib-c/libc\.so'
expect_text loads 'file=.*driver/libnvidia-opencl\.so\.1 .*dynamically loaded'
