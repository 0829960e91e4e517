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

cc -std=c99 "${strict[@]}" -fsyntax-only "$SOURCE/test/portable/expected_layout.c"
pinned() { grep -o -P "$1" "$2" | sort -u; }
diff <(pinned '(?<=[ {] CLBLAST_EXPECTED_|{ CLBLAST_EXPECTED_|, CLBLAST_EXPECTED_)[A-Z0-9_]+' "$SOURCE/include/clblast_expected_c.h") \
  <(pinned '^NUMBER\(\K(?!INTERFACE)\w+' "$SOURCE/test/portable/expected_layout.c") || fail "an enumerator is not pinned"

macros() { c++ -x c++ -std=c++17 -I "$SOURCE/include" -dM -E - 2> /dev/null | awk '{print $2}' | sort; }
grep -h '^#include <' "$SOURCE"/include/clblast_expected*.h | grep -v '<expected>' | cat - <(echo '#include <CL/opencl.h>') | macros > theirs
macros <<< '#include <clblast_expected.h>' | comm -13 theirs - > ours
expect_text ours '^CLBLAST_EXPECTED_H_$'
if grep -v '^CLBLAST_' ours; then fail "it defines a macro without our prefix"; fi

# Each mistake stands beside what was meant, which must compile: without exceptions, and beside another `half`.
cat > program.hpp << 'END'
struct half {};
#include <clblast_expected.h>
using namespace clblast::linalg;
extern cl_command_queue q;
extern vector_view<cl_half> h;
extern vector_view<float> x;
extern matrix_view<float> a;
extern const float* constants;
extern float* variables;
END
compiler=(c++ -std=c++17 -fno-exceptions "${strict[@]}")
"${compiler[@]}" -x c++-header program.hpp
compiles() { "${compiler[@]}" -fsyntax-only -include program.hpp -x c++ - <<< "void Try() { $1; }" 2> output; }
while IFS='|' read -r meant mistake complaint; do
  compiles "$meant" || fail "$meant: $(cat output)"
  if compiles "$mistake"; then fail "this compiles: $mistake"; fi
  expect_text output "$complaint"
done << 'END'
result r = fill(q, 2, x); r = fill(q, 3, x)|scale(q, 2, x)|nodiscard
(void)scale(q, to_float(to_half(2)), h)|(void)scale(q, to_half(2), h)|deleted
(void)add(q, 1, 2, strided(h, 1), strided(h, 1))|(void)add(q, 1, to_half(2), strided(h, 1), strided(h, 1))|no matching
(void)matrix_vector_product(q, 2, a, h, 0, x)|(void)matrix_vector_product(q, to_half(2), a, h, 0, x)|deleted
product_item({1, 1, 1}, 2, {0, 1}, {0, 1}, 0, {0, 1})|product_item({1, 1, 1}, to_half(2), {0, 1}, {0, 1}, 0, {0, 1})|deleted
(void)add(q, 3, 0.5F, strided(x, 1), strided(x, 1))|(void)add(q, 0.5F, 3, strided(x, 1), strided(x, 1))|no matching
const event e = *fill(q, 0, x); clRetainEvent(e)|cl_event e = *fill(q, 0, x); clRetainEvent(e)|deleted
(void)fill({q, *fill(q, 0, x)}, 1, x)|clRetainEvent((*fill(q, 0, x)).get())|deleted
(void)fill(q, 0, vector_view(svm_ptr(variables, 1), 1))|(void)fill(q, 0, vector_view(svm_ptr(constants, 1), 1))|const elements
(void)copy(q, vector_view(usm_ptr(constants, 1), 1), h)|(void)copy(q, h, vector_view(usm_ptr(constants, 1), 1))|const elements
vector_view<const float>(svm_ptr(variables, 1), 1)|vector_view<float>(svm_ptr(constants, 1), 1)|no matching
END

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
