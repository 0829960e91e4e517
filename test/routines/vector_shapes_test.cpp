// Shapes of levels 1, 2 and X that reach each path of the kernels: aligned or not, whole or ragged, cut or
// not.
#include "support/launches.hpp"

namespace harness {
namespace {

class VectorShapes : public testing::TestWithParam<const char*> {};

TEST_P(VectorShapes, IsRight) { EXPECT_TRUE(ComputesRight(GetParam())); }

constexpr std::array kAlignments{
    "saxpy n=20001",
    "saxpy n=20002 x_offset=1 y_offset=5",
    "saxpy n=20001 x_offset=1 y_offset=2",
    "saxpy n=2 x_offset=1 y_offset=1",
    "hswap n=20003 x_offset=3 y_offset=11",
    "chad n=9001 x_offset=1 y_offset=1 z_offset=1",
    "shad n=9001 z_offset=1",
    "saxpyBatched n=37 batch_count=300",
    "sdot n=40001 y_offset=1",
    "hdot n=40001",
    "sgemv m=256 n=1003",
    "sgemv m=255 n=1003 a_ld=256",
    "sgemv m=256 n=1003 a_ld=257",
    "sgemv m=1003 n=67 ta=t a_ld=1004",
    "sgemv m=2052 n=64 ta=t a_offset=2 x_inc=-1",
    "sgemv m=1003 n=5",
    "dgemv m=37 n=1003",
    "cgemv m=17 n=1003 ta=c",
    "hgemv m=1003 n=67 ta=t x_inc=3",
    "hgemv m=264 n=300",
    "hgemv m=264 n=300 ta=t",
    "sgbmv m=700 n=600 kl=100 ku=60",
    "sgbmv m=700 n=600 kl=100 ku=60 ta=t",
    "ssymv n=520",
    "chemv n=520 triangle=l",
    "strmv n=128 diagonal=u",
    "strmv n=520 ta=t triangle=l",
    "sger m=260 n=70",
    "zhpr n=130",
    "ztpmv n=130 ta=t",
    "ssyr2 n=260",
    "cher n=260 triangle=l",
    "somatcopy m=260 n=70",
    "somatcopy m=260 n=132 ta=t",
    "homatcopy m=136 n=131 ta=t",
    "sim2col channels=3 height=20 width=20",
};

// The GPU set reads these once, in squares: an odd or even number on a side, whole or ragged, and in a ring
// that a band does not close.
constexpr std::array kSquares{
    "ssymv n=640",
    "ssymv n=768 triangle=l x_inc=-2",
    "ssymv n=1301 triangle=l",
    "dspmv n=601",
    "hspmv n=700 triangle=l",
    "chemv n=514 layout=r",
    "zhpmv n=301 triangle=l y_inc=3",
    "ssbmv n=3000 k=600",
    "chbmv n=1001 k=300 triangle=l",
    "ssymv n=700 a_type=b y_type=h",
};

class LargeMirroredMatrices : public VectorShapes {};

TEST_P(LargeMirroredMatrices, AreReadOnce) {
  EXPECT_EQ(LaunchesOf(GetParam()).at(0).kernel, UsesCpuSet() ? "matvec" : "matvec_mirrored");
}

// The CPU set takes these along their diagonals, four at a time. The longest need several lines.
constexpr std::array kNarrowBands{
    "sgbmv m=40001 n=39000 kl=1 ku=1",
    "sgbmv m=900 n=1001 kl=6 ku=5 ta=t a_ld=15",
    "sgbmv m=700 n=700 kl=0 ku=0 x_inc=2",
    "cgbmv m=1001 n=900 kl=0 ku=4 ta=c",
    "sgbmv m=1001 n=900 kl=2 ku=3 a_type=b y_type=h",
    "ssbmv n=40001 k=1",
    "dsbmv n=1001 k=5 triangle=l",
    "chbmv n=1001 k=4",
    "zhbmv n=1001 k=2 triangle=l",
    "stbmv n=1001 k=4 diagonal=u",
    "ztbmv n=1001 k=1 diagonal=u triangle=l ta=c",
    "stbmv n=1001 k=0 diagonal=u",
};

constexpr std::array kSolves{
    "stpsv n=700",
    "stpsv n=700 triangle=l",
    "ctpsv n=530 ta=c",
    "stpsv n=530 ta=t triangle=l diagonal=u x_inc=-2",
    "stbsv n=2000 k=520",
    "stbsv n=2000 k=520 triangle=l",
    "ctbsv n=1500 k=600 ta=c",
    "stbsv n=1500 k=600 ta=t triangle=l diagonal=u",
    "stbsv n=900 k=300 triangle=l",
    "stbsv n=70 k=0",
    "strsv n=512 triangle=l",
    "ztpsv n=1301",
    "ztpsv n=1290 triangle=l ta=c",
};

// Many groups for each core, with loose columns after each group's panels.
constexpr std::array kShares{
    "saxpy n=300007 x_inc=-2 y_inc=3",
    "cdotc n=300007 y_inc=2",
    "scopy n=300007 x_inc=2 x_type=b y_type=h",
    "sgemv m=2503 n=531 a_type=h y_type=b",
    "sgemv m=50021 n=37 ta=t a_type=b x_inc=2",
    "cgemv m=9001 n=270",
    "dsymv n=1003 triangle=l",
    "zhbmv n=3001 k=200",
    "cgerc m=503 n=1111",
    "zher2 n=403",
    "sfillMatrix m=300 n=1111",
};

// On both sides of the size that is kept in registers, and with fewer items than cores have groups.
constexpr std::array kBatches{
    "sgemvStridedBatched m=77 n=79 batch_count=41",
    "sgemvStridedBatched m=79 n=79 batch_count=41",
    "cgemvBatched m=19 n=21 ta=c batch_count=301",
    "sgemvBatched m=256 n=9 ta=t a_type=b x_type=h batch_count=50",
    "sgemvStridedBatched m=5 n=7 x_inc=-2 batch_count=3001",
    "sgemvBatched m=500 n=300 batch_count=3",
    "zgemvStridedBatched m=200 n=300 ta=t batch_count=3",
};

// Stride and dilation with and without a common factor. The last would take hours at pixels times taps.
constexpr std::array kFolds{
    "scol2im channels=5 height=40 width=50 kernel_h=7 kernel_w=9 stride_h=3 dilation_h=2 stride_w=4 "
    "dilation_w=6",
    "scol2im channels=1 height=60 width=9 kernel_h=9 stride_h=5 dilation_h=7 pad_h=30",
    "scol2im channels=2 height=5 width=70 kernel_w=11 stride_w=2 dilation_w=4 pad_w=9",
    "scol2im channels=1 height=4 width=4 kernel_h=9 kernel_w=9 pad_h=0",
    "scol2im channels=1 height=1 width=1048576 kernel_h=1 pad_h=0 pad_w=0 kernel_w=524288 stride_w=524288",
};

INSTANTIATE_TEST_SUITE_P(Alignments, VectorShapes, testing::ValuesIn(kAlignments));
INSTANTIATE_TEST_SUITE_P(Squares, LargeMirroredMatrices, testing::ValuesIn(kSquares));
INSTANTIATE_TEST_SUITE_P(NarrowBands, VectorShapes, testing::ValuesIn(kNarrowBands));
INSTANTIATE_TEST_SUITE_P(Solves, VectorShapes, testing::ValuesIn(kSolves));
INSTANTIATE_TEST_SUITE_P(Shares, VectorShapes, testing::ValuesIn(kShares));
INSTANTIATE_TEST_SUITE_P(Batches, VectorShapes, testing::ValuesIn(kBatches));
INSTANTIATE_TEST_SUITE_P(Folds, VectorShapes, testing::ValuesIn(kFolds));

}  // namespace
}  // namespace harness
