#!/bin/bash
# Tests, times and tunes clblast-expected on this machine's OpenCL device, and leaves a report.
set -uo pipefail
kit=$(dirname "$(readlink -f "$0")")

usage() {
  cat << 'END'
./run [OPTION...] [tests] [compare] [tune] [compare-tuned]     all four steps by default
  --report FOLDER     where the report goes (report)
  --tests FILTER      other tests than the value tests, as a GoogleTest filter
  --cases PATTERN     only the benchmark's cases that match
  --seconds N         the tuner's time (200)
CLBLAST_PLATFORM and CLBLAST_DEVICE choose the device, by index. The machine's own tuning file is left alone.
END
}

report=report
tests='*RandomProblems*:*Shapes*:SpecialValues.*:Searches.*:Rotations*:*StructuralZeros*:*UnitDiagonals*:*Pivots*:*LongSums*'
cases=''
seconds=200
steps=()
while [ $# -gt 0 ]; do
  case $1 in
    --report | --tests | --cases | --seconds)
      [ $# -gt 1 ] || { echo "$1 needs a value" >&2; exit 2; }
      printf -v "${1#--}" %s "$2"
      shift
      ;;
    tests | compare | tune | compare-tuned) steps+=("$1") ;;
    --help | -h) usage; exit ;;
    *) usage >&2; exit 2 ;;
  esac
  shift
done
[ ${#steps[@]} -gt 0 ] || steps=(tests compare tune compare-tuned)
mkdir -p "$report" || exit
report=$(readlink -f "$report")

# The machine's own C and C++ runtimes are used if they are new enough, since its driver was built for them.
libraries=$kit/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
has_all_it_needs() {
  local listing
  listing=$(find "$kit/bin" "$kit/root" -type f ! -name '*.txt' -exec env LD_LIBRARY_PATH="$libraries" ldd {} + 2>&1) &&
    [[ $listing != *'not found'* ]]
}
has_all_it_needs || libraries=$kit/lib-c++:$libraries
launcher=(env "LD_LIBRARY_PATH=$libraries")
if ! has_all_it_needs; then
  launcher=("$kit/lib-c/loader" --library-path "$kit/lib-c:$libraries")
  # That case starts its own program again, which would be the loader.
  cases="^(?!first calls).*($cases)"
fi

# Containers are often given NVIDIA's driver without the file that registers it.
find_nvidia() {
  local folders
  IFS=: read -r -a folders <<< "${LD_LIBRARY_PATH:-}"
  {
    PATH=$PATH:/sbin:/usr/sbin ldconfig -p | grep -o '/.*/libnvidia-opencl\.so\.1$'
    find "${folders[@]}" /usr/lib64 /usr/lib/*-linux-gnu /usr/local/nvidia/lib* -maxdepth 1 -name libnvidia-opencl.so.1
  } 2> /dev/null | head -n 1
}
if [ -z "${OCL_ICD_VENDORS:-}" ] && ! grep -q -s nvidia /etc/OpenCL/vendors/*.icd; then
  nvidia=$(find_nvidia)
  if [ -n "$nvidia" ]; then
    export OCL_ICD_VENDORS=$report/vendors
    mkdir -p "$OCL_ICD_VENDORS"
    cp /etc/OpenCL/vendors/*.icd "$OCL_ICD_VENDORS" 2> /dev/null
    echo "$nvidia" > "$OCL_ICD_VENDORS/nvidia.icd"
  fi
fi

export CLBLAST_TEST_ROOT=$kit/root
untuned=$report/no-tuning.json
tuned=$report/tuning.json

# start TUNING_FILE PROGRAM [ARGUMENT...]
start() { CLBLAST_TUNING_FILE=$1 "${launcher[@]}" "$kit/bin/$2" "${@:3}"; }

run_step() {
  case $1 in
    tests) start "$untuned" unit_tests --gtest_brief=1 "--gtest_filter=$tests" ;;
    compare) start "$untuned" benchmark-compare --without throwing --filter "$cases" --output "$report/compare" ;;
    tune) start "$tuned" clblast-tune --seconds "$seconds" ;;
    compare-tuned)
      [ -e "$tuned" ] || { echo "There is no $tuned; run the step tune first."; return 1; }
      start "$tuned" benchmark-compare --without throwing --filter "$cases" --output "$report/compare-tuned"
      ;;
  esac
}

{
  echo "# clblast-expected $(cat "$kit/version")"
  echo
  echo "$(date -u '+%F %R UTC'), $(uname -srm), $(nproc) cores"
  nvidia-smi --query-gpu=name,driver_version --format=csv,noheader 2> /dev/null
} > "$report/report.md"

status=0
for step in "${steps[@]}"; do
  echo "$step: see $report/$step.txt"
  began=$SECONDS
  outcome=passed
  run_step "$step" > "$report/$step.txt" 2>&1 || { outcome=FAILED; status=1; }
  printf '\n## %s: %s, in %s s\n\n' "$step" "$outcome" $((SECONDS - began)) | tee -a "$report/report.md"
  if [ $outcome = passed ] && [ -e "$report/$step/results.md" ]; then
    cat "$report/$step/results.md"
  else
    tail -n 100 "$report/$step.txt" | sed 's/^/    /'
  fi >> "$report/report.md"
done
echo "The report is $report/report.md"
exit $status
