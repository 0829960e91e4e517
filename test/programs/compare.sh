#!/bin/bash
# benchmark-compare's peers: the fastest that is right counts, and one that is wrong or crashes is named.
source "$(dirname "$0")/common.sh"

cd "$work"
cc -shared -fPIC -o libfaulty.so -x c - << 'END'
#include <signal.h>
void cblas_sgemm(void) {}
void cblas_sgemm_batch(void) { raise(SIGSEGV); }
void cblas_sscal(void) { raise(SIGSEGV); }
END
compare=("$BUILD/bin/benchmark-compare" --without 'baseline,throwing' --queued --rounds 1 --warm-up 0 --output results)

MKL_NUM_THREADS=7 "${compare[@]}" --peer libfaulty.so --peer "$BLAS_FOLDER/libblas.so.3" --case 'sgemm n=20' \
  --case 'sgemmStridedBatched n=5 batch_count=50' --case 'sscal n=1000' --case 'sgemv n=30 a_type=h' > output
expect_text output '^\| sgemm n=20 .*× \| *libblas.so.3 \|'
expect_text output '^\| sgemmStridedBatched .*× \| *libblas.so.3, loop \|'
expect_text output '^\| sscal .*× \| *libblas.so.3 \|'
expect_text output '^\| sgemv .*×.*× \| *libblas.so.3 \|'
expect_text output 'Not timed: libfaulty.so on sgemm n=20: c\(0, 0\)'
expect_text output 'Not timed: libfaulty.so, batch on .*: it crashed'
expect_text output 'libfaulty.so failed 2 of these cases'
expect_text output 'Settings inherited: .*MKL_NUM_THREADS=7'
expect_text results/results.json '"fastest_peer": "libblas.so.3, loop"'
expect_text results/results.svg '<circle'

if "${compare[@]}" --peer "$BUILD/libclblast.so.1" --case saxpy 2> complaint; then fail "that is no CBLAS"; fi
expect_text complaint 'is no CBLAS library'

# A seed gives its shapes again, and another seed gives others.
for set in headline native full; do
  for run in 5 6 5-again; do "${compare[@]}" --set $set --seed "${run%-*}" --list > "shapes-$run"; done
  cmp shapes-5 shapes-5-again
  if cmp -s shapes-5 shapes-6; then fail "the seed does not change the set $set"; fi
done
