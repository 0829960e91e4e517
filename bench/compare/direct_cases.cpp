#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include "clblast_c.h"
#include "clblast_expected_views.h"
#include "common/bare_launch.hpp"
#include "compare/suite.hpp"

namespace {
bool launches_fail = false;
}  // namespace

// Stands in front of the driver for every library in the process, so that a launch can be made to fail.
extern "C" cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                                         const size_t* global_work_offset, const size_t* global_work_size,
                                         const size_t* local_work_size, cl_uint num_events_in_wait_list,
                                         const cl_event* event_wait_list, cl_event* event) {
  static auto* const kDriver =
      reinterpret_cast<decltype(&clEnqueueNDRangeKernel)>(dlsym(RTLD_NEXT, "clEnqueueNDRangeKernel"));
  if (launches_fail) return CL_OUT_OF_RESOURCES;
  ++bench::launches;
  return kDriver(command_queue, kernel, work_dim, global_work_offset, global_work_size, local_work_size,
                 num_events_in_wait_list, event_wait_list, event);
}

namespace bench {
namespace {

using clblast::Layout;
using clblast::StatusCode;
using clblast::Transpose;

constexpr size_t kSide = 8;
constexpr size_t kLength = kSide * kSide;

// Stock prints OpenCL failures, and a terminal's speed is not what is being measured.
class FailingLaunches {
 public:
  FailingLaunches() : stderr_copy_(dup(STDERR_FILENO)) {
    const int null = open("/dev/null", O_WRONLY);
    dup2(null, STDERR_FILENO);
    close(null);
    launches_fail = true;
  }
  FailingLaunches(const FailingLaunches&) = delete;
  FailingLaunches& operator=(const FailingLaunches&) = delete;
  ~FailingLaunches() {
    launches_fail = false;
    dup2(stderr_copy_, STDERR_FILENO);
    close(stderr_copy_);
  }

 private:
  int stderr_copy_;
};

// Three buffers of kLength floats.
struct Operands {
  cl_command_queue* queue;
  cl_mem x, y, z;
};

struct Expectation {
  StatusCode status;
  size_t bare_buffers = 0;  // For an accepted call: how many buffers its launch takes.
  float first_of_z = 1;     // Given x and y full of twos, and z of ones.
  bool launches_fail = false;
  bool is_held = false;
};

// `with_call(build, operands, use)` hands `use` the build's call, as a function of no arguments.
template <typename WithCall>
Outcome Measure(Setup& setup, const Expectation& expected, const WithCall& with_call) {
  const std::vector<float> ones(kLength, 1);
  const std::vector<float> twos(kLength, 2);
  const auto make = [&] {
    return harness::MakeBuffer(setup.queue.context(), kLength * sizeof(float), twos.data());
  };
  const std::array buffers{make(), make(), make()};
  const Operands operands{setup.queue.pointer(), buffers[0].get(), buffers[1].get(), buffers[2].get()};
  std::optional<FailingLaunches> failing;
  if (expected.launches_fail) failing.emplace();

  Outcome outcome;
  std::vector<Contender> contenders;
  const auto enter = [&](const Build& build, const auto& once) {
    setup.queue.Write(operands.z, kLength * sizeof(float), ones.data());
    const auto status = static_cast<StatusCode>(once());
    float first = 0;
    setup.queue.Read(operands.z, sizeof first, &first);
    if (status != expected.status || first != expected.first_of_z) {
      outcome.mistakes[build.name] =
          "status " + std::to_string(static_cast<int>(status)) + ", result " + std::to_string(first);
    } else if (status == StatusCode::kSuccess) {
      contenders.push_back({build.name, [&, once](size_t calls) {
                              return TimeEnqueues(setup.queue, calls, once, expected.is_held);
                            }});
    } else {
      contenders.push_back({build.name, [once](size_t calls) { return TimeCalls(calls, once); }});
    }
  };
  for (const Build& build : setup.builds)
    with_call(build, operands, [&](const auto& once) { enter(build, once); });
  std::optional<BareLaunch> bare;
  if (expected.bare_buffers > 0) {
    std::vector<cl_mem> arguments{operands.z, operands.x, operands.y};
    arguments.resize(expected.bare_buffers);
    bare.emplace(setup.queue, arguments);
    (*bare)();
    setup.queue.Finish();
    contenders.push_back(
        {kBare, [&](size_t calls) { return TimeEnqueues(setup.queue, calls, *bare, expected.is_held); }});
  }
  outcome.timings = TimeSideBySide(contenders, ForHostTime(setup.schedule));
  return outcome;
}

template <typename WithCall>
Case MakeCase(const char* name, const Expectation& expected, WithCall with_call) {
  const char* accepted = expected.is_held ? "host time, queue held" : "host time, queue running";
  return {.group = expected.status == StatusCode::kSuccess ? accepted : "refused call",
          .name = name,
          .measure = [=](Setup& setup) { return Measure(setup, expected, with_call); }};
}

template <typename Function>
Function* Classic(const Build& build, const char* routine, harness::Interface interface) {
  return reinterpret_cast<Function*>(
      build.library.Function(harness::FindRoutine(routine), clblast::Precision::kSingle, interface));
}

template <typename Function, typename Call>
Case Direct(const char* name, const char* routine, const Expectation& expected, Call call) {
  return MakeCase(name, expected, [=](const Build& build, const Operands& operands, const auto& use) {
    constexpr bool kIsCpp =
        std::is_same_v<std::invoke_result_t<Call, Function*, const Operands&>, StatusCode>;
    auto* function =
        Classic<Function>(build, routine, kIsCpp ? harness::Interface::kCpp : harness::Interface::kC);
    use([=] { return call(function, operands); });
  });
}

// A call as clblast_expected.h makes it: the views are built, and an event is taken and released. A build
// without that interface makes the classic call, with an event too.
template <typename Function, typename ClassicFunction, typename Call, typename ClassicCall>
Case Returning(const char* name, const char* symbol, const char* routine, const Expectation& expected,
               Call call, ClassicCall classic_call) {
  return MakeCase(name, expected, [=](const Build& build, const Operands& operands, const auto& use) {
    auto* function = reinterpret_cast<Function*>(build.library.Symbol(symbol));
    auto* classic = Classic<ClassicFunction>(build, routine, harness::Interface::kCpp);
    use([=] {
      cl_event event = nullptr;
      const clblast_expected_execution on{.queue = *operands.queue, .waits = nullptr, .wait_count = 0};
      clblast_expected_error error;
      const auto status = function != nullptr
                              ? static_cast<StatusCode>(call(function, &on, operands, &event, &error))
                              : classic_call(classic, operands, &event);
      if (event != nullptr) clReleaseEvent(event);
      return status;
    });
  });
}

using Copy = decltype(clblast::Copy<float>);
using Axpy = decltype(clblast::Axpy<float>);
using Gemm = decltype(clblast::Gemm<float>);

StatusCode CopyAll(Copy* copy, const Operands& o) {
  return copy(kLength, o.x, 0, 1, o.z, 0, 1, o.queue, nullptr);
}

StatusCode Multiply(Gemm* gemm, const Operands& o, size_t a_ld, cl_event* event = nullptr) {
  return gemm(Layout::kColMajor, Transpose::kNo, Transpose::kNo, kSide, kSide, kSide, 1, o.x, 0, a_ld, o.y, 0,
              kSide, 0, o.z, 0, kSide, o.queue, event, nullptr);
}

// The same call as another case, through another interface.
Case Repeat(Case repeated) {
  repeated.counts = false;
  return repeated;
}

namespace linalg = clblast::linalg;

// With a `z_offset`, z is too short.
Case ReturningAxpy(const char* name, const Expectation& expected, size_t z_offset) {
  return Repeat(Returning<decltype(clblast_expected_add), Axpy>(
      name, "clblast_expected_add", "Axpy", expected,
      [=](auto* add, const auto* on, const Operands& o, cl_event* event, auto* error) {
        const linalg::vector_view<float> x(o.x, kLength);
        const linalg::vector_view<float> z({o.z, z_offset}, kLength);
        return add(on, {.re = 3, .im = 0}, &x.raw, &z.raw, event, error);
      },
      [=](Axpy* axpy, const Operands& o, cl_event* event) {
        return axpy(kLength, 3, o.x, 0, 1, o.z, z_offset, 1, o.queue, event);
      }));
}

Case ReturningGemm(const char* name, const Expectation& expected, size_t a_ld) {
  return Repeat(Returning<decltype(clblast_expected_matrix_product), Gemm>(
      name, "clblast_expected_matrix_product", "Gemm", expected,
      [=](auto* product, const auto* on, const Operands& o, cl_event* event, auto* error) {
        const linalg::matrix_view<float> a(o.x, kSide, kSide, linalg::layout::column_major, a_ld);
        const linalg::matrix_view<float> b(o.y, kSide, kSide);
        const linalg::matrix_view<float> c(o.z, kSide, kSide);
        return product(on, {.re = 1, .im = 0}, &a.raw, &b.raw, {.re = 0, .im = 0}, &c.raw, event, error);
      },
      [=](Gemm* gemm, const Operands& o, cl_event* event) { return Multiply(gemm, o, a_ld, event); }));
}

}  // namespace

std::vector<Case> RefusedCases() {
  return {
      Direct<Copy>(
          "Copy, n = 0", "Copy", {StatusCode::kInvalidDimension},
          [](Copy* copy, const Operands& o) { return copy(0, o.x, 0, 1, o.z, 0, 1, o.queue, nullptr); }),
      Direct<Copy>("Copy, null buffer", "Copy", {StatusCode::kInvalidVectorX},
                   [](Copy* copy, const Operands& o) {
                     return copy(kLength, nullptr, 0, 1, o.z, 0, 1, o.queue, nullptr);
                   }),
      Direct<Axpy>("Axpy, short y", "Axpy", {StatusCode::kInsufficientMemoryY},
                   [](Axpy* axpy, const Operands& o) {
                     return axpy(kLength, 3, o.x, 0, 1, o.z, 1, 1, o.queue, nullptr);
                   }),
      Direct<Gemm>("Gemm, bad leading dimension", "Gemm", {StatusCode::kInvalidLeadDimA},
                   [](Gemm* gemm, const Operands& o) { return Multiply(gemm, o, kSide - 1); }),
      Direct<Copy>("Copy, the launch fails", "Copy",
                   {.status = StatusCode::kOpenCLOutOfResources, .launches_fail = true}, CopyAll),
      Repeat(Direct<decltype(CLBlastScopy)>(
          "Copy, n = 0 (C)", "Copy", {StatusCode::kInvalidDimension},
          [](auto* copy, const Operands& o) { return copy(0, o.x, 0, 1, o.z, 0, 1, o.queue, nullptr); })),
      ReturningAxpy("add, short y (expected)", {StatusCode::kInsufficientMemoryY}, 1),
      ReturningGemm("matrix_product, bad ld (expected)", {StatusCode::kInvalidLeadDimA}, kSide - 1),
  };
}

std::vector<Case> AcceptedCases(bool is_held) {
  const auto accepted = [&](size_t buffers, float first) {
    return Expectation{
        .status = StatusCode::kSuccess, .bare_buffers = buffers, .first_of_z = first, .is_held = is_held};
  };
  const auto axpy = [](auto* function, const Operands& o) {
    return function(kLength, 3, o.x, 0, 1, o.z, 0, 1, o.queue, nullptr);
  };
  const auto dot = [](auto* function, const Operands& o) {
    return function(kLength, o.z, 0, o.x, 0, 1, o.y, 0, 1, o.queue, nullptr);
  };
  const auto gemv = [](auto* function, const Operands& o) {
    return function(Layout::kColMajor, Transpose::kNo, kSide, kSide, 1, o.x, 0, kSide, o.y, 0, 1, 0, o.z, 0,
                    1, o.queue, nullptr);
  };
  return {
      Direct<Copy>("scopy n=64", "Copy", accepted(2, 2), CopyAll),
      Direct<Axpy>("saxpy n=64", "Axpy", accepted(2, 7), axpy),
      Repeat(Direct<decltype(CLBlastSaxpy)>("saxpy n=64 (C)", "Axpy", accepted(2, 7), axpy)),
      Direct<decltype(clblast::Dot<float>)>("sdot n=64", "Dot", accepted(3, 4 * kLength), dot),
      Direct<decltype(clblast::Gemv<float>)>("sgemv n=8", "Gemv", accepted(3, 4 * kSide), gemv),
      Direct<Gemm>("sgemm n=8", "Gemm", accepted(4, 4 * kSide),
                   [](Gemm* gemm, const Operands& o) { return Multiply(gemm, o, kSide); }),
      ReturningAxpy("saxpy n=64 (expected)", accepted(2, 7), 0),
      ReturningGemm("sgemm n=8 (expected)", accepted(4, 4 * kSide), kSide),
  };
}

}  // namespace bench
