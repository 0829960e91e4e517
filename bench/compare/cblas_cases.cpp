// The CBLAS as it is by default, beside the host BLAS that it hands calls to.
#include <cmath>
#include <filesystem>
#include <thread>

#include "clblast_netlib_c.h"
#include "common/child_process.hpp"
#include "compare/suite.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

const harness::Library& OurCblasOverOpenBlas() {
  static const harness::Library kLibrary = LoadCopy(
      OUR_CBLAS_FILE, {{"CLBLAST_OFFLOAD", ""}, {"CLBLAST_HOST_BLAS", OPENBLAS_FILE}}, [](const auto& copy) {
        reinterpret_cast<decltype(&cblas_sasum)>(copy.Symbol("cblas_sasum"))(0, nullptr, 1);
      });
  return kLibrary;
}

constexpr int kSide = 4;
using Tiny = std::array<float, kSide * kSide>;

// `call` takes the function, an array of ones, and an array for its result.
template <typename Function, typename Call>
Case SmallCall(const std::string& function_name, float expected, Call call) {
  const auto measure = [=](Setup& setup) {
    if (!fs::exists(OPENBLAS_FILE)) return Skipped("OpenBLAS is missing");
    Outcome outcome;
    std::vector<Contender> contenders;
    Tiny ones{};
    ones.fill(1);
    Tiny result{};
    for (const auto& [name, library] :
         {std::pair{kOurs, OurCblasOverOpenBlas()}, {kOpenBlas, harness::Library(OPENBLAS_FILE)}}) {
      const auto once = [&, function = reinterpret_cast<Function*>(library.Symbol(function_name))] {
        call(function, ones.data(), result.data());
        return result[0];
      };
      result.fill(0);
      if (once() != expected) {
        outcome.mistakes[name] = "a wrong result";
      } else {
        contenders.push_back({name, [once](size_t calls) { return TimeCalls(calls, once); }});
      }
    }
    outcome.timings = TimeSideBySide(contenders, setup.schedule);
    return outcome;
  };
  return {"small call, handed to OpenBLAS", function_name + " n=" + std::to_string(kSide), measure};
}

using FortranGemm = void(const char*, const char*, const int*, const int*, const int*, const float*,
                         const float*, const int*, const float*, const int*, const float*, float*,
                         const int*);

std::vector<Case> SmallCalls() {
  const auto dot = [](auto* f, const float* in, float* out) { *out = f(kSide, in, 1, in, 1); };
  const auto gemv = [](auto* f, const float* in, float* out) {
    f(CblasColMajor, CblasNoTrans, kSide, kSide, 1, in, kSide, in, 1, 0, out, 1);
  };
  const auto gemm = [](auto* f, const float* in, float* out) {
    f(CblasRowMajor, CblasNoTrans, CblasNoTrans, kSide, kSide, kSide, 1, in, kSide, in, kSide, 0, out, kSide);
  };
  const auto fortran_gemm = [](auto* f, const float* in, float* out) {
    const float zero = 0;
    f("N", "N", &kSide, &kSide, &kSide, in, in, &kSide, in, &kSide, &zero, out, &kSide);
  };
  return {SmallCall<decltype(cblas_sdot)>("cblas_sdot", kSide, dot),
          SmallCall<decltype(cblas_sgemv)>("cblas_sgemv", kSide, gemv),
          SmallCall<decltype(cblas_sgemm)>("cblas_sgemm", kSide, gemm),
          SmallCall<FortranGemm>("sgemm_", kSide, fortran_gemm)};
}

struct Program {
  std::string name;
  std::vector<std::string> command;
};

// The BLAS and LAPACK that a program is given.
struct Host {
  std::string name;
  std::string folders;  // Empty if it is missing.
};

// Debian keeps each in a folder of its own.
Host OpenBlasHost() {
  const fs::path file = OPENBLAS_FILE;
  return {kOpenBlas, file.empty() ? "" : fs::canonical(file).parent_path().string()};
}

Host ReferenceHost() {
  const fs::path blas = fs::path(REFERENCE_BLAS_FILE).parent_path();
  const fs::path lapack = blas.parent_path() / "lapack";
  return {kReferenceBlas, fs::exists(lapack / "liblapack.so.3") ? blas.string() + ':' + lapack.string() : ""};
}

Contender Timed(const std::string& name, const ChildProcess& process) {
  const auto run = [name, &process](size_t calls) {
    process.Tell(calls);
    if (const std::optional<double> seconds = process.ReadNumber()) return *seconds;
    throw std::runtime_error("the program that ran " + name + " ended early");
  };
  // OpenBLAS's threads in the other process spin for this long after a call.
  return {name, run, [] { std::this_thread::sleep_for(std::chrono::milliseconds(60)); }};
}

// The program runs twice at once, with and without us preloaded, and the two take turns.
Outcome MeasureProgram(Setup& setup, const Program& program, const Host& host) {
  if (host.folders.empty()) return Skipped(host.name + ", or its LAPACK, is missing");
  Settings as_users_run_it{{"LD_LIBRARY_PATH", host.folders},
                           {"OPENBLAS_THREAD_TIMEOUT", ""},
                           {"CLBLAST_OFFLOAD", ""},
                           {"CLBLAST_HOST_BLAS", ""}};
  const ChildProcess plain(program.command, as_users_run_it);
  const std::optional<double> expected = plain.ReadNumber();
  if (!expected) return Skipped(program.name + " is missing");
  as_users_run_it["LD_PRELOAD"] = OUR_CBLAS_FILE;
  const ChildProcess preloaded(program.command, as_users_run_it);

  Outcome outcome;
  std::vector<Contender> contenders{Timed(host.name, plain)};
  constexpr double kTolerance = 1e-5;
  if (std::abs(preloaded.ReadNumber().value_or(NAN) - *expected) <= kTolerance * *expected) {
    contenders.push_back(Timed(kOurs, preloaded));
  } else {
    outcome.mistakes[kOurs] = "its result differs";
  }
  outcome.timings = TimeSideBySide(contenders, setup.schedule);
  return outcome;
}

Case ProgramCase(Program program, const Host& host, const std::string& arrays,
                 const std::string& expression) {
  program.command.insert(program.command.end(), {arrays, expression});
  return {program.name + " preloaded, on " + host.name, expression + " with " + arrays,
          [=](Setup& setup) { return MeasureProgram(setup, program, host); }};
}

std::string Square(int n, const std::string& type = "") {
  const std::string draw = "draw(" + std::to_string(n) + ", " + std::to_string(n) + type + ")";
  return "a = " + draw + "; b = a.T.copy()";
}

}  // namespace

std::vector<Case> CblasCases() {
  std::vector<Case> cases = SmallCalls();
  const Program numpy{"NumPy", {"/usr/bin/python3", BENCH_FOLDER "/compare/time_numpy.py"}};
  const Program octave{
      "Octave", {"octave-cli", "--no-init-file", "--no-history", BENCH_FOLDER "/compare/time_octave.m"}};
  const std::vector<std::pair<std::string, std::string>> on_openblas{
      {"a = draw(20000); b = draw(64)", "np.convolve(a, b)"},
      {"a = draw(20000); b = draw(12)", "np.convolve(a, b)"},
      {"a = draw(10000, 3, 3)", "a @ a"},
      {"a = draw(10000, 3, 3); b = draw(3)", "a @ b"},
      {"a = draw(8)", "a @ a"},
      {"a = draw(3000000)", "a @ a"},
      {Square(2000), "a @ b[0]"},
      {Square(8), "a @ b"},
      {Square(100), "a @ b"},
      // From here on they go to a GPU, or to a device that the environment names.
      {Square(1000), "a @ b"},
      {Square(1500), "a @ b"},
      {Square(1500, ", dtype='f'"), "a @ b"},
      {Square(1500, ", dtype='F'"), "a @ b"},
      {Square(1500), "a @ a.T"},
      {Square(1500), "np.linalg.solve(a, a @ b)"},
      {"a = draw(2600, 512); b = draw(512, 2600)", "a @ b"},
      {"a = draw(13000, 512); b = draw(13000, 512)", "a.T @ b"}};
  for (const auto& [arrays, expression] : on_openblas)
    cases.push_back(ProgramCase(numpy, OpenBlasHost(), arrays, expression));
  cases.push_back(ProgramCase(numpy, ReferenceHost(), Square(80), "a @ b"));
  cases.push_back(ProgramCase(numpy, ReferenceHost(), Square(2000), "np.linalg.solve(a, b[0])"));
  cases.push_back(ProgramCase(octave, ReferenceHost(), "a = rand(2000)", "a * a"));
  return cases;
}

}  // namespace bench
