#!/bin/bash
# rusticl.sh FOLDER PROGRAM [ARGUMENT...]: runs a program on Mesa's rusticl with llvmpipe, which compiles kernels
# as Mesa's GPU drivers do. Debian 12's Mesa is too old for that, so the first run unpacks Debian 13's into FOLDER.
set -euo pipefail
folder=$(realpath -m "$1")
shift
libraries=$folder/usr/lib/x86_64-linux-gnu

# An apt with a state of its own sees nothing as installed, and so downloads every dependency.
fetch() {
  local state=$folder/apt mirror
  # shellcheck disable=SC2016 # apt expands this.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Created-By: Packages' | grep -v security | sed -n 1p)
  mkdir -p "$state"/{etc/{apt.conf,preferences,sources.list}.d,lists/partial,archives/partial}
  touch "$state/status"
  printf 'deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n' \
    "$mirror" trixie "$mirror" trixie-backports > "$state/etc/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc=$state/etc" -o "Dir::State=$state" -o "Dir::State::status=$state/status"
    -o "Dir::Cache=$state")
  "${apt[@]}" update
  "${apt[@]}" --download-only --no-install-recommends --target-release trixie-backports install mesa-opencl-icd
  find "$state/archives" -name '*.deb' -exec dpkg-deb --extract {} "$folder" \;
  # Mesa finds Clang's headers at ../lib from Clang's library.
  ln -sfn . "$folder/usr/lib/lib"
  rm -r "$state"
  touch "$folder/complete"
}

[ -e /usr/lib/clc/spirv64-mesa3d-.spv ] || { echo "Mesa needs the package libclc-15" >&2; exit 1; }
[ -e "$folder/complete" ] || fetch > /dev/null

# That Mesa needs the C library that came with it, and so its loader.
OCL_ICD_VENDORS=$libraries/libRusticlOpenCL.so.1 RUSTICL_ENABLE=llvmpipe RUSTICL_FEATURES=${RUSTICL_FEATURES-fp64} \
  exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" "$@"
