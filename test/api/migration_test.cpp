// Handing routines to stock, verifying against it, and the log. The environment is read once, hence the
// children.
#include <dlfcn.h>

#include <thread>

#include "clblast_diagnostics.h"
#include "support/child.hpp"
#include "support/direct.hpp"

namespace harness {
namespace {

using namespace clblast;  // NOLINT(google-build-using-namespace)
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

MATCHER(IsOneLine, "") { return std::ranges::count(arg, '\n') == 1; }

// Stock gives the last of equal elements here, and we the first.
cl_uint SearchTies(Queue& queue) {
  const Values<cl_uint> index(queue, {9});
  EXPECT_EQ(Amax<float>(3, index, 0, Values<float>(queue, {0, 5, 5}), 0, 1, queue.pointer()), kSuccess);
  return index.Read()[0];
}

TEST(Migration, HandsOverTheListedLevelsAndRoutines) {
  const auto log =
      AllOf(ContainsRegex("iSamax[^\n]*: stock, Success"), ContainsRegex("Sgemv[^\n]*: stock, Success"),
            ContainsRegex("Sger[^\n]*: native, Success"));
  InChild({{"CLBLAST_STOCK_LEVELS", " 1, GeMV;"}, {"CLBLAST_LOG", "calls"}}, log, [] {
    Queue queue;
    EXPECT_EQ(SearchTies(queue), 2U);
    EXPECT_TRUE(ComputesRight("sgemv m=5 n=7 ta=t x_inc=2 a_offset=3"));
    EXPECT_TRUE(ComputesRight("sger"));
    EXPECT_EQ(Scal<float>(1, 2, nullptr, 0, 1, nullptr), StatusCode::kInvalidCommandQueue);
    EXPECT_EQ(Scal<float>(0, 2, nullptr, 0, 1, queue.pointer()), StatusCode::kInvalidDimension);
    EXPECT_STREQ(LastError(), "Sscal: stock CLBlast failed with InvalidDimension (-1017)");
  });
}

TEST(Migration, PassesEveryKindOfArgumentOn) {
  InChild({{"CLBLAST_STOCK_LEVELS", "1,2,3,X"}, {"CLBLAST_LOG", "calls"}}, Not(HasSubstr("native")), [] {
    for (const char* problem :
         {"zaxpy x_inc=2", "cher triangle=l", "sim2col n=5 channels=2", "saxpyBatched batch_count=3"})
      EXPECT_TRUE(ComputesRight(problem));
    if (ByEffort(0, 0, 1) == 0) return;
    // With beta, stock's Her2k would read the NaNs in the diagonal's imaginary parts.
    for (const char* problem : {"sgemm m=9", "sgemmStridedBatched batch_count=2", "cher2k k=3 beta=0"})
      EXPECT_TRUE(ComputesRight(problem));
  });
}

TEST(Migration, FirstCallsOfStockMayComeFromManyThreads) {
  InChild({{"CLBLAST_STOCK_LEVELS", "axpy"}}, "", [] {
    std::vector<std::jthread> threads;
    threads.reserve(8);
    for (int i = 0; i < 8; ++i) threads.emplace_back([] { EXPECT_TRUE(ComputesRight("saxpy n=100")); });
  });
}

TEST(Migration, OverridesAndClearCacheReachStock) {
  InChild({{"CLBLAST_STOCK_LEVELS", "1"}}, "", [] {
    const std::unordered_map<std::string, size_t> wanted{{"WGS1", 16}, {"WGS2", 8}};
    ASSERT_EQ(OverrideParameters(ChosenDevice(), "Xdot", Precision::kSingle, wanted), kSuccess);
    std::unordered_map<std::string, size_t> theirs;
    reinterpret_cast<decltype(&RetrieveParameters)>(
        Library(STOCK_CLBLAST_FILE).Symbol(MangledName("RetrieveParameters", "E")))(
        ChosenDevice(), "Xdot", Precision::kSingle, theirs);
    EXPECT_EQ(theirs, wanted);

    Queue queue;
    Random random;
    Spy spy;
    Trial trial(ParseProblem("saxpy"), queue, random);
    trial.spy = &spy;
    for (const bool is_cleared : {true, false, true}) {
      if (is_cleared) ClearCache();
      ASSERT_EQ(trial.Call(), kSuccess);
      EXPECT_EQ(spy.calls["clBuildProgram"], is_cleared ? 1U : 0U);
    }
  });
}

TEST(Migration, AMistakeGivesOneMessageAndAnErrorStatus) {
  Dl_info ours{};
  dladdr(reinterpret_cast<void*>(&CLBlastLastError), &ours);
  struct Mistake {
    std::string levels, library, message;
  };
  for (const Mistake& mistake :
       std::vector<Mistake>{{"1,gemmm", STOCK_CLBLAST_FILE, "has 'gemmm', which is neither a level"},
                            {"%n%s", STOCK_CLBLAST_FILE, "has '%n%s'"},
                            {"1" + std::string(5000, ' ') + "2", STOCK_CLBLAST_FILE, "is longer than 1000"},
                            {"1", "/no/such/file.so", "cannot use '/no/such/file.so'"},
                            {"1", ours.dli_fname, "it is clblast-expected"},
                            {"1", "libclblast.so.1", "it is clblast-expected"},
                            {"1", "libm.so.6", "it is not a CLBlast library"}}) {
    for (const char* variable : {"CLBLAST_STOCK_LEVELS", "CLBLAST_VERIFY_LEVELS"}) {
      InChild({{variable, mistake.levels}, {"CLBLAST_STOCK_LIBRARY", mistake.library}},
              AllOf(HasSubstr(mistake.message), IsOneLine()), [&] {
                Queue queue;
                Random random;
                Trial trial(ParseProblem("saxpy"), queue, random);
                for (int call = 0; call < 2; ++call) EXPECT_EQ(trial.Call(), kInvalidValue);
                EXPECT_THAT(LastError(), HasSubstr(mistake.message));
                EXPECT_TRUE(trial.IsUntouched());
              });
    }
  }
}

TEST(Verify, IsSilentWhenOnlyRoundingDiffers) {
  InChild({{"CLBLAST_VERIFY_LEVELS", "1,gemv"}}, Not(HasSubstr("CLBlast")), [] {
    for (const char* problem : {"sdot n=100000", "sswap", "sgemv n=300", "zaxpy y_inc=3"})
      EXPECT_TRUE(ComputesRight(problem));
    Queue queue;
    EXPECT_EQ(Scal<float>(0, 2, nullptr, 0, 1, queue.pointer()), StatusCode::kInvalidDimension);
  });
}

TEST(Verify, ReportsDifferencesAndGivesTheNativeResult) {
  const auto report = AllOf(HasSubstr("verify: iSamax(n=3, imax=[offset 0], x=[offset 0, inc 1]): 1 value(s) "
                                      "differ; the first is element 0 of imax's buffer: native 1, stock 2"),
                            ContainsRegex("verify: Snrm2.* native 5.*e\\+19, stock inf"),
                            ContainsRegex("verify: Srot.*: native Success, stock NotImplemented"),
                            ContainsRegex("verify: Saxpy.*: native InsufficientMemoryY; not tried on stock"));
  InChild({{"CLBLAST_VERIFY_LEVELS", "1"}, {"CLBLAST_STOCK_LEVELS", "1"}}, report, [] {
    Queue queue;
    EXPECT_EQ(SearchTies(queue), 1U);
    const Values<float> x(queue, {3e19F, 4e19F}), norm(queue, {0});
    ASSERT_EQ(Nrm2<float>(2, norm, 0, x, 0, 1, queue.pointer()), kSuccess);
    EXPECT_FLOAT_EQ(norm.Read()[0], 5e19F);
    EXPECT_TRUE(ComputesRight("srot"));
    EXPECT_EQ(Axpy<float>(1, 1, x, 0, 1, norm, SIZE_MAX, 1, queue.pointer()),
              StatusCode::kInsufficientMemoryY);
  });
}

void FailOnceAndSucceedOnce() {
  Queue queue;
  const Values<float> a(queue, Floats(64));
  EXPECT_EQ(Gemm<float>(kColMajor, kNo, kNo, 8, 1, 1, 1, a, 0, 8, a, 8, 1, 0, a, 16, 7, queue.pointer()),
            StatusCode::kInvalidLeadDimC);
  EXPECT_EQ(Scal<float>(4, 0.5, a, 3, -1, queue.pointer()), kSuccess);
  queue.Finish();
}

TEST(Log, IsSilentByDefault) { InChild({}, testing::IsEmpty(), FailOnceAndSucceedOnce); }

TEST(Log, ShowsErrors) {
  InChild({{"CLBLAST_LOG", "Errors"}}, testing::Eq("CLBlast: Sgemm: c_ld is 7, but must be at least 8\n"),
          FailOnceAndSucceedOnce);
}

TEST(Log, ShowsCalls) {
  InChild({{"CLBLAST_LOG", "calls"}},
          AllOf(HasSubstr("c=[offset 16, ld 7]): native, InvalidLeadDimC: c_ld is 7"),
                HasSubstr("CLBlast: Sscal(n=4, alpha=0.5, x=[offset 3, inc -1]): native, Success\n")),
          FailOnceAndSucceedOnce);
}

TEST(Diagnostics, KeepEachThreadsLatestFailure) {
  FailOnceAndSucceedOnce();
  std::jthread([] {
    EXPECT_STREQ(LastError(), "");
    cl_command_queue null_handle = nullptr;
    EXPECT_EQ(CLBlastDznrm2(1, nullptr, 0, nullptr, 0, 1, &null_handle, nullptr), CLBlastInvalidCommandQueue);
    EXPECT_STREQ(CLBlastLastError(), "Dznrm2: clGetCommandQueueInfo failed with InvalidCommandQueue (-36)");
  }).join();
  EXPECT_STREQ(LastError(), "Sgemm: c_ld is 7, but must be at least 8");
  EXPECT_STREQ(StatusName(StatusCode::kInsufficientMemoryZ), "InsufficientMemoryZ");
  EXPECT_STREQ(CLBlastStatusName(CL_INVALID_CONTEXT), "CL_INVALID_CONTEXT");
  EXPECT_STREQ(CLBlastStatusName(12345), "an unknown status");
}

}  // namespace
}  // namespace harness
