#!/bin/bash
# sanitized.sh thread|fuzz: builds everything again under sanitizers, and runs what they bear on.
source "$(dirname "$0")/common.sh"
folder=$BUILD/$1

build() {
  cmake -S "$SOURCE" -B "$folder" -G Ninja -DTESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-O1 -g1 $1" "${@:3}" > /dev/null
  cmake --build "$folder" --target "$2" > "$work/output" || { tail -n 40 "$work/output"; fail "the build"; }
}

if [ "$1" = thread ]; then
  build -fsanitize=thread thread_tests
  # The sanitizer cannot map its memory under the address randomisation of newer kernels.
  TSAN_OPTIONS="halt_on_error=1 suppressions=$SOURCE/test/programs/thread_suppressions.txt" setarch -R "$folder/test/thread_tests"
  exit
fi

CC=clang CXX=clang++ build '-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all' fuzzers
cd "$work"
# The driver's compiler keeps memory until exit; the library's own leaks are counted by the failure sweeps.
export ASAN_OPTIONS=detect_leaks=0
setarch -R "$folder/test/fuzz_calls" -seed=1 -max_total_time=90 -max_len=256 -len_control=0 -verbosity=0 -print_final_stats=1
mkdir corpus
cp "$SOURCE"/test/tuning/*.json corpus/
echo '3,gemv; X Trsm' > corpus/levels
setarch -R "$folder/test/fuzz_readers" -seed=1 -max_total_time=30 -verbosity=0 -print_final_stats=1 corpus
