#include "migration/invocation.hpp"

#include <algorithm>

namespace clblast {
namespace {

void DescribeScalar(TextBuffer& text, Scalar scalar) {
  text << scalar.real();
  if (scalar.imag() != 0) text << (scalar.imag() < 0 ? "" : "+") << scalar.imag() << 'i';
}

void DescribeConvolution(TextBuffer& text, const checks::Convolution& c) {
  text << "[mode " << static_cast<int>(c.mode) << ", image " << c.channels << 'x' << c.height << 'x'
       << c.width << ", kernel " << c.kernel_h << 'x' << c.kernel_w << ", pad " << c.pad_h << 'x' << c.pad_w
       << ", stride " << c.stride_h << 'x' << c.stride_w << ", dilation " << c.dilation_h << 'x'
       << c.dilation_w << ']';
}

void DescribeOperand(TextBuffer& text, const Argument& argument) {
  const checks::Operand& operand = argument.operand;
  text << (operand.memory.AsBuffer() == nullptr ? "[null, " : "[");
  if (argument.kind == Argument::kBatchedOperand) {
    text << "offsets ...";
  } else {
    text << "offset " << operand.offset;
  }
  if (argument.form == Form::kVector) text << ", inc " << SignedStep(operand.step);
  if (argument.form == Form::kMatrix) text << ", ld " << SignedStep(operand.step);
  text << ']';
}

void DescribeValue(TextBuffer& text, const Argument& argument) {
  switch (argument.kind) {
    case Argument::kSize:
    case Argument::kEnum: text << argument.number; break;
    case Argument::kScalar: DescribeScalar(text, argument.scalar); break;
    case Argument::kHostArray: text << "[...]"; break;
    case Argument::kConvolution: DescribeConvolution(text, *argument.convolution); break;
    case Argument::kOperand:
    case Argument::kBatchedOperand: DescribeOperand(text, argument); break;
    case Argument::kUnused: break;
  }
}

}  // namespace

cl_mem Substituted(cl_mem buffer, Substitutes substitutes) {
  const auto found = std::ranges::find(substitutes, buffer, &Substitute::original);
  return found != substitutes.end() ? found->replacement : buffer;
}

TextBuffer Describe(const Invocation& invocation) {
  TextBuffer text = NameOf(invocation->caller);
  for (size_t i = 0; i < invocation->arguments.size(); ++i) {
    if (invocation->arguments[i].kind == Argument::kUnused) continue;
    text << (i == 0 ? "(" : ", ") << invocation->routine.argument_names[i] << '=';
    DescribeValue(text, invocation->arguments[i]);
  }
  return text << ')';
}

}  // namespace clblast
