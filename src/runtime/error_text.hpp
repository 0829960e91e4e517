// Errors in words. Nothing here runs unless somebody asks for text.
#pragma once

#include "core/text_buffer.hpp"
#include "expected/result.hpp"

namespace clblast {

// Without the k or CLBlast prefix. OpenCL's other errors have OpenCL's names.
const char* NameOf(StatusCode status);

TextBuffer Describe(const Error& error);

// Prints it, if CLBLAST_LOG asks for errors.
void LogFailure(const char* function, const Error& error);

}  // namespace clblast
