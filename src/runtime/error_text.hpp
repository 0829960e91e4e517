// Errors in words. Nothing here runs unless somebody asks for text.
#pragma once

#include "core/text_buffer.hpp"
#include "expected/result.hpp"

namespace clblast {

// Without the k or CLBlast prefix. OpenCL's other errors have OpenCL's names.
const char* NameOf(StatusCode status);

TextBuffer Describe(const Error& error);

}  // namespace clblast
