/* Every size, offset and number of clblast_expected_c.h, which programs have compiled in. The tests compile
   this for every platform. A line here is never changed; new ones come with a new version. */
#include "clblast_expected_c.h"

#define PINNED(condition) extern char pinned[(condition) ? 1 : -1]
/* With pointers of 64 bits, and of 32. */
#define BY_WIDTH(wide, narrow) (sizeof(void*) == 8 ? (size_t)(wide) : (size_t)(narrow))
#define SIZE(name, wide, narrow) PINNED(sizeof(clblast_expected_##name) == BY_WIDTH(wide, narrow))
#define FIELD(name, field, wide, narrow) \
  PINNED(offsetof(clblast_expected_##name, field) == BY_WIDTH(wide, narrow))
#define NUMBER(name, value) PINNED(CLBLAST_EXPECTED_##name == (value))

/* On 32-bit machines other than x86 Unix, 64-bit numbers are aligned to 8 bytes. */
typedef struct {
  char before;
  double number;
} Aligned;
#define PAD (offsetof(Aligned, number) - 4)

/* NOLINTBEGIN(bugprone-branch-clone) */
NUMBER(INTERFACE_VERSION, 2);

SIZE(error, 64, 60 + PAD);
FIELD(error, status, 0, 0);
FIELD(error, operand, 4, 4);
FIELD(error, may_have_written, 8, 8);
FIELD(error, details, 16, 12 + PAD);

SIZE(execution, 24, 12);
FIELD(execution, queue, 0, 0);
FIELD(execution, waits, 8, 4);
FIELD(execution, wait_count, 16, 8);

SIZE(scalar, 16, 16);
FIELD(scalar, re, 0, 0);
FIELD(scalar, im, 8, 8);

SIZE(pointer, 40, 20);
FIELD(pointer, buffer, 0, 0);
FIELD(pointer, offset, 8, 4);
FIELD(pointer, type, 16, 8);
FIELD(pointer, kind, 18, 10);
FIELD(pointer, flags, 19, 11);
FIELD(pointer, address, 24, 12);
FIELD(pointer, length, 32, 16);

SIZE(vector, 64, 32);
FIELD(vector, first, 0, 0);
FIELD(vector, length, 40, 20);
FIELD(vector, stride, 48, 24);
FIELD(vector, conjugated, 56, 28);

SIZE(matrix, 104, 60);
FIELD(matrix, first, 0, 0);
FIELD(matrix, rows, 40, 20);
FIELD(matrix, cols, 48, 24);
FIELD(matrix, ld, 56, 28);
FIELD(matrix, below, 64, 32);
FIELD(matrix, above, 72, 36);
FIELD(matrix, layout, 80, 40);
FIELD(matrix, storage, 84, 44);
FIELD(matrix, structure, 88, 48);
FIELD(matrix, triangle, 92, 52);
FIELD(matrix, conjugated, 96, 56);

SIZE(axis, 40, 20);
FIELD(axis, pixels, 0, 0);
FIELD(axis, taps, 8, 4);
FIELD(axis, pad, 16, 8);
FIELD(axis, stride, 24, 12);
FIELD(axis, dilation, 32, 16);

SIZE(image, 136, 68);
FIELD(image, first, 0, 0);
FIELD(image, channels, 40, 20);
FIELD(image, y, 48, 24);
FIELD(image, x, 88, 44);
FIELD(image, flipped, 128, 64);

SIZE(spacing, 16, 8);
FIELD(spacing, offsets, 0, 0);
FIELD(spacing, stride, 8, 4);

SIZE(scalars, 24, 20 + PAD);
FIELD(scalars, each, 0, 0);
FIELD(scalars, all, 8, 4 + PAD);

SIZE(factor, 24, 16);
FIELD(factor, offset, 0, 0);
FIELD(factor, ld, 8, 4);
FIELD(factor, transposed, 16, 8);
FIELD(factor, conjugated, 20, 12);

SIZE(product_item, 120, 84 + PAD);
FIELD(product_item, m, 0, 0);
FIELD(product_item, n, 8, 4);
FIELD(product_item, k, 16, 8);
FIELD(product_item, alpha, 24, 12 + PAD);
FIELD(product_item, beta, 40, 28 + PAD);
FIELD(product_item, a, 56, 44 + PAD);
FIELD(product_item, b, 80, 60 + PAD);
FIELD(product_item, c_offset, 104, 76 + PAD);
FIELD(product_item, c_ld, 112, 80 + PAD);

NUMBER(INDEX, 1);
NUMBER(HALF, 16);
NUMBER(BFLOAT16, 17);
NUMBER(FLOAT, 32);
NUMBER(DOUBLE, 64);
NUMBER(COMPLEX_FLOAT, 3232);
NUMBER(COMPLEX_DOUBLE, 6464);

NUMBER(IN_BUFFER, 0);
NUMBER(IN_SVM, 1);
NUMBER(IN_USM, 2);

NUMBER(SVM, 65536);
NUMBER(USM, 131072);

NUMBER(READ_ONLY, 1);
NUMBER(PART_OUTSIDE, 2);
NUMBER(PART_OF_STRUCTURE, 4);

NUMBER(COLUMN_MAJOR, 0);
NUMBER(ROW_MAJOR, 1);

NUMBER(DENSE, 0);
NUMBER(BANDED, 1);
NUMBER(PACKED, 2);

NUMBER(GENERAL, 0);
NUMBER(TRIANGULAR, 1);
NUMBER(UNIT_TRIANGULAR, 2);
NUMBER(SYMMETRIC, 3);
NUMBER(HERMITIAN, 4);

NUMBER(UPPER, 0);
NUMBER(LOWER, 1);

NUMBER(LEFT, 0);
NUMBER(RIGHT, 1);

NUMBER(ABS_MAX, 0);
NUMBER(ABS_MIN, 1);
NUMBER(MAX, 2);
NUMBER(MIN, 3);

NUMBER(OPERAND_NONE, 0);
NUMBER(OPERAND_A, 1);
NUMBER(OPERAND_B, 2);
NUMBER(OPERAND_C, 3);
NUMBER(OPERAND_X, 4);
NUMBER(OPERAND_Y, 5);
NUMBER(OPERAND_Z, 6);
NUMBER(OPERAND_RESULT, 7);
NUMBER(OPERAND_IMAGE, 8);
NUMBER(OPERAND_COLUMNS, 9);
NUMBER(OPERAND_WEIGHTS, 10);
NUMBER(OPERAND_SCALAR, 11);

NUMBER(REASON_OTHER, 0);
NUMBER(REASON_CALL_FAILED, 1);
NUMBER(REASON_NULL_POINTER, 2);
NUMBER(REASON_NULL_BUFFER, 3);
NUMBER(REASON_NOT_A_MEMORY_OBJECT, 4);
NUMBER(REASON_NOT_A_BUFFER, 5);
NUMBER(REASON_OTHER_CONTEXT, 6);
NUMBER(REASON_BUFFER_TOO_SMALL, 7);
NUMBER(REASON_OUTSIDE_ANY_BUFFER, 8);
NUMBER(REASON_ZERO, 9);
NUMBER(REASON_TOO_SMALL, 10);
NUMBER(REASON_TOO_LARGE, 11);
NUMBER(REASON_UNNAMED_VALUE, 12);
NUMBER(REASON_OUTPUTS_OVERLAP, 13);
NUMBER(REASON_ITEMS_OVERLAP, 14);
NUMBER(REASON_NOT_REAL, 15);
NUMBER(REASON_WRONG_LENGTH, 16);
NUMBER(REASON_WRONG_ROWS, 17);
NUMBER(REASON_WRONG_COLS, 18);
NUMBER(REASON_WRONG_TYPE, 19);
NUMBER(REASON_UNSUPPORTED_TYPE, 20);
NUMBER(REASON_UNSUPPORTED_STRUCTURE, 21);
NUMBER(REASON_UNSUPPORTED_MEMORY, 22);
NUMBER(REASON_MISALIGNED, 23);
NUMBER(REASON_NOT_WRITABLE, 24);
NUMBER(REASON_OUTSIDE_MATRIX, 25);
/* NOLINTEND(bugprone-branch-clone) */
