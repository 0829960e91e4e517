#!/bin/bash
# pack.sh BUILD FOLDER: packs the library, its value tests, the tuner and benchmark-compare, with all that they
# load, into a new folder that runs on a Linux machine with nothing but an OpenCL driver.
set -euo pipefail
[ $# -eq 2 ] || { echo "usage: pack.sh BUILD FOLDER" >&2; exit 2; }
build=$(realpath "$1")
kit=$2
here=$(dirname "$(realpath "$0")")
[ ! -e "$kit" ] || { echo "$kit exists already; name a new folder" >&2; exit 1; }

setting() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

# The programs know these by their full paths, so they keep those paths below root/.
folder=$(setting CMAKE_CACHEFILE_DIR)
libraries=("$folder"/libclblast{,_netlib}.so.1.* "$folder"/libclblast_netlib_device.so
  "$folder"/throwing/libclblast.so.1.*
  "$(setting CLBLAST_STOCK_LIBRARY)" "$(setting REFERENCE_BLAS)")
openblas=$(setting OPENBLAS)
[ ! -e "$openblas" ] || libraries+=("$openblas")
programs=("$build/test/unit_tests" "$build/bin/clblast-tune" "$build/bin/benchmark-compare")
symbols=$(setting CMAKE_HOME_DIRECTORY)/wrappers/stock/symbols.txt
for file in "${libraries[@]}" "${programs[@]}"; do
  [ -e "$file" ] || { echo "'$file' is missing; run ./dev build first" >&2; exit 1; }
done

mkdir -p "$kit"/{bin,root,lib,lib-c++,lib-c}
cp --dereference --parents "${libraries[@]}" "$symbols" "$kit/root"
cp "${programs[@]}" "$kit/bin"
cp "$here/run.sh" "$kit/run"
for ours in "$folder"/libclblast{,_netlib}.so.1.*; do
  name=$(basename "$ours")
  ln -s "../root$ours" "$kit/lib/${name%.so.*}.so.1"
done

# The C and C++ runtimes are kept apart, because a driver may need the machine's own, newer ones.
ldd "${programs[@]}" "${libraries[@]}" | grep -o -P '\s\K/\S+(?= \(0x)' | sort -u | while read -r library; do
  case $(basename "$library") in
    libclblast*) ;;
    ld-linux*) cp "$library" "$kit/lib-c/loader" ;;
    libc.so.* | libm.so.*)
      cp "$library" "$kit/lib-c"
      # Drivers load these parts of the C library, which must match the rest.
      cp "$(dirname "$library")"/lib{dl.so.2,pthread.so.0,rt.so.1} "$kit/lib-c"
      ;;
    libstdc++.so.* | libgcc_s.so.*) cp "$library" "$kit/lib-c++" ;;
    *) cp "$library" "$kit/lib" ;;
  esac
done
git -C "$here" describe --always --dirty > "$kit/version" 2> /dev/null || echo unknown > "$kit/version"
echo "Copy $kit ($(du -sh "$kit" | cut -f 1)) to the machine, and start its ./run there."
