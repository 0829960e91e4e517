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

exported() { nm -D --defined-only "$1" | awk '{print $3}'; }

# The functions that a C header declares, whose names match a pattern, but for those that it defines inline.
declared() {
  cpp -P -DCL_TARGET_OPENCL_VERSION=120 "$SOURCE/include/$1" | grep -v '^static inline' |
    grep -o -P "\\b$2(?=\\s*\\()" | sort -u
}

# What libclblast exports on x86-64 with libstdc++: all that stock does, and what this project's headers add.
public_symbols() {
  cat "$SOURCE/wrappers/stock/symbols.txt"
  declared clblast_diagnostics.h 'CLBlast\w+'
  declared clblast_expected_c.h 'clblast_expected_\w+'
}

# The Fortran names are in no header.
cblas_symbols() {
  declared clblast_netlib_c.h 'cblas_\w+'
  printf '%s_\n' {s,d,c,z}{gemm,symm,syrk,syr2k,trmm,trsm} {c,z}{hemm,herk,her2k}
}
