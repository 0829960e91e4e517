// Gets host operands to the device and results back, for every CBLAS function.
#pragma once

#include <array>
#include <span>
#include <tuple>

#include "api/cblas/callback.hpp"
#include "api/cblas/operands.hpp"
#include "api/cblas/request.hpp"
#include "expected/result.hpp"

namespace clblast::cblas {

inline constexpr size_t kMostOperands = 5;

struct DeviceOperand {
  cl_mem buffer;
  size_t offset, step;
};

using Work = Callback<StatusCode(const DeviceOperand* operands, cl_command_queue* queue)>;

// Returns when the results are in host memory. Each operand must fit a buffer.
Status Stage(Request& request, std::span<const HostOperand> operands, Work work);

template <typename T>
concept IsOperand = std::is_base_of_v<HostOperand, T>;

// An argument as the OpenCL interface takes it. Operands consume the staged ones in order.
template <typename T>
auto Flatten(const T& argument, const DeviceOperand*& next) {
  if constexpr (IsOperand<T>) {
    const DeviceOperand& staged = *next++;
    if constexpr (std::is_same_v<T, HostPlace>) {
      return std::tuple(staged.buffer, staged.offset);
    } else {
      return std::tuple(staged.buffer, staged.offset, staged.step);
    }
  } else {
    return std::tuple(argument);
  }
}

// Calls a function of clblast.h, with host operands in the places of its buffers.
template <typename Function, typename... Arguments>
Status Run(Request& request, Function function, const Arguments&... arguments) {
  std::array<HostOperand, (size_t{IsOperand<Arguments>} + ...)> operands{};
  static_assert(operands.size() <= kMostOperands);
  size_t count = 0;
  const auto collect = [&]<typename T>(const T& argument) {
    if constexpr (IsOperand<T>) operands[count++] = argument;
  };
  (collect(arguments), ...);

  const auto call = [&](const DeviceOperand* next, cl_command_queue* queue) {
    // Braces fix the order of evaluation.
    const std::tuple<decltype(Flatten(arguments, next))...> parts{Flatten(arguments, next)...};
    return std::apply(
        [&](const auto&... part) {
          return std::apply(function, std::tuple_cat(part..., std::tuple(queue, nullptr)));
        },
        parts);
  };
  return Stage(request, operands, call);
}

}  // namespace clblast::cblas
