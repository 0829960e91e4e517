#!/bin/bash
# Includes point down the list of layers only, and only the wrapper calls OpenCL.
source "$(dirname "$0")/common.sh"
cd "$SOURCE"

layers=(src/api/cblas src/api/classic src/api/expected src/api/c src/migration src/tuning src/api/checks src/operations src/kernels src/runtime src/core wrappers include)

depth_of() {
  for depth in "${!layers[@]}"; do
    if [[ $1 == "${layers[depth]}"/* ]]; then return; fi
  done
  fail "$1 is in no layer"
}

checked=0
while IFS=: read -r file included; do
  for folder in src wrappers include; do
    [ -f "$folder/$included" ] || continue
    depth_of "$file"
    own=$depth
    depth_of "$folder/$included"
    [ "$depth" -ge "$own" ] || fail "$file includes $included, which is above it"
    checked=$((checked + 1))
  done
done < <(grep -r -o -P '^#include "\K[^"]+' src wrappers include)
[ "$checked" -gt 100 ] || fail "only $checked includes were found"

if grep -r -n -E '\bcl(Get|Set|Create|Build|Enqueue|Retain|Release|Wait|Flush|Finish)\w*' src wrappers/{expected,stock}; then
  fail "only wrappers/opencl may call OpenCL"
fi
if grep -r -l CLBLAST_THROWING_CONTROL --include='*.[ch]pp' src wrappers | grep -v expected/result.hpp; then
  fail "only result.hpp may know which build it is in"
fi
