#!/bin/bash
# gpu_compilers.sh [--gpus NAME...] [--only PATTERN]: no GPU kernel may spill or have a stack on the vendors' compilers.
# These are unpacked into the build folder, not installed: Intel's would add a driver to the machine, and
# NVIDIA's are in Debian's non-free section.
source "$(dirname "$0")/common.sh"
tools=$BUILD/drivers/gpu_compilers

unpack_debian_packages() {
  local apt=$work/apt archive
  # shellcheck disable=SC2016 # apt expands these.
  archive=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Origin: Debian' | sed -n 1p)
  mkdir -p "$apt/lists/partial" "$apt/sources"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${archive:-http://deb.debian.org/debian}" \
    "bookworm main non-free" > "$apt/sources/bookworm.list"
  local apt_get=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$apt/sources"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)")
  "${apt_get[@]}" update
  (cd "$apt" && "${apt_get[@]}" download "$@")
  for package in "$apt"/*.deb; do dpkg --extract "$package" "$tools"; done
}

if [ ! -e "$tools/complete_with_470" ]; then
  [ "$(uname -m)" = x86_64 ] || fail "NVIDIA's and Intel's compilers are packaged for x86-64 only"
  command -v micromamba > /dev/null || fail "this test takes ROCm's libraries from conda-forge, and needs micromamba"
  rm -rf "$tools"
  mkdir -p "$tools"
  unpack_debian_packages libnvidia-nvvm4 libnvidia-tesla-470-compiler \
    clang-19 libclang-common-19-dev libclang-cpp19 libllvm19 \
    intel-opencl-icd libigc1 libigdfcl1 libigdgmm12 libllvmspirvlib14 libopencl-clang14
  /usr/bin/python3 -m venv "$work/python"
  "$work/python/bin/pip" install --quiet --target "$tools/python" nvidia-cuda-nvcc-cu12==12.9.86
  micromamba create --quiet -y -p "$tools/rocm" -c conda-forge --no-deps rocm-device-libs=6.4.3
  touch "$tools/complete_with_470"
fi

/usr/bin/python3 "$SOURCE/test/gpu/check_registers.py" "$BUILD/test/record_kernels" "$tools" "$@"
