// Shapes that random draws seldom reach: past each block size, and on each path that is chosen by shape.
#include "support/checking.hpp"

namespace harness {
namespace {

class Shapes : public testing::TestWithParam<const char*> {};

TEST_P(Shapes, IsRight) { EXPECT_TRUE(ComputesRight(GetParam())); }

constexpr std::array kShapes{
    "sgemm m=1030 n=70 k=800",
    "dgemm m=70 n=600 k=530 ta=t tb=t",
    "cgemm m=500 n=60 k=400 ta=c",
    "zgemm m=300 n=100 k=270 tb=c layout=r",
    "hgemm m=500 n=700 k=400 ta=t",
    "hsyr2k n=660 k=400",
    "hsymm m=420 n=50",
    "htrmm m=800 n=60 triangle=l",
    "htrmm m=60 n=800 side=r",
    "ssyrk n=1000 k=400 triangle=l",
    "zher2k n=330 k=140 ta=c",
    "zhemm m=300 n=70",
    "chemm m=70 n=400 side=r layout=r",
    "strmm m=900 n=100",
    "strmm m=150 n=700 triangle=l",
    "htrmm m=900 n=150 side=r",
    "ctrmm m=900 n=1 ta=c alpha=0.5",
    "ztrmm m=100 n=300 side=r ta=c triangle=l diagonal=u",
    "strsm m=800 n=500 triangle=l",
    "dtrsm m=400 n=530 side=r triangle=l",
    "ctrsm m=410 n=200 ta=c",
    "ztrsm m=150 n=270 side=r diagonal=u",
    "sgemv m=3 n=100001",
    "sgemv m=100001 n=3",
    "sgemv m=3 n=100001 ta=t",
    "zgemv m=100001 n=3 ta=c",
    "sgemv m=100001 n=7 ta=t",
    "hgemv m=5 n=50001",
    "sgbmv m=40000 n=37000 kl=5 ku=18",
    "zgbmv m=9000 n=12000 kl=70 ku=0 ta=c",
    "sgbmv m=4 n=4 kl=0 ku=0",
    "dgbmv m=20 n=30000 kl=2 ku=3 ta=t",
    "ssbmv n=40000 k=20",
    "zhbmv n=9000 k=40 triangle=l layout=r",
    "zhpmv n=4200",
    "zhpmv n=4200 triangle=l",
    "stbmv n=40000 k=9 diagonal=u",
    "htbmv n=20000 k=3 ta=t",
    "stbsv n=40000 k=20",
    "ztbsv n=9000 k=50 ta=c",
    "ztbsv n=9000 k=50 triangle=l",
    "dtbsv n=20000 k=100 triangle=l ta=t diagonal=u x_inc=-2",
    "sger m=40000 n=3",
    "zgerc m=5 n=30000",
    "zhpr2 n=4200 triangle=l",
    "somatcopy m=5 n=50000 ta=t",
    "zomatcopy m=30000 n=3 ta=c",
    "sim2col channels=1 height=2 width=40000 kernel_h=1",
    "zcol2im channels=1 height=3 width=9000",
    "scol2im channels=1 height=300 width=200",
    "sim2col n=4 kernel_h=9 kernel_w=9 pad_h=0",
    "sconvgemm n=30 channels=50 num_kernels=50",
    "hconvgemm n=30 channels=50 num_kernels=9",
    "saxpyBatched n=3 batch_count=30000",
    "sgemmBatched n=4 batch_count=3000",
    "zgemmStridedBatched n=100 batch_count=3",
    "sgemm m=4 n=4 k=200000 ta=t",
    "hgemm m=3 n=5 k=70000",
    "zgemm m=9 n=2 k=50000 ta=c layout=r",
    "sgemm m=3000 n=1 k=500",
    "cgemm m=1 n=900 k=700 ta=c tb=c",
    "dgemm m=900 n=3 k=700 ta=t",
    "sgemm m=2 n=1500 k=700",
    "strsm m=1500 n=1 alpha=0.5",
    "strsm m=300 n=7 layout=r",
    "ztrsv n=2950 ta=c",
    "ztrsm m=2 n=700 side=r ta=c",
};

INSTANTIATE_TEST_SUITE_P(Large, Shapes, testing::ValuesIn(kShapes));

}  // namespace
}  // namespace harness
