#!/bin/bash
# A program's signals, floating-point modes, limits and error handler, and the choice of its device.
source "$(dirname "$0")/common.sh"
build_habits -l:libblas.so.3

for habit in handlers blocked small_stack; do succeeds ./habits $habit; done
unchanged ./habits division
expect_device cblas_dgemm
succeeds ./habits rounding
expect_host 'the device cannot round'
succeeds ./habits flags
expect_device cblas_dgemm
expect_host 'its values might raise'
unchanged ./habits trap
expect_host 'the device cannot trap'

for habit in bad_argument bad_enum; do
  unchanged ./habits $habit
  expect_text plain 'Parameter [23] to routine cblas_dgem[vm] +was incorrect'
  LD_LIBRARY_PATH=$openblas_folder unchanged ./habits $habit
done

# The driver needs these only for a kernel that it has not seen.
cold() { POCL_CACHE_DIR=$(mktemp -d -p "$work") succeeds "$@"; }
cold ./habits ignored_children
expect_host 'SIGCHLD is ignored'
cold prlimit --as=450000000 ./habits multiply
expect_host 'the limit on address space'
cold prlimit --nofile=8 ./habits multiply
expect_host 'the limits on files'
cold env PATH=/nowhere ./habits multiply
expect_host "the driver's linker"
cold ./habits reaped_children
expect_device cblas_dgemm

# Stock is first on the path, as under R, and neither it nor a C++ runtime comes in with small calls.
LD_LIBRARY_PATH=$LD_LIBRARY_PATH:$(dirname "$STOCK") LD_DEBUG=files logged ./habits multiply > /dev/null
expect_device cblas_dgemm
if grep 'file=libclblast\.so' log; then fail "a CLBlast was loaded by its name"; fi
LD_DEBUG=files logged /bin/true
if grep -E 'file=lib(stdc|gcc|OpenCL|m\.)' log; then fail "the preload brought that in"; fi

# Without its module it leaves all to the host. Through a relative path it finds the module from any folder.
cp "$cblas" alone.so
cblas=$work/alone.so succeeds ./habits multiply
expect_text log 'serves from now on: the CBLAS cannot load'
ln -s "$cblas" linked.so
cblas=./linked.so logged /usr/bin/python3 -c 'import os, numpy; os.chdir("/"); numpy.eye(99) @ numpy.eye(99)'
expect_device cblas_dgemm

LD_LIBRARY_PATH=$openblas_folder logged ./habits shapes > /dev/null
expect_text log '5744 x 2928 x 256: .* it is tuned and there is no GPU'
pretend_gpus
LD_LIBRARY_PATH=$openblas_folder logged ./habits shapes > output
expect_text output '^0x1.9p\+4 0x1.9p\+4$'
expect_text log 'the CBLAS uses device 1 of platform 0'
expect_text log '5744 x 2928 x 256: the device'
expect_text log '4000 x 4000 x 64: .* too little arithmetic'

# expect_turn RANK DEVICE VARIABLE=VALUE...
expect_turn() {
  logged env "${@:3}" ./habits multiply > /dev/null
  expect_text log "rank $1 uses device $2 of platform 0, pthread"
  expect_text log ": the device \(rank $1\)"
}
expect_turn 9 2 OMPI_COMM_WORLD_RANK=9 OMPI_COMM_WORLD_LOCAL_RANK=1 SLURM_PROCID=0 SLURM_LOCALID=0
expect_turn 6 1 PMI_RANK=6 MPI_LOCALRANKID=2
expect_turn 7 2 SLURM_PROCID=7 SLURM_LOCALID=3
expect_turn 7 0 SLURM_PROCID=7 SLURM_LOCALID=3 CLBLAST_DEVICE=0
