#!/bin/bash
# Looking for the host's BLAS while libraries are being finalised leaves those libraries as they are.
source "$(dirname "$0")/cblas_common.sh"

cblas=$1:$cblas logged /bin/true > "$work/output"
expect_text "$work/log" 'as the process is exiting'
printf 'constructed\ndestroyed 25\n' | diff - "$work/output" || fail "each should happen once"
