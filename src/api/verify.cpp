#include "api/verify.hpp"

#include <cmath>
#include <vector>

#include "api/dispatch.hpp"
#include "core/host_numbers.hpp"
#include "expected/allocation.hpp"
#include "opencl/commands.hpp"
#include "opencl/queries.hpp"
#include "runtime/error_text.hpp"
#include "runtime/log.hpp"

namespace clblast {
namespace {

using Bytes = std::vector<char>;

struct Output {
  std::string_view name;
  cl_mem original;
  Bytes before;
  opencl::Buffer copy;  // Stock's.
};

// Through a copy, since the host may be barred from the caller's buffer.
Result<Bytes> Download(cl_command_queue queue, cl_mem buffer) {
  TRY_ASSIGN(const size_t size, opencl::Query<size_t>(buffer, CL_MEM_SIZE));
  TRY_ASSIGN(cl_context context, opencl::Query<cl_context>(queue, CL_QUEUE_CONTEXT));
  TRY_ASSIGN(const opencl::Buffer copy, opencl::CreateBuffer(context, size));
  TRY(opencl::Finish(queue));
  TRY(opencl::EnqueueCopy({queue}, buffer, copy.get(), size));
  TRY(opencl::Finish(queue));
  Bytes bytes(size);
  TRY(opencl::Read(queue, copy.get(), size, bytes.data()));
  return bytes;
}

Result<std::vector<Output>> CopyOutputs(const Invocation& invocation) {
  std::vector<Output> outputs;
  if (invocation.queue == nullptr) return outputs;
  TRY_ASSIGN(cl_context context, opencl::Query<cl_context>(*invocation.queue, CL_QUEUE_CONTEXT));
  for (size_t i = 0; i < invocation.arguments.size(); ++i) {
    const std::string_view word = invocation.Word(i);
    cl_mem buffer = invocation.arguments[i].operand.buffer;
    if (!word.ends_with('*') || buffer == nullptr ||
        std::ranges::count(outputs, buffer, &Output::original) > 0)
      continue;
    TRY_ASSIGN(Bytes before, Download(*invocation.queue, buffer));
    TRY_ASSIGN(opencl::Buffer copy,
               opencl::CreateBuffer(context, before.size(), CL_MEM_COPY_HOST_PTR, before.data()));
    outputs.push_back({word.substr(0, word.size() - 1), buffer, std::move(before), std::move(copy)});
  }
  return outputs;
}

// Stock would crash on, or write out of bounds for, the bad calls that only this library checks for.
bool IsSafeForStock(const Invocation& invocation, const Error& refusal) {
  const std::string_view problem = refusal.problem;
  return invocation.arguments[0].kind != Argument::kConvolution &&
         refusal.status != StatusCode::kInvalidValue &&
         (problem.starts_with("is 0") || problem == "is null" ||
          problem.find("at least {}") != std::string_view::npos);
}

// A sum may cancel to far less than its terms, whose typical size is what its rounding error follows.
Result<double> TermScale(const Invocation& invocation) {
  const std::span<const Argument> arguments = invocation.arguments;
  if (invocation.routine.level != '1' || arguments[0].kind != Argument::kNumber ||
      arguments[1].kind != Argument::kPlace)
    return 0.0;
  const size_t n = arguments[0].number;
  const size_t parts = Parts(invocation.precision);
  double scale = std::sqrt(static_cast<double>(n));
  for (const Argument& vector : arguments.subspan(2)) {
    TRY_ASSIGN(const Bytes bytes, Download(*invocation.queue, vector.operand.buffer));
    double magnitudes = 0;
    for (size_t i = 0; i < n * parts; ++i) {
      magnitudes +=
          std::abs(ReadReal(invocation.precision, bytes.data(),
                            (vector.operand.offset + i / parts * vector.operand.step) * parts + i % parts));
    }
    scale *= magnitudes / static_cast<double>(n);
  }
  return std::isfinite(scale) ? scale : 0.0;
}

// Rounding is taken to explain a difference in the lower half of the digits of the largest number written.
Status CompareValues(const Invocation& invocation, const Output& output) {
  TRY_ASSIGN(const Bytes ours, Download(*invocation.queue, output.original));
  TRY_ASSIGN(const Bytes theirs, Download(*invocation.queue, output.copy.get()));
  if (ours == theirs) return {};
  const Precision precision = invocation.precision;
  const bool is_index = output.name == "imax" || output.name == "imin";
  const size_t parts = is_index ? 1 : Parts(precision);
  const size_t count = ours.size() / (is_index ? sizeof(cl_uint) : StoredBytes(precision) / parts);
  const auto read = [&](const Bytes& bytes, size_t i) {
    cl_uint index = 0;
    if (is_index) std::memcpy(&index, &bytes[i * sizeof index], sizeof index);
    return is_index ? index : ReadReal(precision, bytes.data(), i);
  };
  TRY_ASSIGN(double scale, TermScale(invocation));
  for (size_t i = 0; i < count; ++i) {
    const double before = read(output.before, i);
    if (read(ours, i) != before && std::isfinite(read(ours, i)))
      scale = std::max(scale, std::abs(read(ours, i)));
  }
  double tolerance = scale * (IsDouble(precision) ? 0x1p-26 : 0x1p-12);
  if (precision == Precision::kHalf) tolerance = scale * 0x1p-5;
  if (is_index) tolerance = 0;

  size_t differences = 0;
  size_t first = 0;
  for (size_t i = 0; i < count; ++i) {
    const double a = read(ours, i);
    const double b = read(theirs, i);
    if (a == b || std::abs(a - b) <= tolerance || (std::isnan(a) && std::isnan(b))) continue;
    if (differences++ == 0) first = i;
  }
  if (differences == 0) return {};
  Say("verify: %s: %zu value(s) differ; the first is element %zu of %.*s's buffer: native %.9g, stock %.9g",
      Describe(invocation).data(), differences, first / parts, static_cast<int>(output.name.size()),
      output.name.data(), read(ours, first), read(theirs, first));
  return {};
}

Status Compare(const Invocation& invocation, StatusCode native, const std::vector<Output>& outputs) {
  std::vector<Substitute> substitutes;
  substitutes.reserve(outputs.size());
  for (const Output& output : outputs) substitutes.push_back({output.original, output.copy.get()});
  cl_event event = nullptr;
  const auto outcome = Attempt([&] { return CallStock(invocation, substitutes, &event); });
  const opencl::Event owner(event);
  const StatusCode stock = outcome ? StatusCode::kSuccess : outcome.error().status;
  if (stock != native)
    Say("verify: %s: native %s, stock %s", Describe(invocation).data(), NameOf(native), NameOf(stock));
  if (stock != StatusCode::kSuccess || native != StatusCode::kSuccess) return {};
  for (const Output& output : outputs) TRY(CompareValues(invocation, output));
  return {};
}

}  // namespace

StatusCode CallAndVerify(const Invocation& invocation, cl_event* event) {
  const auto outputs = Attempt([&] { return GuardAllocation([&] { return CopyOutputs(invocation); }); });
  const StatusCode native = invocation.CallNative(event);
  if (native != StatusCode::kSuccess && !IsSafeForStock(invocation, LastFailure())) {
    Say("verify: %s: native %s; not tried on stock, which may not check for this",
        Describe(invocation).data(), NameOf(native));
    return native;
  }
  const auto compared = Attempt([&]() -> Status {
    if (!outputs) return Fail(outputs.error());
    return GuardAllocation([&] { return Compare(invocation, native, *outputs); });
  });
  if (!compared)
    Say("verify: %s: not compared: %s", Describe(invocation).data(), Describe(compared.error()).data());
  return native;
}

}  // namespace clblast
