# Sourced by the scripts that preload the CBLAS under other people's programs.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

cblas=$BUILD/libclblast_netlib.so.1
# Debian keeps reference BLAS and LAPACK in folders of their own, and OpenBLAS's versions of both in a third.
lapack_folder=$(dirname "$BLAS_FOLDER")/lapack
# shellcheck disable=SC2034
reference_folders=$BLAS_FOLDER:$lapack_folder
# shellcheck disable=SC2034
openblas_folder=$(dirname "$BLAS_FOLDER")/openblas-pthread

# logged COMMAND...: runs it on the CBLAS, and leaves in $work/log who served each call.
logged() {
  CLBLAST_LOG=calls LD_PRELOAD=$cblas "$@" 2> "$work/log" || { tail -n 30 "$work/log" >&2; fail "$*"; }
}

# expect_device FUNCTION...
expect_device() {
  for function in "$@"; do expect_text "$work/log" "^CLBlast: $function( of [0-9 x]+)?: the device"; done
}

expect_no_host() {
  if grep -m 5 "the host's BLAS" "$work/log"; then fail "the host served those calls"; fi
}
