#!/bin/bash
# R puts the system's folder, where stock lies, first on the library path.
source "$(dirname "$0")/common.sh"
R_LD_LIBRARY_PATH=$reference_folders:/usr/lib/R/lib:$(dirname "$STOCK")
export R_LD_LIBRARY_PATH

# shellcheck disable=SC2016
succeeds Rscript -e '
  set.seed(1)
  n <- 200
  a <- matrix(rnorm(n * n), n)
  b <- matrix(1, n, n)
  b[5, 1] <- Inf
  print(sum(!is.finite(backsolve(a + n * diag(n), b))))
  parts <- svd(a)
  print(all.equal(parts$u %*% (parts$d * t(parts$v)), a))
  print(any(grepl("libclblast[.]so", readLines("/proc/self/maps"))))'
printf '[1] %s\n' 5 TRUE FALSE | diff - <(head -n 3 plain) || fail "R's own results"
expect_device dgemm_
