#!/bin/bash
# windows.sh [values]: builds with MinGW, and runs under Wine, whose OpenCL passes calls to the host's driver.
platform=windows${1:+_$1}
source "$(dirname "$0")/common.sh"
tools=x86_64-w64-mingw32

# tl::expected is hidden, so that it comes through FetchContent. With no inlining at all, linking takes minutes.
build_all -DCMAKE_CXX_FLAGS_NONE=-Og \
  -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$tools-gcc-posix -DCMAKE_CXX_COMPILER=$tools-g++-posix \
  -DOpenCL_LIBRARY=/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/opencl.dll \
  -DCMAKE_DISABLE_FIND_PACKAGE_tl-expected=ON "-DFETCHCONTENT_SOURCE_DIR_TL_EXPECTED=$packages"

dll_exports() { $tools-objdump -p "$1" | sed -n -E '/Ordinal\/Name Pointer/,/^$/s/^\t\[ *[0-9]+\] //p'; }
expect_exports <(dll_exports "$prefix/bin/clblast.dll") <(dll_exports "$prefix/bin/clblast_netlib.dll")
[ -z "$(dll_exports "$programs/gemm_static.exe")" ] || fail "a program exports what it took from the archive"

export WINEPREFIX=$BUILD/platforms/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
WINEPATH="$prefix/bin;$(dirname "$($tools-g++-posix -print-file-name=libstdc++-6.dll)");/usr/$tools/lib"
export WINEPATH
run() { wine "$1.exe" "${@:2}"; }
# Starting Wine takes seconds, so it stays up between programs.
mkdir -p "$WINEPREFIX"
wineserver --persistent=10 > /dev/null 2>&1 || true
quietly wine cmd /c exit

if [ "${1:-}" = values ]; then
  for kernels in cpu gpu; do check_values $kernels '.*'; done
  exit
fi
check_clients 64
check_values cpu '[sz]axpy|sgemm'

# Migration: each routine reaches the C function of its own name, in a DLL that has our file name.
foreign='Zoë設定'
mkdir "$foreign"
cp "$programs/stock/clblast.dll" "$foreign/"
export CLBLAST_STOCK_LIBRARY=$foreign/clblast.dll
CLBLAST_STOCK_LEVELS=1 expect_output '^n=7 alpha=1.5,-2 offset=8 inc=9$' "$programs/client" stock
for line in 'n=7 alpha=2.5,-3 offset=8 inc=9' 'Xaxpy 32 WGS=32' CLBlastClearCache; do expect_text output "^$line$"; done
"$BUILD/test/examiner" set calls '.*' | sed 's/^CLBlast.gemm$/&WithTempBuffer/' > wanted
CLBLAST_STOCK_LEVELS=1,2,3,x expect_output CLBlast "$programs/replay" calls results
grep ^CLBlast output | diff wanted - > differences || { head differences; fail "calls went to the wrong functions"; }
for mistake in 'absent.dll|cannot use' "$prefix/bin/clblast.dll|not stock CLBlast" 'kernel32.dll|not a CLBlast'; do
  if CLBLAST_STOCK_LEVELS=3 CLBLAST_STOCK_LIBRARY=${mistake%|*} run "$programs/gemm_c" > output 2>&1; then fail "$mistake"; fi
  expect_text output "${mistake#*|}"
done

# The tuner saves in the application data, and the library reads it there. Wine sets APPDATA itself, hence cmd.
unset CLBLAST_TUNING_FILE
export CLBLAST_KERNELS=gpu
with_settings() { wine cmd /c set "APPDATA=$foreign&&" "$@"; }
quietly with_settings clblast-tune --precision s --kernel Xaxpy --seconds 1
file=$foreign/clblast-expected/tuning.json
sed -i -E 's/"(WGS|group_size)": [0-9]+/"\1": 24/' "$file"
expect_text <(with_settings "$(winepath --windows "$programs/client.exe")" tuned) '^WGS 24'
echo '{}' > "$file"
if run "$prefix/bin/clblast-tune" --file "$file" > output 2>&1; then fail "it did not read the file"; fi
expect_text output "$foreign.*it is not a tuning file"
