#!/bin/bash
# What clblast_expected.h promises to the programs that include it.
source "$(dirname "$0")/common.sh"
cd "$work"
strict=(-Wall -Wextra -Wpedantic -Werror -I "$SOURCE/include")

c++ -std=c++17 -fno-exceptions "${strict[@]}" "$SOURCE/examples/expected.cpp" "$BUILD/libclblast.so.1" -lOpenCL -o example
LD_LIBRARY_PATH=$BUILD ./example > output || fail "the example's result is wrong"
expect_text output '^matrix_vector_product: y has 2 elements, but must have 1$'
if nm -DC --undefined-only example | grep 'clblast::'; then fail "a C++ symbol crosses into the library"; fi

# A loader that has no function to pass an SVM pointer, as one of OpenCL 1.2 has none.
c++ -std=c++17 "${strict[@]}" "$SOURCE/examples/shared_memory.cpp" "$BUILD/libclblast.so.1" -lOpenCL -o shared_memory
mkdir old_loader
LC_ALL=C sed 's/clSetKernelArgSVMPointer/clSetKernelArgNONPointer/g' "$(cc -print-file-name=libOpenCL.so.1)" > old_loader/libOpenCL.so.1
LD_LIBRARY_PATH=$BUILD:old_loader ./example > output || fail "buffers, with that loader"
if LD_LIBRARY_PATH=$BUILD:old_loader ./shared_memory 2> output; then fail "that loader passed a pointer"; fi
expect_text output '^matrix_vector_product: x is an SVM pointer, but the device or the OpenCL loader has no SVM$'

cc -x c -std=c99 "${strict[@]}" -fsyntax-only - <<< '#include <clblast_expected_c.h>'

macros() { c++ -x c++ -std=c++17 -I "$SOURCE/include" -dM -E - 2> /dev/null | awk '{print $2}' | sort; }
grep -h '^#include <' "$SOURCE"/include/clblast_expected*.h | grep -v '<expected>' | cat - <(echo '#include <CL/opencl.h>') | macros > theirs
macros <<< '#include <clblast_expected.h>' | comm -13 theirs - > ours
expect_text ours '^CLBLAST_EXPECTED_H_$'
if grep -v '^CLBLAST_' ours; then fail "it defines a macro without our prefix"; fi

cat > dropped.cpp << 'END'
#include <clblast_expected.h>
void Drop(cl_command_queue queue, clblast::linalg::vector_view<float> x) { clblast::linalg::scale(queue, 2, x); }
END
if c++ -std=c++17 "${strict[@]}" -fsyntax-only dropped.cpp 2> output; then fail "a result can be dropped in silence"; fi
expect_text output nodiscard

cat > standard.cpp << 'END'
#include <clblast_expected.h>
#include <clblast.h>
namespace linalg = clblast::linalg;
int main() {
  const std::expected<linalg::event, linalg::error> refused = linalg::to_std(linalg::scale(nullptr, 2, linalg::vector_view<float>(nullptr, 1)));
  const std::expected<void, linalg::error> fine = linalg::to_std(tl::expected<void, linalg::error>());
  return fine && !refused && refused.error().status() == clblast::StatusCode::kInvalidCommandQueue ? 0 : 1;
}
END
c++ -std=c++2b "${strict[@]}" standard.cpp "$BUILD/libclblast.so.1" -lOpenCL -o standard
LD_LIBRARY_PATH=$BUILD ./standard || fail "the conversion to std::expected"
