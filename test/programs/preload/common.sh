# Sourced by the scripts here, which hold a preloaded CBLAS to changing nothing but the time.
source "$(dirname "${BASH_SOURCE[0]}")/../cblas_common.sh"
here=$SOURCE/test/programs/preload
cd "$work" || exit
ulimit -c 0
export LD_LIBRARY_PATH=$reference_folders
unset CLBLAST_PLATFORM CLBLAST_DEVICE

# outcome FILE COMMAND...: writes what it printed and how it ended, and the library's own lines to the log.
outcome() {
  local status=0
  { timeout 600 "${@:2}" > "$1" 2> errors || status=$?; } 2> /dev/null
  { grep -v -E '^(CLBlast|timeout): ' errors || true; echo "status $status"; } >> "$1"
  grep '^CLBlast: ' errors > log || true
}

# unchanged COMMAND...: it prints the same and ends alike with the preload, logged or not.
unchanged() {
  outcome plain "$@"
  for level in off calls; do
    outcome preloaded env CLBLAST_LOG=$level "LD_PRELOAD=$cblas" "$@"
    diff plain preloaded || { tail log; fail "the preload changed $*"; }
  done
}

# succeeds COMMAND...
succeeds() {
  unchanged "$@"
  expect_text plain '^status 0$'
}

expect_host() { expect_text log "the host's BLAS, as $1"; }

# build_habits LIBRARY...
build_habits() { cc -O1 -I "$SOURCE/include" "$here/habits.c" "$@" -lm -pthread -o habits; }

# Makes narrow.so, wide.so and private.so, which modules.py calls.
build_modules() {
  local module=(cc -O2 -shared -fPIC "$here/module.c")
  "${module[@]}" -l:libblas.so.3 -o narrow.so
  "${module[@]}" -DINTEGER=int64_t "$wide_blas" "-Wl,-rpath,$(dirname "$wide_blas")" -o wide.so
  "${module[@]}" -DPRIVATE=7 -o private.so
}
wide_blas=$(dirname "$BLAS_FOLDER")/blas64/libblas64.so.3
# shellcheck disable=SC2034
modules=(/usr/bin/python3 "$here/modules.py")

# From now on there are a CPU and then two GPUs.
pretend_gpus() {
  cc -shared -fPIC "$here/claim_gpus.c" -Wl,--no-as-needed -lOpenCL -o claim_gpus.so
  cblas=$cblas:$work/claim_gpus.so
  export POCL_DEVICES='pthread pthread pthread' CLBLAST_KERNELS=cpu
}

# conda_environment NAME PACKAGE...: installs them once, and prints the folder.
conda_environment() {
  [ -d "$BUILD/$1/conda-meta" ] || LD_LIBRARY_PATH='' micromamba create --quiet -y -p "$BUILD/$1" -c conda-forge "${@:2}" >&2
  echo "$BUILD/$1"
}
