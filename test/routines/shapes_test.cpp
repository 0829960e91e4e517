// Shapes that random draws seldom reach: past each block size, and on each path that is chosen by shape.
#include <set>

#include "support/launches.hpp"

namespace harness {
namespace {

constexpr size_t kUnits = 2;

// A path names the kernels that run on a device of two compute units, in their order.
struct Shape {
  const char* problem;
  const char* cpu_path;  // Each launch, with the number of units that its groups can keep busy.
  const char* gpu_path;  // Each kernel once.
};

void PrintTo(const Shape& shape, std::ostream* out) { *out << shape.problem; }

std::string CpuPath(const std::vector<Spy::Launch>& launches) {
  std::string path;
  for (const Spy::Launch& launch : launches)
    path += " " + launch.kernel + ":" + std::to_string(std::min(launch.groups, kUnits));
  return path.substr(1);
}

std::string GpuPath(const std::vector<Spy::Launch>& launches) {
  std::string path;
  std::set<std::string> seen;
  for (const Spy::Launch& launch : launches) {
    if (seen.insert(launch.kernel).second) path += " " + launch.kernel;
  }
  return path.substr(1);
}

// A real GPU gets its vendor's defaults, and with them other paths.
bool HasGenericDefaults() {
  cl_device_type type = 0;
  Require(clGetDeviceInfo(ChosenDevice(), CL_DEVICE_TYPE, sizeof type, &type, nullptr), "clGetDeviceInfo");
  return (type & CL_DEVICE_TYPE_CPU) != 0;
}

class Shapes : public testing::TestWithParam<Shape> {};

TEST_P(Shapes, IsRightAndTakesItsPath) {
  std::optional<ComputeUnits> two_units;
  if (HasGenericDefaults()) two_units.emplace(kUnits);
  const std::vector<Spy::Launch> launches = LaunchesOf(GetParam().problem);
  ASSERT_FALSE(launches.empty());
  if (!two_units) return;
  if (UsesCpuSet()) {
    EXPECT_THAT(CpuPath(launches), testing::MatchesRegex(GetParam().cpu_path));
  } else {
    EXPECT_EQ(GpuPath(launches), GetParam().gpu_path);
  }
}

// The problem, the CPU set's path, and the GPU set's.
constexpr auto kShapes = std::to_array<Shape>({
    {"sgemm m=1030 n=70 k=800", "gemm:2", "gemm_tiled"},
    {"dgemm m=70 n=600 k=530 ta=t tb=t", "gemm:2", "gemm_tiled"},
    {"cgemm m=500 n=60 k=400 ta=c", "gemm:2", "gemm_tiled"},
    {"zgemm m=300 n=100 k=270 tb=c layout=r", "gemm:2", "gemm_tiled"},
    {"hgemm m=500 n=700 k=400 ta=t", "gemm:2", "gemm_tiled"},
    {"hsyr2k n=660 k=400", "gemm:2", "gemm_tiled"},
    {"hsymm m=420 n=50", "gemm:2", "gemm_tiled"},
    {"htrmm m=800 n=130 triangle=l", "gather:2 gemm:2", "gather gemm_tiled"},
    {"htrmm m=60 n=800 side=r", "gather:2 gemm:2", "gather gemm_tiled"},
    {"ssyrk n=1000 k=400 triangle=l", "gemm:2", "gemm_tiled"},
    {"zher2k n=330 k=140 ta=c", "gemm:2", "gemm_tiled"},
    {"zhemm m=300 n=70", "gemm:2", "gemm_tiled"},
    {"chemm m=70 n=400 side=r layout=r", "gemm:2", "gemm_tiled"},
    {"strmm m=900 n=120", "gather:2 gemm:2", "gather gemm_tiled"},
    {"strmm m=48 n=1700", "gemm:2", "gather gemm_tiled"},
    // Whether this fits one block, and so needs no copy, depends on the processor's cache.
    {"strmm m=150 n=700 triangle=l", "(gather:2 )?gemm:2", "gather gemm_tiled"},
    {"htrmm m=900 n=150 side=r", "gemm:2", "gather gemm_tiled"},
    {"ctrmm m=900 n=1 ta=c alpha=0.5", "matvec:2 matvec:1", "matvec"},
    {"ztrmm m=100 n=300 side=r ta=c triangle=l diagonal=u", "gather:2 gemm:2", "gather gemm_tiled"},
    {"strsm m=800 n=500 triangle=l", "solve_matrix:2", "solve_matrix gemm_tiled"},
    {"dtrsm m=400 n=530 side=r triangle=l", "solve_matrix:2", "solve_matrix gemm_tiled"},
    {"ctrsm m=410 n=200 ta=c", "solve_matrix:2", "solve_matrix gemm_tiled"},
    {"ztrsm m=150 n=270 side=r diagonal=u", "solve_matrix:2", "solve_matrix gemm_tiled"},
    {"sgemv m=3 n=100001", "matvec:2 matvec:1", "matvec"},
    {"sgemv m=100001 n=3", "matvec:2", "matvec"},
    {"sgemv m=3 n=100001 ta=t", "matvec:2", "matvec"},
    {"zgemv m=100001 n=3 ta=c", "matvec:2 matvec:1", "matvec"},
    {"sgemv m=100001 n=7 ta=t", "matvec:2 matvec:1", "matvec"},
    {"hgemv m=5 n=50001", "matvec:2 matvec:1", "matvec"},
    {"sgbmv m=40000 n=37000 kl=5 ku=18", "matvec:2", "matvec"},
    {"zgbmv m=9000 n=12000 kl=70 ku=0 ta=c", "matvec:2", "matvec"},
    {"sgbmv m=4 n=4 kl=0 ku=0", "matvec:1", "matvec"},
    {"dgbmv m=20 n=30000 kl=2 ku=3 ta=t", "matvec:2", "matvec"},
    {"ssbmv n=40000 k=20", "matvec:2", "matvec"},
    {"zhbmv n=9000 k=40 triangle=l layout=r", "matvec:2", "matvec"},
    {"zhpmv n=4200", "matvec:2 matvec:2", "matvec_mirrored matvec"},
    {"zhpmv n=4200 triangle=l", "matvec:2 matvec:2", "matvec_mirrored matvec"},
    {"stbmv n=40000 k=9 diagonal=u", "matvec:2 matvec:2", "matvec"},
    {"htbmv n=20000 k=3 ta=t", "matvec:2 matvec:1", "matvec"},
    {"stbsv n=40000 k=20", "solve_vector:1", "solve_vector"},
    {"ztbsv n=9000 k=50 ta=c", "solve_vector:1", "solve_vector"},
    {"ztbsv n=9000 k=50 triangle=l", "solve_vector:1", "solve_vector"},
    {"dtbsv n=20000 k=100 triangle=l ta=t diagonal=u x_inc=-2", "solve_vector:1", "solve_vector"},
    {"sger m=70000 n=3", "rank_update:2", "rank_update"},
    {"zgerc m=5 n=30000", "rank_update:2", "rank_update"},
    {"zhpr2 n=4200 triangle=l", "rank_update:2", "rank_update"},
    {"somatcopy m=5 n=50000 ta=t", "gather:2", "gather"},
    {"zomatcopy m=30000 n=3 ta=c", "gather:2", "gather"},
    {"sim2col channels=1 height=2 width=40000 kernel_h=1", "unfold:2", "unfold"},
    {"zcol2im channels=1 height=3 width=9000", "unfold:2", "fold"},
    {"scol2im channels=1 height=300 width=200", "unfold:2", "fold"},
    {"sim2col n=4 kernel_h=9 kernel_w=9 pad_h=0", "unfold:1", "unfold"},
    {"sconvgemm n=30 channels=50 num_kernels=50", "gemm:2", "gemm_tiled"},
    {"hconvgemm n=30 channels=50 num_kernels=9", "gemm:2", "gemm_tiled"},
    {"saxpyBatched n=3 batch_count=30000", "map:2", "map"},
    {"sgemmBatched n=4 batch_count=3000", "gemm_small:2", "gemm_direct"},
    {"zgemmStridedBatched m=24 n=200 k=100 batch_count=3", "gemm_small:2", "gemm_tiled"},
    {"sgemm m=4 n=4 k=200000 ta=t", "gemm:2 gemm:2", "gemm_direct gemm_merge"},
    {"hgemm m=3 n=5 k=70000", "gemm:2 gemm:2", "gemm_direct gemm_merge"},
    {"zgemm m=9 n=2 k=50000 ta=c layout=r", "gemm:2 gemm:2", "gemm_direct gemm_merge"},
    {"sgemm m=3000 n=1 k=500", "matvec:2 matvec:1", "matvec"},
    {"cgemm m=1 n=900 k=700 ta=c tb=c", "matvec:2 matvec:1", "matvec"},
    {"dgemm m=900 n=3 k=700 ta=t", "gemm_skinny:2", "gemm_direct gemm_merge"},
    {"sgemm m=2 n=1500 k=700", "gemm_skinny:2", "gemm_direct"},
    {"strsm m=1500 n=1 alpha=0.5", "solve_vector:1", "solve_vector matvec"},
    {"strsm m=500 n=17 layout=r", "solve_matrix:2", "solve_matrix gemm_tiled"},
    {"ztrsv n=1300 ta=c", "solve_vector:1 matvec:2 solve_vector:1", "solve_vector matvec"},
    {"ztrsm m=2 n=700 side=r ta=c", "solve_vector:2( gemm_[a-z]+:. solve_vector:2)+",
     "solve_matrix gemm_tiled gemm_direct gemm_merge"},
});

INSTANTIATE_TEST_SUITE_P(Large, Shapes, testing::ValuesIn(kShapes));

}  // namespace
}  // namespace harness
