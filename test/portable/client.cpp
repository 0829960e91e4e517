// What depends on the platform's ABI and word size, through the C++ interface.
//   client         checks results, and sizes that would wrap
//   client stock   makes calls that are to reach stock, or its stand-in
//   client tuned   prints Xaxpy's group size, which a tuning file may have set
#include <clblast.h>
#include <clblast_diagnostics.h>

#include <array>
#include <complex>
#include <cstdint>
#include <iostream>

#include "session.hpp"

namespace portable {
namespace {

using clblast::Layout;
using clblast::StatusCode;
using clblast::Transpose;
using Parameters = std::unordered_map<std::string, size_t>;

void RequireSuccess(StatusCode status) { Require(status == StatusCode::kSuccess, clblast::LastError()); }

template <typename Real>
void CheckComplexProduct(Session& session) {
  using Complex = std::complex<Real>;
  std::array<Complex, 3> abc{Complex(1, 2), Complex(3, 4), Complex(5, 6)};
  const Complex alpha(2, -1), beta(0, 3);
  const Complex wanted = alpha * abc[0] * abc[1] + beta * abc[2];
  cl_mem all = session.Upload(abc.data(), sizeof abc);
  RequireSuccess(clblast::Gemm(Layout::kColMajor, Transpose::kNo, Transpose::kNo, 1, 1, 1, alpha, all, 0, 1,
                               all, 1, 1, beta, all, 2, 1, &session.queue));
  session.DownloadAndRelease(all, abc.data(), sizeof abc);
  Require(abc[2] == wanted, "a complex product");
}

void CheckNegativeIncrement(Session& session) {
  std::array<float, 6> xy{1, 2, 3};
  cl_mem both = session.Upload(xy.data(), sizeof xy);
  RequireSuccess(clblast::Copy<float>(3, both, 2, static_cast<size_t>(-1), both, 3, 1, &session.queue));
  session.DownloadAndRelease(both, xy.data(), sizeof xy);
  Require(xy == std::array<float, 6>{1, 2, 3, 3, 2, 1}, "a copy that runs backwards");
}

// Each of these needs a few elements only, if the arithmetic wraps at size_t's width.
void CheckSizesThatWrap(Session& session) {
  constexpr size_t kQuarter = SIZE_MAX / 4 + 1, kRoot = size_t{1} << (4 * sizeof(size_t));
  std::array<float, 64> numbers{};
  numbers.fill(1);
  const std::array<float, 64> before = numbers;
  cl_mem a = session.Upload(numbers.data(), sizeof numbers);
  cl_mem x = session.Upload(numbers.data(), sizeof numbers);
  cl_command_queue* queue = &session.queue;
  const auto require = [](StatusCode status, StatusCode wanted, const std::string& what) {
    Require(status == wanted, what + " gave " + clblast::StatusName(status));
  };
  require(clblast::Scal(kQuarter + 1, 2.0F, x, 0, 1, queue), StatusCode::kInsufficientMemoryX, "a count");
  require(clblast::Scal(5, 2.0F, x, 0, kQuarter, queue), StatusCode::kInsufficientMemoryX, "an increment");
  require(clblast::Scal(1, 2.0F, x, kQuarter, 1, queue), StatusCode::kInsufficientMemoryX, "an offset");
  require(clblast::Scal(2, 2.0F, x, SIZE_MAX, 1, queue), StatusCode::kInsufficientMemoryX, "the last offset");
  require(clblast::Omatcopy(Layout::kColMajor, Transpose::kNo, 1, kRoot + 1, 2.0F, a, 0, kRoot, x, 0, kRoot,
                            queue),
          StatusCode::kInsufficientMemoryA, "a leading dimension");
  require(clblast::Tpmv<float>(Layout::kColMajor, clblast::Triangle::kUpper, Transpose::kNo,
                               clblast::Diagonal::kUnit, 2 * kQuarter, a, 0, x, 0, 1, queue),
          StatusCode::kInsufficientMemoryA, "a packed triangle");
  require(clblast::GemmStridedBatched(Layout::kColMajor, Transpose::kNo, Transpose::kNo, 1, 1, 1, 2.0F, a, 0,
                                      1, 0, a, 0, 1, 0, 0.0F, x, 0, 1, kQuarter, 5, queue),
          StatusCode::kInsufficientMemoryC, "a stride");
  require(clblast::Im2col<float>(clblast::KernelMode::kConvolution, 1, kRoot, kRoot, 1, 1, 0, 0, 1, 1, 1, 1,
                                 a, 0, x, 0, queue),
          StatusCode::kInsufficientMemoryA, "an image");
  clReleaseMemObject(a);
  session.DownloadAndRelease(x, numbers.data(), sizeof numbers);
  Require(numbers == before, "refused calls leave their output alone");
}

Parameters AxpyParameters(const Session& session) {
  Parameters parameters;
  RequireSuccess(
      clblast::RetrieveParameters(session.device, "Xaxpy", clblast::Precision::kSingle, parameters));
  return parameters;
}

void CallStock(Session& session) {
  std::array<std::complex<double>, 64> numbers{};
  cl_mem x = session.Upload(numbers.data(), sizeof numbers);
  RequireSuccess(clblast::Scal(7, std::complex<float>(1.5F, -2), x, 8, 9, &session.queue));
  RequireSuccess(clblast::Scal(7, std::complex<double>(2.5, -3), x, 8, 9, &session.queue));
  session.DownloadAndRelease(x, numbers.data(), sizeof numbers);
  Parameters parameters = AxpyParameters(session);
  parameters["WGS"] = 32;
  RequireSuccess(
      clblast::OverrideParameters(session.device, "Xaxpy", clblast::Precision::kSingle, parameters));
  RequireSuccess(clblast::ClearCache());
}

}  // namespace
}  // namespace portable

int main(int count, char** words) try {
  const std::string mode = count > 1 ? words[1] : "";
  portable::Session session;
  if (mode == "stock") {
    portable::CallStock(session);
  } else if (mode == "tuned") {
    std::cout << "WGS " << portable::AxpyParameters(session).at("WGS") << '\n';
  } else {
    portable::CheckComplexProduct<float>(session);
    portable::CheckComplexProduct<double>(session);
    portable::CheckNegativeIncrement(session);
    portable::CheckSizesThatWrap(session);
    std::cout << "all is well with " << 8 * sizeof(size_t) << " bits\n";
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
