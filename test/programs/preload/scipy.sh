#!/bin/bash
# SciPy beside other libraries' BLAS, conda's SciPy with its newer C++ runtime, and MKL's error handler.
source "$(dirname "$0")/common.sh"
build_modules

wide_openblas=$(dirname "$BLAS_FOLDER")/openblas64-pthread/libopenblas64.so.0
for other in "$wide_blas" "$wide_openblas" ./private.so; do
  succeeds "${modules[@]}" "$other:load" scipy
  succeeds "${modules[@]}" scipy "$other:load" scipy
done
succeeds "${modules[@]}" ./wide.so:long_sum
expect_text plain ' 3\.0$'

succeeds /usr/bin/python3 -c '
import numpy as np
np.seterr(all="raise")
for value in (1.0, 1e200, 1e-200):
    try:
        print((np.full((200, 200), value) @ np.full((200, 200), value))[0, 0])
    except FloatingPointError as error:
        print(error)'
expect_text plain 'overflow encountered'

unset LD_LIBRARY_PATH
python=$(conda_environment conda python=3.12 scipy)/bin/python
succeeds "$python" -c 'import scipy.optimize'
CLBLAST_OFFLOAD=100 succeeds "$python" -c 'import numpy as np; print((np.eye(200) @ np.eye(200)).sum()); import scipy.optimize'
expect_device cblas_dgemm

mkl=$(conda_environment mkl mkl=2026.1)/lib
build_habits "$mkl/libmkl_rt.so.3" "-Wl,-rpath,$mkl"
succeeds ./habits bad_argument
expect_text plain 'MKL ERROR: Parameter 3 '
cc -O2 -shared -fPIC -DINTEGER=int64_t "$here/module.c" "$mkl/libmkl_rt.so.3" "-Wl,-rpath,$mkl" -o on_mkl.so
MKL_INTERFACE_LAYER=ILP64 CLBLAST_OFFLOAD=always succeeds "${modules[@]}" ./on_mkl.so:{dot,product,long_step}
expect_host 'its integers have 64 bits'
