#!/bin/bash
# other_driver.sh oclgrind|rusticl|pocl7|intel FILTER: runs unit tests on a driver other than Debian's PoCL.
source "$(dirname "$0")/common.sh"
tests=("$BUILD/test/unit_tests" --gtest_brief=1 "--gtest_filter=$2")

if [ "$1" = oclgrind ]; then
  CLBLAST_TEST_EFFORT=small oclgrind --data-races --check-api --log "$work/findings" "${tests[@]}"
  if [ -s "$work/findings" ]; then head -n 60 "$work/findings"; fail "Oclgrind has findings"; fi
  exit
fi

if [ "$1" = rusticl ]; then
  CLBLAST_TEST_EFFORT=small "$(dirname "$0")/rusticl.sh" "$BUILD/drivers/rusticl" "${tests[@]}"
  exit
fi

command -v micromamba > /dev/null || fail "this test installs its driver from conda-forge, and needs micromamba"
package=intel-opencl-rt
[ "$1" = intel ] || package='pocl-cpu>=7'
prefix=$BUILD/drivers/$1
[ -d "$prefix/etc/OpenCL/vendors" ] || micromamba create --quiet -y -p "$prefix" -c conda-forge "$package"
OCL_ICD_VENDORS=$prefix/etc/OpenCL/vendors LD_PRELOAD=$prefix/lib/libstdc++.so.6 "${tests[@]}"
