// The device's side of the CBLAS, as far as Netlib's own testers do not try it. CTest runs these twice: in
// place, and as on a device with its own memory.
#include <sys/mman.h>

#include <cfenv>
#include <csetjmp>
#include <csignal>
#include <thread>

#include "cblas/checking.hpp"

namespace harness {
namespace {

using clblast::Complex;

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

// Reference CBLAS calls the Fortran names, and would be no judge if those led to our library.
TEST(Cblas, TheReferenceComputesByItself) {
  const Problem problem = ParseProblem("dgemm n=70");
  Random random = SeededByTestName();
  const Data before = MakeData(problem, random);
  EXPECT_EQ(CountLaunches([&] { Expected(problem, before, ReferenceBlas()); }), 0);
}

TEST(Cblas, OmatcopyConjugatesWithoutTransposing) {
  using Complexes = std::vector<Complex>;
  const Complex one = 1;
  const Complex i(0, 1);
  const Complexes a{{1, 3}, {1, 5}, {9, 9}, {2, 1}, {3, -1}, {9, 9}, {4, 0}, {0, 7}};
  Complexes b(6, 8);
  EXPECT_GT(CountLaunches([&] {
              cblas_comatcopy(CblasColMajor, CblasConjNoTrans, 2, 1, &one, a.data(), 2, b.data(), 2);
            }),
            0);
  EXPECT_EQ(b, (Complexes{{1, -3}, {1, -5}, 8, 8, 8, 8}));
  cblas_comatcopy(CblasRowMajor, CblasConjNoTrans, 3, 2, &i, a.data(), 3, b.data(), 2);
  EXPECT_EQ(b, (Complexes{{3, 1}, {5, 1}, {1, 2}, {-1, 3}, {0, 4}, {7, 0}}));

  Floats real{1, 2, 0, 0};
  cblas_somatcopy(CblasColMajor, CblasConjNoTrans, 1, 2, 3, real.data(), 1, &real[2], 1);
  EXPECT_EQ(real, (Floats{1, 2, 3, 6}));
}

TEST(Cblas, WideDotsNeedNoDoublesOnTheDevice) {
  InChild({}, "", [] {
    DeviceDisguise().lacks_double = true;
    const Floats cancelling{1e8, 1, -1e8}, ones{1, 1, 1};
    const size_t launches = CountLaunches([&] {
      EXPECT_EQ(cblas_dsdot(3, cancelling.data(), 1, ones.data(), 1), 1);
      EXPECT_EQ(cblas_sdsdot(3, 2, cancelling.data(), -1, ones.data(), 1), 3);
    });
    EXPECT_EQ(launches, 0);
  });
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
  EXPECT_GT(CountLaunches([&] { cblas_sdot(3, param.data(), 0, param.data(), -1); }), 0);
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
               "cblas_sscal cannot go on: clBuildProgram failed");
}

sigjmp_buf before_abort;

// False if the library aborts, which it does holding nothing.
template <typename Call>
bool Returns(const Call& call) {
  std::signal(SIGABRT, [](int /*number*/) { siglongjmp(before_abort, 1); });
  if (sigsetjmp(before_abort, 1) != 0) return false;
  call();
  return true;
}

TEST(Cblas, NoStatusOfTheDriverLeavesAWrongResultInSilence) {
  InChild({}, testing::HasSubstr("cblas_strsm cannot go on: clEnqueueNDRangeKernel failed with InvalidValue"),
          [] {
            constexpr int kOrder = 1000, kColumns = 4;
            constexpr cl_int kLowestStatus = -72;
            Floats a(kOrder * kOrder), b(kOrder * kColumns);
            for (int i = 0; i < kOrder; ++i) a[i * (kOrder + 1)] = 2;
            Spy spy;
            bool has_returned = false;
            const auto solve = [&] {
              std::ranges::fill(b, 8);
              return CountLaunches(spy, [&] {
                has_returned = Returns([&] {
                  cblas_strsm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, kOrder,
                              kColumns, 1, a.data(), kOrder, b.data(), kOrder);
                });
              });
            };
            solve();
            ASSERT_GT(solve(), 1);
            const size_t calls = spy.fallible_calls;
            for (spy.failing_call = 1; spy.failing_call <= calls; ++spy.failing_call) {
              for (spy.injected_error = -1; spy.injected_error >= kLowestStatus; --spy.injected_error) {
                solve();
                ASSERT_TRUE(!has_returned || b == Floats(b.size(), 4))
                    << spy.failed_function << ' ' << spy.injected_error;
                cblas_sasum(1, a.data(), 1);  // This waits for the kernels that were on their way.
                // One status stands for all, except where a kernel is launched.
                if (spy.failed_function != "clEnqueueNDRangeKernel" && ByEffort(0, 0, 1) == 0) break;
              }
            }
          });
}

TEST(Cblas, OutputsThatOverlapAreRotatedOnCopies) {
  Floats v{1, 2, 3};
  cblas_srot(2, v.data(), 1, &v[1], 1, 0, 1);
  EXPECT_EQ(v, (Floats{2, -1, -2}));
}

TEST(Cblas, RaisesTheFlagsThatLevel3Shows) {
  const auto flags_of = [](const auto& call) {
    std::feclearexcept(FE_ALL_EXCEPT);
    call();
    return std::fetestexcept(FE_ALL_EXCEPT & ~FE_INEXACT);
  };
  const auto product = [&](float a, float b, float beta, float c) {
    return flags_of([&] {
      cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 1, 1, 1, 1, &a, 1, &b, 1, beta, &c, 1);
    });
  };
  const auto quotient = [&](float b, float a) {
    return flags_of([&] {
      cblas_strsm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, 1, 1, 1, &a, 1, &b, 1);
    });
  };
  EXPECT_EQ(product(1e30F, 1e30F, 0, NAN), FE_OVERFLOW);
  EXPECT_EQ(product(1, 1, 1e30F, 1e30F), FE_OVERFLOW);
  EXPECT_EQ(product(3e38F, 1, 1, 3e38F), FE_OVERFLOW);
  EXPECT_EQ(product(3e38F, 1, 0, 3e38F), 0);
  EXPECT_EQ(product(INFINITY, 2, 0, 0), 0);
  EXPECT_EQ(product(1, 1, 1, INFINITY), 0);
  EXPECT_EQ(quotient(1e20F, 1e-20F), FE_OVERFLOW);
  EXPECT_EQ(quotient(1, 0), FE_DIVBYZERO);
  EXPECT_EQ(quotient(1, 2), 0);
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

TEST(Cblas, WrapsInputsAsReadOnly) {
  Floats x(8, 1), y(8, 1);
  cblas_saxpy(8, 2, x.data(), 1, y.data(), 1);
  Spy spy;
  CountLaunches(spy, [&] { cblas_saxpy(8, 2, x.data(), 1, y.data(), 1); });
  const std::vector<cl_mem_flags> in_place{CL_MEM_USE_HOST_PTR | CL_MEM_READ_ONLY,
                                           CL_MEM_USE_HOST_PTR | CL_MEM_READ_WRITE};
  EXPECT_EQ(spy.wrapped_buffers, DeviceDisguise().has_own_memory ? std::vector<cl_mem_flags>() : in_place);
}

TEST(Cblas, CopiesWhatCannotBeWrapped) {
  Random random = SeededByTestName();
  ASSERT_TRUE(CblasComputesRight(ParseProblem("sgemv n=30"), random));
  DeviceDisguise().refuses_host_memory = true;
  Spy spy;
  EXPECT_TRUE(CblasComputesRight(ParseProblem("sgemv n=30"), random, spy));
  DeviceDisguise().refuses_host_memory = false;
  EXPECT_GE(spy.largest_buffer, sizeof(float) * 30 * 30);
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
