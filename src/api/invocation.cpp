#include "api/invocation.hpp"

namespace clblast {
namespace {

void DescribeValue(TextBuffer& text, std::string_view name, const Argument& argument) {
  const Operand& operand = argument.operand;
  if (argument.kind == Argument::kNumber) text << argument.number;
  if (argument.kind == Argument::kArray) text << "[...]";
  if (argument.kind == Argument::kScalar) {
    text << argument.scalar.real();
    if (argument.scalar.imag() != 0)
      text << (argument.scalar.imag() < 0 ? "" : "+") << argument.scalar.imag() << 'i';
  }
  if (const Convolution* c = argument.convolution) {
    text << "[mode " << static_cast<int>(c->mode) << ", image " << c->channels << 'x' << c->height << 'x'
         << c->width << ", kernel " << c->kernel_h << 'x' << c->kernel_w << ", pad " << c->pad_h << 'x'
         << c->pad_w << ", stride " << c->stride_h << 'x' << c->stride_w << ", dilation " << c->dilation_h
         << 'x' << c->dilation_w << ']';
  }
  if (!argument.is_buffer()) return;
  text << (operand.buffer == nullptr ? "[null, " : "[");
  if (argument.kind == Argument::kBatched) {
    text << "offsets ...";
  } else {
    text << "offset " << operand.offset;
  }
  if (argument.kind != Argument::kPlace)
    text << (name >= "x" ? ", inc " : ", ld ") << static_cast<std::ptrdiff_t>(operand.step);
  text << ']';
}

}  // namespace

cl_mem Substituted(cl_mem buffer, std::span<const Substitute> substitutes) {
  const auto found = std::ranges::find(substitutes, buffer, &Substitute::original);
  return found != substitutes.end() ? found->replacement : buffer;
}

std::string_view Invocation::Word(size_t position) const {
  std::string_view rest = routine.parameters;
  for (size_t i = 0; i < position; ++i) rest.remove_prefix(rest.find(' ') + 1);
  return rest.substr(0, rest.find(' '));
}

TextBuffer Describe(const Invocation& invocation) {
  TextBuffer text = NameOf(invocation.caller());
  for (size_t i = 0; i < invocation.arguments.size(); ++i) {
    const std::string_view word = invocation.Word(i);
    const std::string_view name = word.substr(0, word.find('*'));
    text << (i == 0 ? "(" : ", ") << name << '=';
    DescribeValue(text, name, invocation.arguments[i]);
  }
  return text << ')';
}

}  // namespace clblast
