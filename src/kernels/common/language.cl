// Words for what compilers are asked to do, and for what only some of them offer.

#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)
#define UNROLL _Pragma("unroll")
#define UNROLL_2 _Pragma("unroll 2")
#define UNROLL_4 _Pragma("unroll 4")
#define NO_UNROLL _Pragma("unroll 1")

// What OpenCL does not promise but Clang gives when it compiles for a processor. Left to itself it splits
// 512-bit vectors in two. Tests define STANDARD_OPENCL to run what other compilers get.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__)) && !defined(STANDARD_OPENCL)
#define CLANG_ON_CPU 1
#define FULL_WIDTH __attribute__((min_vector_width(512)))
#else
#define CLANG_ON_CPU 0
#define FULL_WIDTH
#endif

#define INLINE static inline __attribute__((always_inline)) FULL_WIDTH
// Not static: the compiler would fold the address of a kernel's local array into a static function, where
// PoCL does not redirect it to the work-group's own copy.
#define OUTLINE __attribute__((noinline)) FULL_WIDTH

// Starts a kernel whose groups are one work-item. PoCL 7 puts barriers into loops that all of a group reach
// together, and with a group of one then runs the code around them twice. After this, no loop is such a loop.
#define ALONE_IN_GROUP \
  if (get_local_id(0) != 0) return

// A loop over the first `count` of `most` slots. The compiler unrolls it only if its bound is a literal.
#define FOR_FIRST(i, count, most) UNROLL for (int i = 0; i < (most); ++i) if (i < (count))

// Plain comparisons, which need no call into the driver's library.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
