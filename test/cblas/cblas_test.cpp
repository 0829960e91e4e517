// What Netlib's own testers do not try. CTest runs these twice: in place, and as on a device with its own
// memory.
#include <sys/mman.h>

#include <thread>

#include "clblast_c.h"
#include "clblast_netlib_c.h"
#include "support/checking.hpp"
#include "support/child.hpp"

namespace {
std::string last_complaint;
}  // namespace

extern "C" void cblas_xerbla(int position, const char* routine, const char* /*format*/, ...) {
  last_complaint = routine + (" " + std::to_string(position));
}

namespace harness {
namespace {

using Floats = std::vector<float>;
using clblast::Complex;

const Library& OurCblas() {
  static const Library kLibrary("libclblast_netlib.so.1");
  return kLibrary;
}

testing::AssertionResult CblasComputesRight(Problem problem, Random& random) {
  const Routine& routine = *problem.routine;
  if (routine.Is({"Syrk", "Syr2k", "Herk", "Her2k"}) && problem.Transposes("ta"))
    problem.numbers["ta"] = routine.IsHermitian() ? 113 : 112;
  // These do nothing unless the increment is positive.
  if (routine.level == '1' && !routine.Has("y")) Place(problem, kX, 1, Between(random, 1, 3), 0);
  const Data before = MakeData(problem, random);
  Data after = before;
  std::optional<BoundCall> call = OurCblas().BindCblas(problem, after);
  if (!call) return testing::AssertionFailure() << "no such function";
  (*call)();
  Data expected = Expected(problem, before, ReferenceBlas());
  if (routine.name == "Sum") {
    // Only the real part is returned.
    const size_t at = problem.operands[kC].offset;
    after[kC].Set(at, after[kC].Get(at).real());
    expected[kC].Set(at, expected[kC].Get(at).real());
  }
  if (const auto mistake = FindMistake(problem, before, after, expected))
    return testing::AssertionFailure() << Describe(problem) << ": " << *mistake;
  return testing::AssertionSuccess();
}

std::vector<Typed> CblasRoutines() {
  std::vector<Typed> all = EveryRoutineAndPrecision();
  std::erase_if(all, [](const Typed& typed) {
    return typed.precision == Precision::kHalf || typed.routine->Has("batch_count");
  });
  return all;
}

class CblasValues : public testing::TestWithParam<Typed> {};

TEST_P(CblasValues, MatchTheReferenceAndLeaveGapsAlone) {
  Random random = SeededByTestName();
  for (size_t i = 0; i < ByEffort(3, 12, 100); ++i)
    ASSERT_TRUE(
        CblasComputesRight(RandomProblem(*GetParam().routine, GetParam().precision, 40, random), random));
}

INSTANTIATE_TEST_SUITE_P(All, CblasValues, testing::ValuesIn(CblasRoutines()), TypedName);

constexpr size_t kPage = 4096;
constexpr int kPageFloats = kPage / sizeof(float);

// Pages of ones, each with its own protection.
float* Pages(std::initializer_list<int> protections) {
  auto* pages = static_cast<float*>(
      mmap(nullptr, protections.size() * kPage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  std::fill_n(pages, protections.size() * kPageFloats, 1);
  float* page = pages;
  for (const int protection : protections)
    mprotect(std::exchange(page, page + kPageFloats), kPage, protection);
  return pages;
}

TEST(Cblas, TouchesOnlyTheElementsThatBlasNames) {
  constexpr int kWritable = PROT_READ | PROT_WRITE;
  const float* x = Pages({PROT_READ, PROT_NONE}) + kPageFloats - 3;
  float* y = Pages({kWritable, PROT_NONE}) + kPageFloats - 3;
  cblas_saxpy(2, 2, x, 2, y, 2);
  EXPECT_EQ(Floats(y, y + 3), (Floats{3, 1, 3}));

  // The gap between the two elements is a page that cannot be touched at all.
  float* far = Pages({kWritable, PROT_NONE, kWritable}) + kPageFloats - 1;
  cblas_sscal(2, 5, far, kPageFloats + 1);
  cblas_sgemv(CblasColMajor, CblasNoTrans, 1, 2, 1, far, kPageFloats + 1, x, 1, 0, y, 1);
  EXPECT_EQ(y[0], 10);

  // Inputs that are scaled by zero, or have no depth, need not exist.
  cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 1, 3, 0, 1, nullptr, 1, nullptr, 1, 2, y, 1);
  cblas_sgemv(CblasRowMajor, CblasNoTrans, 3, 9, 0, nullptr, 9, nullptr, 1, 2, y, 1);
  cblas_ssymm(CblasRowMajor, CblasLeft, CblasUpper, 3, 1, 0, nullptr, 3, nullptr, 1, 0.5, y, 1);
  EXPECT_EQ(Floats(y, y + 3), (Floats{20, 2, 6}));
  cblas_saxpy(0, 1, nullptr, 1, nullptr, 1);
  EXPECT_EQ(cblas_sdot(-1, nullptr, 1, nullptr, 1), 0);
}

TEST(Cblas, OperandsMayOverlap) {
  Floats v{1, 2, 3, 4, 5};
  EXPECT_EQ(cblas_sdot(4, v.data(), 1, &v[1], 1), 40);
  Complex dot;
  cblas_cdotu_sub(2, v.data(), 1, &v[1], 1, &dot);
  EXPECT_EQ(dot, Complex(1, 2) * Complex(2, 3) + Complex(3, 4) * Complex(4, 5));
  cblas_scopy(4, &v[1], 1, v.data(), 1);
  EXPECT_EQ(v, (Floats{2, 3, 4, 5, 5}));
  cblas_sswap(2, v.data(), 2, &v[1], 2);
  EXPECT_EQ(v, (Floats{3, 2, 5, 4, 5}));
}

template <typename Function>
Function* Netlib(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(ReferenceBlas().Symbol(name));
}

// Runs a call on both libraries, from the same two arrays, and expects the same of them and of its result.
#define EXPECT_AS_NETLIB(function, ...)                                                         \
  {                                                                                             \
    const auto run = [&](auto* f) {                                                             \
      Floats x{1, -2, 3, 4, -5, 6, 7, 8, 2, 1, 0, 3}, y{3, 1, -4, 1, 5, 9, 2, 6, 5, 3, 5, 8};   \
      return AllOf([&] { return f(__VA_ARGS__); }, x, y);                                       \
    };                                                                                          \
    EXPECT_THAT(run(function),                                                                  \
                testing::Pointwise(testing::FloatNear(1e-4), run(Netlib(function, #function)))) \
        << #function;                                                                           \
  }

template <typename Call>
Floats AllOf(const Call& call, const Floats& x, const Floats& y) {
  Floats all;
  if constexpr (std::is_void_v<decltype(call())>) {
    call();
  } else {
    all.push_back(static_cast<float>(call()));
  }
  all.insert(all.end(), x.begin(), x.end());
  all.insert(all.end(), y.begin(), y.end());
  return all;
}

TEST(Cblas, ZeroAndNegativeIncrementsMeanWhatTheyDoInNetlib) {
  const Floats param{-1, 0.5, 2, -1, 0.25};
  for (const int i : {-2, 0, 1}) {
    SCOPED_TRACE(i);
    EXPECT_AS_NETLIB(cblas_sscal, 3, 2, x.data(), i)
    EXPECT_AS_NETLIB(cblas_csscal, 3, 2, x.data(), -i)
    EXPECT_AS_NETLIB(cblas_sasum, 3, x.data(), i)
    EXPECT_AS_NETLIB(cblas_snrm2, 3, x.data(), i)
    EXPECT_AS_NETLIB(cblas_isamax, 3, x.data(), i)
    for (const int j : {-1, 0, 1, 2}) {
      SCOPED_TRACE(j);
      EXPECT_AS_NETLIB(cblas_scopy, 3, x.data(), i, y.data(), j)
      EXPECT_AS_NETLIB(cblas_sswap, 3, x.data(), i, y.data(), j)
      EXPECT_AS_NETLIB(cblas_saxpy, 3, 2, x.data(), i, y.data(), j)
      EXPECT_AS_NETLIB(cblas_sdot, 3, x.data(), i, y.data(), j)
      EXPECT_AS_NETLIB(cblas_dsdot, 3, x.data(), i, y.data(), j)
      EXPECT_AS_NETLIB(cblas_sdsdot, 3, 0.5, x.data(), i, y.data(), j)
      EXPECT_AS_NETLIB(cblas_srot, 3, x.data(), i, y.data(), j, 0.6F, 0.8F)
      EXPECT_AS_NETLIB(cblas_csrot, 3, x.data(), i, y.data(), j, 0.6F, 0.8F)
      EXPECT_AS_NETLIB(cblas_srotm, 3, x.data(), i, y.data(), j, param.data())
    }
  }
}

TEST(Cblas, ScalarFunctionsMatchNetlib) {
  for (const int at : {0, 4, 9}) EXPECT_AS_NETLIB(cblas_crotg, &x[at], &y[at], &x[2], &y[2])
  EXPECT_AS_NETLIB(cblas_srotmg, &x[2], &x[3], &x[5], 2, y.data())
  const Complex z(3, -4);
  EXPECT_EQ(cblas_scabs1(&z), 7);
  std::array<Scalar, 3> v{Scalar(0, 3e300), 4e300, 0};
  double c = 0;
  cblas_zrotg(v.data(), &v[1], &c, &v[2]);
  EXPECT_DOUBLE_EQ(c, 0.6);
  EXPECT_DOUBLE_EQ(v[0].imag(), 5e300);
  EXPECT_DOUBLE_EQ(v[2].imag(), 0.8);
  const Floats cancelling{1e8, 1, -1e8}, ones{1, 1, 1};
  EXPECT_EQ(cblas_dsdot(3, cancelling.data(), 1, ones.data(), 1), 1);
}

TEST(Cblas, BadArgumentsReachTheProgramsHandler) {
  Floats c{7};
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 1, 1, 2, 1, c.data(), 1, c.data(), 1, 0, c.data(),
              1);
  EXPECT_EQ(last_complaint, "cblas_sgemm 9");
  cblas_somatcopy(CblasColMajor, CblasTrans, 1, 2, 1, c.data(), 1, c.data(), 1);
  EXPECT_EQ(last_complaint, "cblas_somatcopy 9");
  cblas_sim2col(CLBlastKernelModeConvolution, 1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, c.data(), c.data());
  EXPECT_EQ(last_complaint, "cblas_sim2col 9");
  EXPECT_EQ(c, Floats{7});
}

TEST(Cblas, ADeviceFailureIsLoud) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto scale_with = [](const char* variable, const char* value) {
    setenv(variable, value, 1);
    float x = 1;
    cblas_sscal(1, 2, &x, 1);
  };
  EXPECT_DEATH(scale_with("CLBLAST_DEVICE", "99"), "cblas_sscal cannot go on: the device index is 99");
  EXPECT_DEATH(scale_with("CLBLAST_PLATFORM", "one"), "CLBLAST_PLATFORM must be a whole number");
  EXPECT_DEATH(scale_with("CLBLAST_BUILD_OPTIONS", "-DFactors=a+b"),
               "cblas_sscal cannot go on: Sscal: clBuildProgram failed");
}

TEST(Cblas, CopiesOnlyIfTheDeviceHasMemoryOfItsOwn) {
  Floats x(1 << 16, 1);
  Spy spy;
  spy.Watch([&] {
    cblas_sscal(static_cast<int>(x.size()), 2, x.data(), 1);
    return StatusCode::kSuccess;
  });
  EXPECT_EQ(x.back(), 2);
  EXPECT_EQ(spy.largest_buffer, DeviceDisguise().has_own_memory ? x.size() * sizeof(float) : 0);
}

TEST(Cblas, ServesManyThreadsFromTheFirstCall) {
  InChild({}, "", [] {
    std::vector<std::jthread> threads;
    for (size_t t = 0; t < 16; ++t) {
      threads.emplace_back([t] {
        Random random(t);
        for (const char* problem : {"saxpy n=100", "sgemm n=40", "sdot n=200000", "strmm n=30"})
          EXPECT_TRUE(CblasComputesRight(ParseProblem(problem), random));
      });
    }
  });
}

TEST(Cblas, MemoryIsFlatOverManyCalls) {
  float x = 1, y = 0;
  const size_t count = ByEffort(1000, 10000, 1000000);
  size_t before = 0;
  for (size_t i = 0; i < count; ++i) {
    if (i == 500) before = HeapBytes();
    cblas_saxpy(1, 1, &x, 1, &y, 1);
  }
  EXPECT_EQ(y, count);
  EXPECT_LT(HeapBytes(), before + (64 << 10));
}

}  // namespace
}  // namespace harness
