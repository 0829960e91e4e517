/* The operations of clblast_expected.h as C99 functions over plain structs, for C and for bindings. That
   header and docs/expected.md say what each one computes.

   Every function returns 0 or a status with CLBlastStatusCode's values, and ends in two pointers that may be
   null. On success `event` gets a new event, which the caller releases. On failure `error` gets the cause.
   Nothing else is written to either, and no state is kept for the thread.

   Start each struct from zeros, which give a general, dense, column-major matrix. Sizes count elements.
   Fields and parameters hold enums as integers of a fixed size, since C does not fix an enum's. */
#ifndef CLBLAST_EXPECTED_C_H_
#define CLBLAST_EXPECTED_C_H_

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "clblast_expected_numbers.h"
#include "clblast_export.h"

/* OpenCL's headers as the classic ones include them, so that the order of includes does not matter, but
   without leaving their settings defined. */
#pragma push_macro("CL_USE_DEPRECATED_OPENCL_1_1_APIS")
#pragma push_macro("CL_USE_DEPRECATED_OPENCL_1_2_APIS")
#pragma push_macro("CL_USE_DEPRECATED_OPENCL_2_0_APIS")
#include "clblast_version.h"
#pragma pop_macro("CL_USE_DEPRECATED_OPENCL_1_1_APIS")
#pragma pop_macro("CL_USE_DEPRECATED_OPENCL_1_2_APIS")
#pragma pop_macro("CL_USE_DEPRECATED_OPENCL_2_0_APIS")

/* Under the name libclblast.so.1 no function goes, no struct changes its size or moves a field, and no number
   changes its meaning. This version rises whenever a function, an enumerator or a flag is added. A program
   runs on any library whose clblast_expected_interface_version() is at least that of its header. A library
   refuses values and flags that it does not know, and a program must expect reasons that it does not. */
#define CLBLAST_EXPECTED_INTERFACE_VERSION 2

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this is C. */

/* Element types. An index is a 32-bit unsigned integer. */
typedef enum {
  CLBLAST_EXPECTED_INDEX = 1,
  CLBLAST_EXPECTED_HALF = 16,
  CLBLAST_EXPECTED_BFLOAT16 = 17,
  CLBLAST_EXPECTED_FLOAT = 32,
  CLBLAST_EXPECTED_DOUBLE = 64,
  CLBLAST_EXPECTED_COMPLEX_FLOAT = 3232,
  CLBLAST_EXPECTED_COMPLEX_DOUBLE = 6464
} clblast_expected_type;

/* Where elements lie: in a buffer, in OpenCL 2's shared virtual memory, or in Intel's unified shared memory.
 */
typedef enum {
  CLBLAST_EXPECTED_IN_BUFFER,
  CLBLAST_EXPECTED_IN_SVM,
  CLBLAST_EXPECTED_IN_USM
} clblast_expected_kind;

/* The last two, as clblast_expected_shared_pointer takes them. */
typedef enum { CLBLAST_EXPECTED_SVM = 1 << 16, CLBLAST_EXPECTED_USM = 1 << 17 } clblast_expected_sharing;

/* The bits of a pointer's `flags`. Taking a part of a matrix cannot return an error, so the last two carry
   its fault to the call, which refuses the operand. */
typedef enum {
  CLBLAST_EXPECTED_READ_ONLY = 1, /* It is refused as an output. */
  CLBLAST_EXPECTED_PART_OUTSIDE = 2,
  CLBLAST_EXPECTED_PART_OF_STRUCTURE = 4
} clblast_expected_flag;

typedef enum { CLBLAST_EXPECTED_COLUMN_MAJOR, CLBLAST_EXPECTED_ROW_MAJOR } clblast_expected_layout;
typedef enum {
  CLBLAST_EXPECTED_DENSE,
  CLBLAST_EXPECTED_BANDED,
  CLBLAST_EXPECTED_PACKED
} clblast_expected_storage;
typedef enum {
  CLBLAST_EXPECTED_GENERAL,
  CLBLAST_EXPECTED_TRIANGULAR,
  CLBLAST_EXPECTED_UNIT_TRIANGULAR,
  CLBLAST_EXPECTED_SYMMETRIC,
  CLBLAST_EXPECTED_HERMITIAN
} clblast_expected_structure;
typedef enum { CLBLAST_EXPECTED_UPPER, CLBLAST_EXPECTED_LOWER } clblast_expected_triangle;
typedef enum { CLBLAST_EXPECTED_LEFT, CLBLAST_EXPECTED_RIGHT } clblast_expected_side;
typedef enum {
  CLBLAST_EXPECTED_ABS_MAX,
  CLBLAST_EXPECTED_ABS_MIN,
  CLBLAST_EXPECTED_MAX,
  CLBLAST_EXPECTED_MIN
} clblast_expected_extreme;

/* The operand that an error is about, by the name of its parameter. */
typedef enum {
  CLBLAST_EXPECTED_OPERAND_NONE,
  CLBLAST_EXPECTED_OPERAND_A,
  CLBLAST_EXPECTED_OPERAND_B,
  CLBLAST_EXPECTED_OPERAND_C,
  CLBLAST_EXPECTED_OPERAND_X,
  CLBLAST_EXPECTED_OPERAND_Y,
  CLBLAST_EXPECTED_OPERAND_Z,
  CLBLAST_EXPECTED_OPERAND_RESULT, /* Also the numbers that describe a rotation. */
  CLBLAST_EXPECTED_OPERAND_IMAGE,
  CLBLAST_EXPECTED_OPERAND_COLUMNS,
  CLBLAST_EXPECTED_OPERAND_WEIGHTS,
  CLBLAST_EXPECTED_OPERAND_SCALAR /* alpha or beta */
} clblast_expected_operand;

/* What is wrong. Many of these share one status. */
typedef enum {
  CLBLAST_EXPECTED_REASON_OTHER,       /* Only the message tells. */
  CLBLAST_EXPECTED_REASON_CALL_FAILED, /* The status is that of an OpenCL function. */
  CLBLAST_EXPECTED_REASON_NULL_POINTER,
  CLBLAST_EXPECTED_REASON_NULL_BUFFER,
  CLBLAST_EXPECTED_REASON_NOT_A_MEMORY_OBJECT,
  CLBLAST_EXPECTED_REASON_NOT_A_BUFFER,
  CLBLAST_EXPECTED_REASON_OTHER_CONTEXT,
  CLBLAST_EXPECTED_REASON_BUFFER_TOO_SMALL,
  CLBLAST_EXPECTED_REASON_OUTSIDE_ANY_BUFFER,
  CLBLAST_EXPECTED_REASON_ZERO, /* This and the next three are about a number, such as a stride or an ld. */
  CLBLAST_EXPECTED_REASON_TOO_SMALL,
  CLBLAST_EXPECTED_REASON_TOO_LARGE,
  CLBLAST_EXPECTED_REASON_UNNAMED_VALUE,
  CLBLAST_EXPECTED_REASON_OUTPUTS_OVERLAP,
  CLBLAST_EXPECTED_REASON_ITEMS_OVERLAP,
  CLBLAST_EXPECTED_REASON_NOT_REAL,
  CLBLAST_EXPECTED_REASON_WRONG_LENGTH, /* This and the next three disagree with another operand. */
  CLBLAST_EXPECTED_REASON_WRONG_ROWS,
  CLBLAST_EXPECTED_REASON_WRONG_COLS,
  CLBLAST_EXPECTED_REASON_WRONG_TYPE,
  CLBLAST_EXPECTED_REASON_UNSUPPORTED_TYPE,
  CLBLAST_EXPECTED_REASON_UNSUPPORTED_STRUCTURE,
  CLBLAST_EXPECTED_REASON_UNSUPPORTED_MEMORY,
  CLBLAST_EXPECTED_REASON_MISALIGNED,
  CLBLAST_EXPECTED_REASON_NOT_WRITABLE, /* An output is read-only or conjugated. */
  CLBLAST_EXPECTED_REASON_OUTSIDE_MATRIX
} clblast_expected_reason;

/* It owns nothing, and may be copied and kept for as long as the process runs. */
typedef struct {
  int status;
  int operand;          /* clblast_expected_operand */
  int may_have_written; /* 0 if every buffer is as it was. */
  uint64_t details[6];  /* For the functions below that read an error. */
} clblast_expected_error;

/* The operation runs on `queue`, after the events of `waits`. Null ones are passed over. */
typedef struct {
  cl_command_queue queue;
  const cl_event* waits;
  size_t wait_count;
} clblast_expected_execution;

/* A scalar for any type. With a real type `im` must be 0. */
typedef struct {
  double re, im;
} clblast_expected_scalar;

/* The place of one element: `offset` elements into a buffer, or after an address in shared memory. */
typedef struct {
  cl_mem buffer; /* Null in shared memory. */
  size_t offset;
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
  uint8_t flags, kind; /* On any machine the three make one integer, whose low half is the type. */
  uint16_t type;
#else
  uint16_t type; /* clblast_expected_type */
  uint8_t kind;  /* clblast_expected_kind */
  uint8_t flags; /* Of clblast_expected_flag */
#endif
  const void* address; /* Null with a buffer. */
  size_t length;       /* The elements from `address` on; 0 with a buffer. */
} clblast_expected_pointer;

/* Element i is `i * stride` after the first. The stride may be negative, but not 0. */
typedef struct {
  clblast_expected_pointer first;
  size_t length;
  ptrdiff_t stride;
  int conjugated;
} clblast_expected_vector;

/* To transpose one, exchange rows and cols, below and above, the two layouts and the two triangles. */
typedef struct {
  clblast_expected_pointer first;
  size_t rows, cols;
  size_t ld;                      /* Unless it is packed. */
  size_t below, above;            /* If it is banded: the diagonals on each side of the main one. */
  int layout, storage, structure; /* These four hold the enums of their names. */
  int triangle;                   /* Unless it is general: the one that is stored. */
  int conjugated;
} clblast_expected_matrix;

/* One direction of a convolution. Tap t of output o reads pixel `o * stride + t * dilation - pad`. */
typedef struct {
  size_t pixels, taps, pad, stride, dilation;
} clblast_expected_axis;

typedef struct {
  clblast_expected_pointer first;
  size_t channels;
  clblast_expected_axis y, x;
  int flipped; /* The taps of each channel are reversed: a true convolution, not a cross-correlation. */
} clblast_expected_image;

/* In `offsets` and `each` below, null means that there is no array. This says that one was meant, but is
   null. It is refused unless the batch is empty. */
#define CLBLAST_EXPECTED_MISSING_ARRAY                                 \
  ((const size_t*)sizeof(size_t)) /* NOLINT(performance-no-int-to-ptr) \
                                   */

/* The items of a batch lie `offsets[item]` after the operand's first element, or if that is null, `item *
 * stride`. */
typedef struct {
  const size_t* offsets;
  size_t stride;
} clblast_expected_spacing;

/* `each` points to one scalar for each item, in the elements' type, or in float if the operands' types differ
   or are bfloat16. If it is null, `all` serves every item. */
typedef struct {
  const void* each;
  clblast_expected_scalar all;
} clblast_expected_scalars;

/* A or B of one product of a group. `offset` counts from the operand's pointer, and `ld` is that of the
   stored matrix, which the product reads transposed or conjugated if that field is not 0. */
typedef struct {
  size_t offset, ld;
  int transposed, conjugated;
} clblast_expected_factor;

/* One product of a group: C = alpha A B + beta C, where C is m by n and A, as it is read, m by k. */
typedef struct {
  size_t m, n, k;
  clblast_expected_scalar alpha, beta;
  clblast_expected_factor a, b;
  size_t c_offset, c_ld;
} clblast_expected_product_item;

/* NOLINTEND(modernize-use-using) */

/* The first of `length` elements of `type` at `address`. `sharing` is a clblast_expected_sharing. */
static inline clblast_expected_pointer clblast_expected_shared_pointer(int sharing, const void* address,
                                                                       size_t length, int type) {
  clblast_expected_pointer pointer;
  memset(&pointer, 0, sizeof pointer);
  pointer.type = type & UINT16_MAX;
  pointer.kind = (sharing / CLBLAST_EXPECTED_SVM) & UINT8_MAX;
  pointer.address = address;
  pointer.length = length;
  return pointer;
}

/* That of the library which has been loaded. Version 1 lacks this function. */
CLBLAST_API int clblast_expected_interface_version(void);

/* A clblast_expected_reason. */
CLBLAST_API int clblast_expected_error_reason(const clblast_expected_error* error);

/* Writes the error in words, as snprintf would, and returns the length of the whole text. */
CLBLAST_API size_t clblast_expected_describe(const clblast_expected_error* error, char* text, size_t size);

/* The number of the item of a batch or group that the error is about, from 0. SIZE_MAX if it is about none.
 */
CLBLAST_API size_t clblast_expected_failed_item(const clblast_expected_error* error);

/* Waits for an event. With a null one there is nothing to wait for. */
CLBLAST_API int clblast_expected_wait(cl_event event, clblast_expected_error* error);

/* Vectors */
CLBLAST_API int clblast_expected_swap_elements(const clblast_expected_execution* on,
                                               const clblast_expected_vector* x,
                                               const clblast_expected_vector* y, cl_event* event,
                                               clblast_expected_error* error);
CLBLAST_API int clblast_expected_scale(const clblast_expected_execution* on, clblast_expected_scalar alpha,
                                       const clblast_expected_vector* x, cl_event* event,
                                       clblast_expected_error* error);
CLBLAST_API int clblast_expected_copy(const clblast_expected_execution* on, const clblast_expected_vector* x,
                                      const clblast_expected_vector* y, cl_event* event,
                                      clblast_expected_error* error);
CLBLAST_API int clblast_expected_add(const clblast_expected_execution* on, clblast_expected_scalar alpha,
                                     const clblast_expected_vector* x, const clblast_expected_vector* y,
                                     cl_event* event, clblast_expected_error* error);
CLBLAST_API int clblast_expected_scale_and_add(const clblast_expected_execution* on,
                                               clblast_expected_scalar alpha,
                                               const clblast_expected_vector* x, clblast_expected_scalar beta,
                                               const clblast_expected_vector* y, cl_event* event,
                                               clblast_expected_error* error);
CLBLAST_API int clblast_expected_fill(const clblast_expected_execution* on, clblast_expected_scalar value,
                                      const clblast_expected_vector* x, cl_event* event,
                                      clblast_expected_error* error);
CLBLAST_API int clblast_expected_elementwise_product(
    const clblast_expected_execution* on, clblast_expected_scalar alpha, const clblast_expected_vector* x,
    const clblast_expected_vector* y, clblast_expected_scalar beta, const clblast_expected_vector* z,
    cl_event* event, clblast_expected_error* error);
CLBLAST_API int clblast_expected_dot(const clblast_expected_execution* on, const clblast_expected_vector* x,
                                     const clblast_expected_vector* y, const clblast_expected_pointer* result,
                                     cl_event* event, clblast_expected_error* error);
CLBLAST_API int clblast_expected_vector_two_norm(const clblast_expected_execution* on,
                                                 const clblast_expected_vector* x,
                                                 const clblast_expected_pointer* result, cl_event* event,
                                                 clblast_expected_error* error);
CLBLAST_API int clblast_expected_vector_abs_sum(const clblast_expected_execution* on,
                                                const clblast_expected_vector* x,
                                                const clblast_expected_pointer* result, cl_event* event,
                                                clblast_expected_error* error);
CLBLAST_API int clblast_expected_vector_sum(const clblast_expected_execution* on,
                                            const clblast_expected_vector* x,
                                            const clblast_expected_pointer* result, cl_event* event,
                                            clblast_expected_error* error);
CLBLAST_API int clblast_expected_vector_index(const clblast_expected_execution* on, int extreme,
                                              const clblast_expected_vector* x,
                                              const clblast_expected_pointer* result, cl_event* event,
                                              clblast_expected_error* error);

/* Plane rotations */
CLBLAST_API int clblast_expected_setup_givens_rotation(const clblast_expected_execution* on,
                                                       const clblast_expected_pointer* a,
                                                       const clblast_expected_pointer* b,
                                                       const clblast_expected_pointer* cos,
                                                       const clblast_expected_pointer* sin, cl_event* event,
                                                       clblast_expected_error* error);
CLBLAST_API int clblast_expected_apply_givens_rotation(const clblast_expected_execution* on,
                                                       const clblast_expected_vector* x,
                                                       const clblast_expected_vector* y, double cos,
                                                       double sin, cl_event* event,
                                                       clblast_expected_error* error);
CLBLAST_API int clblast_expected_setup_modified_givens_rotation(
    const clblast_expected_execution* on, const clblast_expected_pointer* d1,
    const clblast_expected_pointer* d2, const clblast_expected_pointer* x1,
    const clblast_expected_pointer* y1, const clblast_expected_pointer* parameters, cl_event* event,
    clblast_expected_error* error);
CLBLAST_API int clblast_expected_apply_modified_givens_rotation(
    const clblast_expected_execution* on, const clblast_expected_vector* x, const clblast_expected_vector* y,
    const clblast_expected_pointer* parameters, cl_event* event, clblast_expected_error* error);

/* Matrices */
CLBLAST_API int clblast_expected_matrix_copy(const clblast_expected_execution* on,
                                             clblast_expected_scalar alpha, const clblast_expected_matrix* a,
                                             const clblast_expected_matrix* b, cl_event* event,
                                             clblast_expected_error* error);
CLBLAST_API int clblast_expected_matrix_fill(const clblast_expected_execution* on,
                                             clblast_expected_scalar value, const clblast_expected_matrix* a,
                                             cl_event* event, clblast_expected_error* error);
CLBLAST_API int clblast_expected_matrix_vector_product(
    const clblast_expected_execution* on, clblast_expected_scalar alpha, const clblast_expected_matrix* a,
    const clblast_expected_vector* x, clblast_expected_scalar beta, const clblast_expected_vector* y,
    cl_event* event, clblast_expected_error* error);
CLBLAST_API int clblast_expected_matrix_rank_1_update(const clblast_expected_execution* on,
                                                      clblast_expected_scalar alpha,
                                                      const clblast_expected_vector* x,
                                                      const clblast_expected_vector* y,
                                                      const clblast_expected_matrix* a, cl_event* event,
                                                      clblast_expected_error* error);
CLBLAST_API int clblast_expected_matrix_rank_2_update(const clblast_expected_execution* on,
                                                      clblast_expected_scalar alpha,
                                                      const clblast_expected_vector* x,
                                                      const clblast_expected_vector* y,
                                                      const clblast_expected_matrix* a, cl_event* event,
                                                      clblast_expected_error* error);
CLBLAST_API int clblast_expected_matrix_product(
    const clblast_expected_execution* on, clblast_expected_scalar alpha, const clblast_expected_matrix* a,
    const clblast_expected_matrix* b, clblast_expected_scalar beta, const clblast_expected_matrix* c,
    cl_event* event, clblast_expected_error* error);
CLBLAST_API int clblast_expected_matrix_rank_2k_update(
    const clblast_expected_execution* on, clblast_expected_scalar alpha, const clblast_expected_matrix* a,
    const clblast_expected_matrix* b, clblast_expected_scalar beta, const clblast_expected_matrix* c,
    cl_event* event, clblast_expected_error* error);
CLBLAST_API int clblast_expected_triangular_vector_product(const clblast_expected_execution* on,
                                                           const clblast_expected_matrix* a,
                                                           const clblast_expected_vector* x, cl_event* event,
                                                           clblast_expected_error* error);
CLBLAST_API int clblast_expected_triangular_vector_solve(const clblast_expected_execution* on,
                                                         const clblast_expected_matrix* a,
                                                         const clblast_expected_vector* x, cl_event* event,
                                                         clblast_expected_error* error);
CLBLAST_API int clblast_expected_triangular_product(const clblast_expected_execution* on,
                                                    clblast_expected_scalar alpha,
                                                    const clblast_expected_matrix* a,
                                                    const clblast_expected_matrix* b, int side,
                                                    cl_event* event, clblast_expected_error* error);
CLBLAST_API int clblast_expected_triangular_solve(const clblast_expected_execution* on,
                                                  clblast_expected_scalar alpha,
                                                  const clblast_expected_matrix* a,
                                                  const clblast_expected_matrix* b, int side, cl_event* event,
                                                  clblast_expected_error* error);

/* Images */
CLBLAST_API int clblast_expected_unfold(const clblast_expected_execution* on,
                                        const clblast_expected_image* image,
                                        const clblast_expected_pointer* columns, cl_event* event,
                                        clblast_expected_error* error);
CLBLAST_API int clblast_expected_fold(const clblast_expected_execution* on,
                                      const clblast_expected_pointer* columns,
                                      const clblast_expected_image* image, cl_event* event,
                                      clblast_expected_error* error);
CLBLAST_API int clblast_expected_convolve(const clblast_expected_execution* on,
                                          const clblast_expected_image* image, size_t image_count,
                                          const clblast_expected_pointer* weights, size_t kernel_count,
                                          const clblast_expected_pointer* result, cl_event* event,
                                          clblast_expected_error* error);

/* Batches */
CLBLAST_API int clblast_expected_add_batch(const clblast_expected_execution* on, size_t count,
                                           clblast_expected_scalars alpha, const clblast_expected_vector* x,
                                           clblast_expected_spacing x_spacing,
                                           const clblast_expected_vector* y,
                                           clblast_expected_spacing y_spacing, cl_event* event,
                                           clblast_expected_error* error);
CLBLAST_API int clblast_expected_matrix_product_batch(
    const clblast_expected_execution* on, size_t count, clblast_expected_scalars alpha,
    const clblast_expected_matrix* a, clblast_expected_spacing a_spacing, const clblast_expected_matrix* b,
    clblast_expected_spacing b_spacing, clblast_expected_scalars beta, const clblast_expected_matrix* c,
    clblast_expected_spacing c_spacing, cl_event* event, clblast_expected_error* error);
CLBLAST_API int clblast_expected_matrix_vector_product_batch(
    const clblast_expected_execution* on, size_t count, clblast_expected_scalars alpha,
    const clblast_expected_matrix* a, clblast_expected_spacing a_spacing, const clblast_expected_vector* x,
    clblast_expected_spacing x_spacing, clblast_expected_scalars beta, const clblast_expected_vector* y,
    clblast_expected_spacing y_spacing, cl_event* event, clblast_expected_error* error);
CLBLAST_API int clblast_expected_triangular_solve_batch(
    const clblast_expected_execution* on, size_t count, clblast_expected_scalars alpha,
    const clblast_expected_matrix* a, clblast_expected_spacing a_spacing, const clblast_expected_matrix* b,
    clblast_expected_spacing b_spacing, int side, cl_event* event, clblast_expected_error* error);

/* Groups. `layout` is that of every stored matrix. */
CLBLAST_API int clblast_expected_matrix_product_group(const clblast_expected_execution* on, size_t count,
                                                      const clblast_expected_product_item* items,
                                                      const clblast_expected_pointer* a,
                                                      const clblast_expected_pointer* b,
                                                      const clblast_expected_pointer* c, int layout,
                                                      cl_event* event, clblast_expected_error* error);

#ifdef __cplusplus
}
#endif

#endif /* CLBLAST_EXPECTED_C_H_ */
