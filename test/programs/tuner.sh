#!/bin/bash
# clblast-tune as a user runs it.
source "$(dirname "$0")/common.sh"
unset CLBLAST_TUNING_FILE
export XDG_CONFIG_HOME=$work/config CLBLAST_KERNELS=gpu
file=$XDG_CONFIG_HOME/clblast-expected/tuning.json
tune() { "$BUILD/bin/clblast-tune" "$@" > "$work/output" 2>&1; }

tune --precision s --kernel Xaxpy --seconds 4
expect_text "$work/output" 'Xaxpy.*gain [0-9.]+x \([0-9]+ timed, 0 rejected'
expect_text "$file" '"version": 1'

# Another device's entry survives, and ours is replaced rather than repeated.
sed -i 's/"device": ".*"/"device": "Another \\"GPU\\""/' "$file"
tune --precision S --kernel xaxpy --seconds 3
tune --precision s --kernel Xaxpy --seconds 3
expect_text "$file" 'Another \\"GPU\\"'
[ "$(grep -c '"kernel": "Xaxpy"' "$file")" -eq 2 ] || fail "there should be one entry for each device"
[ "$(ls "$(dirname "$file")")" = tuning.json ] || fail "a draft was left behind"

# A file that it cannot read is named, explained and left alone.
refused() {
  printf '%s' "$1" > "$file"
  if tune --precision s --kernel Xaxpy; then fail "it accepted $1"; fi
  expect_text "$work/output" "tuning.json: $2"
  [ "$(cat "$file")" = "$1" ] || fail "it changed the file"
}
refused '{"format": "clblast-expected tuning", "version": 1, "entries": [' '.*parse error at line 1'
refused '{"format": "clblast-expected tuning", "version": 2}' 'its version is 2'
refused '{"name": "something else"}' 'it is not a tuning file'
if tune --device 99 --file "$work/other.json"; then fail "there is no such device"; fi
expect_text "$work/output" 'the device index is 99'
