# Sourced by the scripts here. CTest sets BUILD, SOURCE, STOCK and BLAS_FOLDER.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect_text FILE PATTERN
expect_text() {
  grep -q -E -- "$2" "$1" || { cat "$1" >&2; fail "expected to find: $2"; }
}

# expect_bound LOG PATTERN LIBRARY: given LD_DEBUG=bindings output, these symbols were used, and only LIBRARY's.
expect_bound() {
  grep -h -E "normal symbol \`($2)" "$1".* > "$work/bound" || fail "nothing that matches $2 was called"
  if grep -v -F " to $3" "$work/bound"; then fail "those calls did not reach $3"; fi
}
