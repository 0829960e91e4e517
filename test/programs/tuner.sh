#!/bin/bash
# clblast-tune as a user runs it.
source "$(dirname "$0")/common.sh"
unset CLBLAST_TUNING_FILE
export XDG_CONFIG_HOME=$work/config CLBLAST_KERNELS=gpu
file=$XDG_CONFIG_HOME/clblast-expected/tuning.json
tune() { "$BUILD/bin/clblast-tune" "$@" > "$work/output" 2>&1; }

tune --precision s --kernel Xaxpy --seconds 10
expect_text "$work/output" 'map \(Xaxpy\).*gain [0-9.]+x \([0-9]+ timed, 0 rejected'
expect_text "$file" '"version": 2'

# Another device's entry survives, and ours is replaced rather than repeated. Its kernels are compiled by now.
sed -i 's/"device": ".*"/"device": "Another \\"GPU\\""/' "$file"
tune --precision S --kernel xaxpy --seconds 4
CLBLAST_DEVICE=' 0 ' tune --precision s --kernel map,Transpose --seconds 1
expect_text "$file" 'Another \\"GPU\\"'
[ "$(grep -c '"kernel": "map"' "$file")" -eq 2 ] || fail "there should be one entry for each device"
[ "$(ls "$(dirname "$file")")" = tuning.json ] || fail "a draft was left behind"

# With nothing compiled, everything would take many minutes. It ends by itself, long before `timeout` would end it.
POCL_CACHE_DIR=$work/cold timeout 6 "$BUILD/bin/clblast-tune" --seconds 2 --file "$work/cold.json" > "$work/output" ||
  fail "it overran its time"
expect_text "$work/output" 'Out of time'

# A link stays one, even if its target does not exist yet.
ln -s "$work/elsewhere/tuning.json" "$work/link.json"
tune --precision s --kernel map --seconds 1 --file "$work/link.json"
[ -L "$work/link.json" ] || fail "it replaced the link"
expect_text "$work/elsewhere/tuning.json" '"version": 2'

if tune --kernel Xaxpy,Xgem --file "$work/other.json"; then fail "there is no such kernel"; fi
expect_text "$work/output" "there is no 'Xgem'.*gemm_large \(Xgemm\)"
[ ! -e "$work/other.json" ] || fail "a refused command wrote a file"
if CLBLAST_DEVICE=99 tune; then fail "it ignored CLBLAST_DEVICE"; fi
expect_text "$work/output" 'the device index is 99'

# A file that it cannot read is named, explained and left alone.
refused() {
  printf '%s' "$1" > "$file"
  if tune --precision s --kernel Xaxpy; then fail "it accepted $1"; fi
  expect_text "$work/output" "tuning.json: $2"
  [ "$(cat "$file")" = "$1" ] || fail "it changed the file"
}
refused '{"format": "clblast-expected tuning", "version": 1, "entries": [' '.*parse error at line 1'
refused '{"format": "clblast-expected tuning", "version": 3}' 'its version is 3'
refused '{"format": "clblast-expected tuning", "version": 2, "entry": []}' 'it has no list'
refused '{"name": "something else"}' 'it is not a tuning file'
if tune --device 99 --file "$work/other.json"; then fail "there is no such device"; fi
expect_text "$work/output" 'the device index is 99'
