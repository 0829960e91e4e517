// Who serves a call: the device or the host's BLAS.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "cblas/checking.hpp"

extern "C" void sgemm_(const char* a_operation, const char* b_operation, const int* m, const int* n,
                       const int* k, const float* alpha, const float* a, const int* a_ld, const float* b,
                       const int* b_ld, const float* beta, float* c, const int* c_ld);

namespace harness {
namespace {

using Settings = std::map<std::string, std::string>;
using testing::AllOf;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;

constexpr int kSmall = 8;
constexpr int kLarge = 80;
constexpr const char* kSilent = "";

Settings WithHost(Settings settings = {}) {
  settings.insert({{"CLBLAST_OFFLOAD", ""}, {"CLBLAST_HOST_BLAS", REFERENCE_BLAS_FILE}});
  return settings;
}

Settings WithoutHost(Settings settings = {}) {
  settings.insert({"CLBLAST_HOST_BLAS", "none"});
  return WithHost(settings);
}

// For a death test that expects something other than InChild does.
void Adopt(const Settings& settings) {
  for (const auto& [name, value] : settings) setenv(name.c_str(), value.c_str(), 1);
}

auto IsOneLineWith(const std::string& pattern) { return MatchesRegex("[^\n]*" + pattern + "[^\n]*\n"); }

// C = A B + C on ones, which is wrong if it is done twice.
template <typename T = float, auto kGemm = cblas_sgemm>
bool MultipliesRight(int n) {
  const std::vector<T> ones(n * n, 1);
  std::vector<T> c = ones;
  kGemm(CblasRowMajor, CblasNoTrans, CblasTrans, n, n, n, 1, ones.data(), n, ones.data(), n, 1, c.data(), n);
  return c == std::vector<T>(n * n, n + 1);
}

bool DeviceServesProduct(int n) {
  return CountLaunches([n] { EXPECT_TRUE(MultipliesRight(n)); }) > 0;
}

// The status from waitpid. A child that hangs is ended by its alarm.
template <typename Body>
int Forked(const Body& body) {
  const pid_t child = fork();
  if (child == 0) {
    constexpr unsigned kPatienceSeconds = 120;
    alarm(kPatienceSeconds);
    _exit(body() ? 0 : 1);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

TEST(CblasRouting, SmallCallsDoNotTouchOpenCl) {
  // An empty name leaves the search to find the system's BLAS.
  for (const char* host : {REFERENCE_BLAS_FILE, ""}) {
    InChild(WithHost({{"CLBLAST_HOST_BLAS", host}}), kSilent, [] {
      const Floats ones(1 << 20, 1);
      Floats y(1000);
      Spy spy;
      CountLaunches(spy, [&] {
        for (int repeat = 0; repeat < 2; ++repeat) {
          EXPECT_EQ(cblas_sdot(1 << 20, ones.data(), 1, ones.data(), 1), 1 << 20);
          EXPECT_EQ(cblas_isamax(3, Floats{1, -5, 2}.data(), 1), 1);
          cblas_sgemv(CblasRowMajor, CblasTrans, 1000, 1000, 1, ones.data(), 1000, ones.data(), 1, 0,
                      y.data(), 1);
          EXPECT_TRUE(MultipliesRight(kSmall));
        }
      });
      EXPECT_EQ(y, Floats(1000, 1000));
      EXPECT_THAT(spy.calls, testing::IsEmpty());
    });
  }
}

TEST(CblasRouting, TheLogSaysWhoServedEachCallOnce) {
  const auto log = AllOf(HasSubstr(std::string("the host's cblas_sgemm is in ") + REFERENCE_BLAS_FILE),
                         HasSubstr("cblas_sgemm of 8 x 8 x 8: the host's BLAS, as it is small\n"),
                         HasSubstr("cblas_sgemm of 80 x 80 x 80: the device\n"),
                         HasSubstr("cblas_sasum: the host's BLAS, as it is not of level 3\n"),
                         Not(HasSubstr("sgemm_ of")));
  InChild(WithHost({{"CLBLAST_LOG", "calls"}}), log, [] {
    EXPECT_FALSE(DeviceServesProduct(kSmall));
    EXPECT_TRUE(DeviceServesProduct(kLarge));
    EXPECT_EQ(cblas_sasum(1, Floats{-2}.data(), 1), 2);
  });
}

TEST(CblasRouting, OffloadSetsTheLeastSize) {
  InChild(WithHost({{"CLBLAST_OFFLOAD", " 9 "}}), kSilent, [] {
    for (int repeat = 0; repeat < 2; ++repeat) {
      EXPECT_FALSE(DeviceServesProduct(8));
      EXPECT_TRUE(DeviceServesProduct(9));
    }
  });
  InChild(WithHost({{"CLBLAST_OFFLOAD", "Never"}}), kSilent,
          [] { EXPECT_FALSE(DeviceServesProduct(kLarge)); });
  InChild(WithHost({{"CLBLAST_OFFLOAD", "always"}}), kSilent,
          [] { EXPECT_TRUE(DeviceServesProduct(kSmall)); });
  InChild(WithoutHost(), kSilent, [] { EXPECT_TRUE(DeviceServesProduct(kSmall)); });
}

TEST(CblasRouting, ATunedHostYieldsOnlyToAGpuOrANamedDevice) {
  constexpr int kLeast = 1000;
  const Settings tuned = WithHost({{"CLBLAST_HOST_BLAS", "libopenblas.so.0"},
                                   {"CLBLAST_PLATFORM", ""},
                                   {"CLBLAST_DEVICE", ""},
                                   {"CLBLAST_KERNELS", "cpu"}});
  const auto yields = [] {
    EXPECT_FALSE(DeviceServesProduct(kLeast - 1));
    EXPECT_TRUE(DeviceServesProduct(kLeast));
  };
  InChild(tuned, kSilent, [&] {
    DeviceDisguise().vendor_id = 1;
    yields();
  });
  InChild(tuned, kSilent, [&] {
    setenv("CLBLAST_DEVICE", "0", 1);
    yields();
  });
}

TEST(CblasRouting, ASettingThatCannotBeUsedIsNamedOnce) {
  const auto host_serves = [] {
    EXPECT_FALSE(DeviceServesProduct(kSmall));
    EXPECT_EQ(cblas_sasum(1, Floats{-2}.data(), 1), 2);
  };
  for (const char* size : {"-1", "big", "1e3", "99999999999999999999"})
    InChild(WithHost({{"CLBLAST_OFFLOAD", size}}), IsOneLineWith("CLBLAST_OFFLOAD is .*must be"),
            host_serves);
  for (const char* file : {"/nowhere/libblas.so", "libm.so.6", "libclblast_netlib.so.1"})
    InChild(WithHost({{"CLBLAST_HOST_BLAS", file}}), IsOneLineWith("CLBLAST_HOST_BLAS is .*cannot serve"),
            host_serves);
  InChild(WithoutHost({{"CLBLAST_OFFLOAD", "never"}}), IsOneLineWith("'never', but no host BLAS"),
          [] { EXPECT_TRUE(DeviceServesProduct(kSmall) && DeviceServesProduct(kSmall)); });
}

TEST(CblasRouting, FunctionsThatTheHostLacksOrMeansOtherwiseRunOnTheDevice) {
  InChild(WithHost({{"CLBLAST_HOST_BLAS", "libopenblas.so.0"}}), kSilent, [] {
    Floats x{2, 3};
    EXPECT_GT(CountLaunches([&] { EXPECT_EQ(cblas_scsum(1, x.data(), 1), 2); }), 0);
    EXPECT_GT(CountLaunches([&] { cblas_shad(1, 1, x.data(), 1, x.data(), 1, 0, &x[1], 1); }), 0);
    EXPECT_EQ(x[1], 4);
  });
}

TEST(CblasRouting, BadArgumentsStillReachTheProgramsHandler) {
  InChild(WithHost({{"CLBLAST_HOST_BLAS", "libopenblas.so.0"}}), kSilent, [] {
    Floats c{7};
    for (const int n : {1, -1}) cblas_sger(CblasRowMajor, 1, n, 0, c.data(), 1, c.data(), 1, c.data(), 1);
    EXPECT_EQ(last_complaint, "cblas_sger 3");
  });
}

TEST(CblasRouting, FortranNamesAreRoutedAlike) {
  const auto launches = [](int n, int c_ld) {
    const Floats ones(n * n, 1);
    Floats c = ones;
    const size_t count = CountLaunches([&] {
      sgemm_("n", "Transposed", &n, &n, &n, ones.data(), ones.data(), &n, ones.data(), &n, ones.data(),
             c.data(), &c_ld);
    });
    EXPECT_EQ(c, Floats(n * n, c_ld < n ? 1 : n + 1));
    return count;
  };
  InChild(WithHost(), kSilent, [&] {
    EXPECT_EQ(launches(kSmall, kSmall) + launches(kSmall, kSmall), 0);
    EXPECT_GT(launches(kLarge, kLarge), 0);
  });
  InChild(WithoutHost(), IsOneLineWith("parameter 13 to routine sgemm_"),
          [&] { EXPECT_EQ(launches(2, 1), 0); });
}

TEST(CblasRouting, TheHostServesWhenTheDeviceCannot) {
  const auto host_serves = [] {
    EXPECT_FALSE(DeviceServesProduct(kLarge));
    EXPECT_TRUE((MultipliesRight<double, cblas_dgemm>(kLarge)));
  };
  InChild(WithHost({{"OCL_ICD_VENDORS", "/nowhere/"}}), IsOneLineWith("serves from now on: no OpenCL driver"),
          host_serves);
  InChild(WithHost({{"CLBLAST_DEVICE", "99"}}), IsOneLineWith("the device index is 99"), host_serves);
  InChild(WithHost({{"CLBLAST_BUILD_OPTIONS", "--no-such-option"}}), HasSubstr("serves from now on"),
          host_serves);
  InChild(WithHost(), kSilent, [] {
    DeviceDisguise().lacks_double = true;
    EXPECT_EQ(CountLaunches([] { EXPECT_TRUE((MultipliesRight<double, cblas_dgemm>(kLarge))); }), 0);
    EXPECT_TRUE(DeviceServesProduct(kLarge));
  });
}

// Fails the OpenCL call that has this many others after it in a warm product.
void MultiplyFailing(size_t calls_after) {
  Spy spy;
  for (int warm = 0; warm < 2; ++warm) CountLaunches(spy, [] { MultipliesRight(kLarge); });
  spy.failing_call = spy.fallible_calls - std::min(calls_after, spy.fallible_calls - 1);
  CountLaunches(spy, [] { EXPECT_TRUE(MultipliesRight(kLarge)); });
}

TEST(CblasRouting, TheHostTakesOverOnlyWhileTheOutputIsUnwritten) {
  // That fails the launch; or with copies, the wait for the kernel.
  InChild(WithHost(), IsOneLineWith("serves from now on"), [] { MultiplyFailing(1); });
  const auto fail_last = [] {
    Adopt(WithHost());
    MultiplyFailing(0);
  };
  EXPECT_DEATH(fail_last(), "cblas_sgemm cannot go on: clFinish failed");
}

TEST(CblasRouting, TheHostServesAForkedChild) {
  InChild(WithHost(), kSilent, [] {
    const auto host_serves = [] { return MultipliesRight(kLarge) && !DeviceServesProduct(kLarge); };
    EXPECT_EQ(Forked(host_serves), 0);
    EXPECT_TRUE(DeviceServesProduct(kLarge));
    EXPECT_EQ(Forked(host_serves), 0);
    EXPECT_TRUE(DeviceServesProduct(kLarge));
  });
}

TEST(CblasRouting, WithoutAHostAForkedChildUsesTheDeviceOrSaysWhyNot) {
  const auto multiplies = [] { return MultipliesRight(kSmall); };
  const auto says_why = IsOneLineWith("cblas_sgemm cannot go on: this process was forked");
  InChild(WithoutHost(), says_why, [&] {
    EXPECT_EQ(Forked(multiplies), 0);
    EXPECT_TRUE(multiplies());
    EXPECT_EQ(WTERMSIG(Forked(multiplies)), SIGABRT);
  });
  InChild(WithoutHost(), says_why, [&] {
    const Queue programs_own;
    EXPECT_EQ(WTERMSIG(Forked(multiplies)), SIGABRT);
  });
}

// The driver starts after the destructor was registered, so its own destructors run first.
void ExitWithProductInDestructor() {
  struct Late {
    ~Late() { std::_Exit(MultipliesRight<double, cblas_dgemm>(kLarge) ? 0 : 1); }
  };
  static const Late kLate;
  MultipliesRight(kLarge);
  std::exit(2);
}

TEST(CblasRouting, TheHostServesDuringExit) {
  for (const char* offload : {"", "always"}) {
    const Settings settings = WithHost({{"CLBLAST_OFFLOAD", offload}, {"CLBLAST_LOG", "calls"}});
    const auto log = HasSubstr("cblas_dgemm of 80 x 80 x 80: the host's BLAS, as the process is exiting");
    InChild(settings, log, ExitWithProductInDestructor);
    InChild(settings, log, [] { std::thread(ExitWithProductInDestructor).join(); });
  }
}

TEST(CblasRouting, WithoutAHostAFirstCallDuringExitWarns) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto exit_without_host = [] {
    Adopt(WithoutHost());
    ExitWithProductInDestructor();
  };
  const auto is_right_or_crashes = [](int status) { return status == 0 || WIFSIGNALED(status); };
  EXPECT_EXIT(exit_without_host(), is_right_or_crashes, "cblas_dgemm is first called during exit");
}

}  // namespace
}  // namespace harness
