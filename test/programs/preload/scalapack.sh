#!/bin/bash
# scalapack.sh openmpi|mpich: ScaLAPACK's own LU and QR testers on two ranks of this machine, with a GPU each.
source "$(dirname "$0")/common.sh"
testers=$(dirname "$BLAS_FOLDER")/scalapack/$1-tests
pretend_gpus

if [ "$1" = openmpi ]; then
  launch=(mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 --mca btl 'self,vader'
    --mca oob_tcp_if_include lo -x "LD_PRELOAD=$cblas" -x CLBLAST_LOG=calls)
else
  launch=(mpirun.mpich -launcher fork -hosts 127.0.0.1 -genv UCX_TLS 'self,sm' -genv LD_PRELOAD "$cblas" -genv CLBLAST_LOG calls)
fi

# One problem that fits the testers' memory, in blocks of 64, on grids of 1 x 2 and 2 x 1. Debian's LU tester hangs in its condition
# estimate, on any BLAS, so that is off.
printf '%s\n' "'LU'" "'MPI'" "'LU.out'" 6 1 256 256 1 64 1 3 1 3 2 '1 2' '2 1' 1.0 F > LU.dat
printf '%s\n' "'QR'" "'MPI'" "'QR.out'" 6 2 "'QR' 'LQ'" 1 256 256 1 64 64 2 '1 2' '2 1' 5.0 > QR.dat

for tester in x{s,d,c,z}{lu,qr}; do
  timeout 120 "${launch[@]}" -n 2 "$testers/$tester" > output 2> log || { tail output log; fail "$tester"; }
  expect_text output '^ +[24] tests completed and passed'
  if grep -E '[1-9][0-9]* tests (completed and failed|skipped)' output; then fail "$tester"; fi
  for rank in 0 1; do
    expect_text log "rank $rank uses device $((rank + 1)) of platform 0"
    expect_text log "${tester:1:1}gemm_ of .*: the device \(rank $rank\)"
  done
done
