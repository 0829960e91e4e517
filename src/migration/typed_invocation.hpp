// From the typed arguments of a classic routine to an Invocation.
#pragma once

#include <tuple>

#include "migration/invocation.hpp"
#include "stock/stock.hpp"

namespace clblast {

template <typename T>
inline constexpr bool kIsScalar = kPrecisionOf<T> != Precision::kAny;

// Erased gives an argument as the log and the verifier see it.

template <typename T>
Argument Erased(const T& argument) {
  if constexpr (kIsScalar<T>) {
    return {.kind = Argument::kScalar, .scalar = ToScalar(argument)};
  } else if constexpr (std::is_pointer_v<T>) {
    return {.kind = Argument::kHostArray};
  } else {
    return {.kind = std::is_enum_v<T> ? Argument::kEnum : Argument::kSize,
            .number = static_cast<size_t>(argument)};
  }
}

template <Form kForm, Access kAccess>
Argument Erased(const Stepped<kForm, kAccess>& operand) {
  return {.kind = Argument::kOperand, .form = kForm, .access = kAccess, .operand = operand};
}

template <Form kForm, Access kAccess>
Argument Erased(const Placed<kForm, kAccess>& place) {
  return {.kind = Argument::kOperand, .form = kForm, .access = kAccess, .operand = place};
}

template <Form kForm, Access kAccess>
Argument Erased(const Batched<kForm, kAccess>& items) {
  return {.kind = Argument::kBatchedOperand, .form = kForm, .access = kAccess, .operand = items.operand()};
}

inline Argument Erased(const checks::Convolution& shape) {
  return {.kind = Argument::kConvolution, .convolution = &shape};
}
inline Argument Erased(NoTempBuffer /*none*/) { return {.kind = Argument::kUnused}; }

// Flat gives it as stock takes it: the caller's own arguments again.

template <typename T>
std::tuple<T> Flat(const T& argument, Substitutes /*substitutes*/) {
  return {argument};
}

template <Form kForm, Access kAccess>
auto Flat(const Stepped<kForm, kAccess>& operand, Substitutes substitutes) {
  return std::tuple(Substituted(operand.memory.AsBuffer(), substitutes), operand.offset, operand.step);
}

template <Form kForm, Access kAccess>
auto Flat(const Placed<kForm, kAccess>& place, Substitutes substitutes) {
  return std::tuple(Substituted(place.memory.AsBuffer(), substitutes), place.offset);
}

template <Form kForm, Access kAccess>
auto Flat(const Batched<kForm, kAccess>& items, Substitutes substitutes) {
  return std::tuple(Substituted(items.buffer, substitutes), items.offsets, items.step);
}

inline auto Flat(const checks::Convolution& c, Substitutes /*substitutes*/) {
  return std::tuple(c.mode, c.channels, c.height, c.width, c.kernel_h, c.kernel_w, c.pad_h, c.pad_w,
                    c.stride_h, c.stride_w, c.dilation_h, c.dilation_w);
}

inline std::tuple<> Flat(NoTempBuffer /*none*/, Substitutes /*substitutes*/) { return {}; }

template <typename Wanted, typename... Arguments>
inline constexpr int kCountOf = (int{std::is_same_v<Wanted, Arguments>} + ...);

template <typename... Arguments>
constexpr Prefix PrefixOf() {
  if (kCountOf < IndexOut, Arguments... >> 0) return Prefix::kIndex;
  const bool reduces_one_vector =
      kCountOf<NumberOut, Arguments...> == 1 && kCountOf<VectorIn, Arguments...> == 1;
  return reduces_one_vector ? Prefix::kReduction : Prefix::kLetter;
}

// `Native` takes nothing, and serves the call in this library.
template <typename Native, typename... Arguments>
class TypedInvocation final : public Invocation {
 public:
  TypedInvocation(const Facts& facts, const Native& native, const Arguments&... arguments)
      : Invocation(facts), native_(native), arguments_(arguments...) {}

  [[nodiscard]] Result<opencl::Event> CallNative() const override { return native_(); }

  StatusCode CallStock(void* function, Substitutes substitutes, cl_event* event) const override {
    const auto flatten = [&](const Arguments&... arguments) {
      return std::tuple_cat(std::tuple(function), Flat(arguments, substitutes)...,
                            std::tuple((*this)->queue, event), Trailing());
    };
    return std::apply([](auto... flat) { return stock::Call(flat...); }, std::apply(flatten, arguments_));
  }

 private:
  static auto Trailing() {
    if constexpr (kCountOf < NoTempBuffer, Arguments... >> 0) {
      return std::tuple(cl_mem{nullptr});
    } else {
      return std::tuple();
    }
  }

  const Native& native_;
  std::tuple<const Arguments&...> arguments_;
};

}  // namespace clblast
