#!/bin/bash
# SciPy and Octave, which call the Fortran names, reach the device when the CBLAS library is preloaded.
source "$(dirname "$0")/cblas_common.sh"
export LD_LIBRARY_PATH=$reference_folders

logged /usr/bin/python3 "$SOURCE/test/programs/numpy_scenarios.py" scipy
expect_device dgemm_ dsyrk_

logged octave-cli --no-init-file --no-history --eval '
  rand("seed", 1);
  a = rand(300);
  square = a * a;
  assert(square(:, 7), a * a(:, 7), 1e-10);
  assert(a \ square, a, 1e-8);
  assert(complex(a, 1) * complex(a, -1), square + 300 + i * (sum(a) - sum(a, 2)), 1e-10);'
expect_device dgemm_ dtrsm_ zgemm_
