# Sourced by the scripts here, each of which builds for one other platform. What they fetch and build is kept.
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
export LC_ALL=C.UTF-8
# Otherwise a BLAS on the host would serve the CBLAS.
export CLBLAST_OFFLOAD=always

folder=$BUILD/platforms/${platform:?}
prefix=$folder/prefix
programs=$folder/programs
mkdir -p "$folder"
cd "$work"

# Another compiler must not see the rest of /usr/include.
packages=$folder/packages
mkdir -p "$packages/include" "$packages/share/cmake"
ln -sfn /usr/include/{CL,tl,nlohmann,CLI} "$packages/include/"
cp -rp /usr/share/cmake/{tl-expected,nlohmann_json,CLI11} "$packages/share/cmake/"

quietly() { "$@" > "$work/log" 2>&1 || { tail -n 60 "$work/log"; fail "$*"; }; }

# build_all OPTION...: builds and installs the library, and then the examples and test/portable against it.
build_all() {
  local common=(-G Ninja --no-warn-unused-cli "-DCMAKE_BUILD_TYPE=${BUILD_TYPE:-None}"
    "-DOpenCL_INCLUDE_DIR=$packages/include" "-DCMAKE_PREFIX_PATH=$packages;$prefix" "$@")
  [ -n "${BUILD_TYPE:-}" ] || common+=("-DCMAKE_PROJECT_CLBlast_INCLUDE=$SOURCE/test/portable/precompile.cmake")
  quietly cmake -S "$SOURCE" -B "$folder/library" -DCLBLAST_WERROR=ON -DCMAKE_INSTALL_LIBDIR=lib "${common[@]}"
  quietly cmake --build "$folder/library" --parallel "${JOBS:-2}"
  rm -rf "$prefix"
  quietly cmake --install "$folder/library" --prefix "$prefix"
  quietly cmake -S "$SOURCE/test/portable" -B "$programs" "${common[@]}"
  quietly cmake --build "$programs" --parallel "${JOBS:-2}"
}

# Takes symbols, and gives names that no ABI changes: clblast::Gemm<std::complex<float>>.
abi_free_names() {
  c++filt --no-strip-underscore --no-params | sed -E 's/std::__(ndk)?1::/std::/g; s/> >/>>/g' | sort
}

# expect_exports LIBRARY_LIST CBLAS_LIST: files with the symbols that each of the two exports.
expect_exports() {
  diff <(public_symbols | abi_free_names) <(abi_free_names < "$1") || fail "the exports differ from the interface"
  diff <(cblas_symbols | sort) <(sort "$2") || fail "the CBLAS exports differ from the interface"
}

expect_elf_exports() { expect_exports <(exported "$prefix/lib/libclblast.so") <(exported "$prefix/lib/libclblast_netlib.so"); }

# The rest need `run PROGRAM ARGUMENT...`, which the script defines.

# expect_output PATTERN PROGRAM ARGUMENT...
expect_output() {
  run "${@:2}" > "$work/output" 2>&1 || { cat "$work/output"; fail "${*:2}"; }
  sed -i 's/\r$//' "$work/output"
  expect_text "$work/output" "$1"
}

# check_clients BITS
check_clients() {
  for example in gemm_c gemm_cpp gemm_static gemm_cblas; do expect_output '^19 22 43 50$' "$programs/$example"; done
  expect_output "^twice the residual's norm: 10$" "$programs/expected"
  expect_output '^products: 19 22 43 50 .* 240$' "$programs/grouped"
  expect_output "all is well with $1 bits" "$programs/client"
}

# check_values KERNEL_SET PATTERN: the routines whose BLAS names match, on seeded random problems.
check_values() {
  "$BUILD/test/examiner" set calls "$2" > /dev/null
  CLBLAST_KERNELS=$1 run "$programs/replay" calls results || fail "the calls did not all return"
  "$BUILD/test/examiner" mark results "$2" || fail "values, with the $1 kernels"
}

# unpack_driver ARCHITECTURE: puts Debian's PoCL and all that it needs under $root, and installs nothing.
root=$folder/root
unpack_driver() {
  [ ! -d "$root" ] || return 0
  local state=$work/apt
  mkdir -p "$state/lists/partial" "$state/archives/partial"
  touch "$state/status"
  local apt=(apt-get -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::State=$state" -o "Dir::State::Status=$state/status" -o "Dir::Cache=$state")
  quietly "${apt[@]}" update
  quietly "${apt[@]}" install --download-only --no-install-recommends -y pocl-opencl-icd ocl-icd-libopencl1
  rm -rf "$root.partial"
  for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$root.partial"; done
  mv "$root.partial" "$root"
}
