#include "migration/verify.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/host_numbers.hpp"
#include "expected/allocation.hpp"
#include "migration/dispatch.hpp"
#include "opencl/commands.hpp"
#include "opencl/queries.hpp"
#include "runtime/error_text.hpp"
#include "runtime/log.hpp"

namespace clblast {
namespace {

using Bytes = std::vector<char>;

struct Output {
  std::string_view name;
  Form form;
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
  if (invocation->queue == nullptr) return outputs;
  TRY_ASSIGN(cl_context context, opencl::Query<cl_context>(*invocation->queue, CL_QUEUE_CONTEXT));
  for (size_t i = 0; i < invocation->arguments.size(); ++i) {
    const Argument& argument = invocation->arguments[i];
    cl_mem buffer = argument.operand.memory.AsBuffer();
    if (argument.access != Access::kWritten || buffer == nullptr ||
        std::ranges::count(outputs, buffer, &Output::original) > 0)
      continue;
    TRY_ASSIGN(Bytes before, Download(*invocation->queue, buffer));
    TRY_ASSIGN(opencl::Buffer copy,
               opencl::CreateBuffer(context, before.size(), CL_MEM_COPY_HOST_PTR, before.data()));
    outputs.push_back({.name = invocation->routine.argument_names[i],
                       .form = argument.form,
                       .original = buffer,
                       .before = std::move(before),
                       .copy = std::move(copy)});
  }
  return outputs;
}

// Stock would crash on, or write out of bounds for, the bad calls that only this library checks for.
bool IsSafeForStock(const Invocation& invocation, const Error& refusal) {
  constexpr std::array kCheckedByStock{Reason::kZero, Reason::kTooSmall, Reason::kNullBuffer,
                                       Reason::kBufferTooSmall};
  const bool is_convolution =
      std::ranges::count(invocation->arguments, Argument::kConvolution, &Argument::kind) > 0;
  return !is_convolution && refusal.status != StatusCode::kInvalidValue &&
         std::ranges::count(kCheckedByStock, refusal.reason) > 0;
}

// A sum may cancel to far less than its terms, whose typical size is what its rounding error follows.
Result<double> TermScale(const Invocation& invocation, const Output& output) {
  const std::span<const Argument> arguments = invocation->arguments;
  const auto length = std::ranges::find(arguments, Argument::kSize, &Argument::kind);
  if (output.form != Form::kNumber || length == arguments.end()) return 0.0;
  const size_t n = length->number;
  const size_t parts = Parts(invocation->caller.precision);
  double scale = std::sqrt(static_cast<double>(n));
  for (const Argument& vector : arguments) {
    if (vector.form != Form::kVector) continue;
    TRY_ASSIGN(const Bytes bytes, Download(*invocation->queue, vector.operand.memory.AsBuffer()));
    double magnitudes = 0;
    for (size_t i = 0; i < n * parts; ++i) {
      magnitudes +=
          std::abs(ReadReal(invocation->caller.precision, bytes.data(),
                            (vector.operand.offset + i / parts * vector.operand.step) * parts + i % parts));
    }
    scale *= magnitudes / static_cast<double>(n);
  }
  return std::isfinite(scale) ? scale : 0.0;
}

// Rounding is taken to explain a difference in the lower half of the digits of the largest number written.
Status CompareValues(const Invocation& invocation, const Output& output) {
  TRY_ASSIGN(const Bytes ours, Download(*invocation->queue, output.original));
  TRY_ASSIGN(const Bytes theirs, Download(*invocation->queue, output.copy.get()));
  if (ours == theirs) return {};
  const Precision precision = invocation->caller.precision;
  const bool is_index = output.form == Form::kIndex;
  const size_t parts = is_index ? 1 : Parts(precision);
  const size_t count = ours.size() / (is_index ? sizeof(cl_uint) : StoredBytes(precision) / parts);
  const auto read = [&](const Bytes& bytes, size_t i) {
    cl_uint index = 0;
    if (is_index) std::memcpy(&index, &bytes[i * sizeof index], sizeof index);
    return is_index ? index : ReadReal(precision, bytes.data(), i);
  };
  TRY_ASSIGN(double scale, TermScale(invocation, output));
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
  for (const Output& output : outputs)
    substitutes.push_back({.original = output.original, .replacement = output.copy.get()});
  const auto outcome = Attempt([&] { return CallStock(invocation, substitutes); });
  const StatusCode stock = outcome ? StatusCode::kSuccess : outcome.error().status;
  if (stock != native)
    Say("verify: %s: native %s, stock %s", Describe(invocation).data(), NameOf(native), NameOf(stock));
  if (stock != StatusCode::kSuccess || native != StatusCode::kSuccess) return {};
  for (const Output& output : outputs) TRY(CompareValues(invocation, output));
  return {};
}

}  // namespace

Result<opencl::Event> CallAndVerify(const Invocation& invocation) {
  const auto outputs = Attempt([&] { return GuardAllocation([&] { return CopyOutputs(invocation); }); });
  auto outcome = Attempt([&] { return invocation.CallNative(); });
  const StatusCode native = outcome ? StatusCode::kSuccess : outcome.error().status;
  if (!outcome && !IsSafeForStock(invocation, outcome.error())) {
    Say("verify: %s: native %s; not tried on stock, which may not check for this",
        Describe(invocation).data(), NameOf(native));
    return Propagate(outcome.error());
  }
  const auto compared = Attempt([&]() -> Status {
    if (!outputs) return Propagate(outputs.error());
    return GuardAllocation([&] { return Compare(invocation, native, *outputs); });
  });
  if (!compared)
    Say("verify: %s: not compared: %s", Describe(invocation).data(), Describe(compared.error()).data());
  if (!outcome) return Propagate(outcome.error());
  return std::move(*outcome);
}

}  // namespace clblast
