// The running process: whether it is a fork's child or is exiting, and which libraries it has loaded. Nothing
// here throws or keeps a lock that a child could inherit.
#pragma once

#include <array>
#include <cstddef>
#include <span>

// Marks a definition that gives way to a program's own.
#if defined(__ELF__) || defined(__APPLE__)
#define CLBLAST_REPLACEABLE __attribute__((weak))
#else
#define CLBLAST_REPLACEABLE
#endif

#ifdef _MSC_VER
#define CLBLAST_OUT_OF_LINE __declspec(noinline)
#else
#define CLBLAST_OUT_OF_LINE __attribute__((noinline))
#endif

namespace clblast::platform {

// How many forks lie between the process that loaded this code and the present one.
int ForkDepth();

// If the main thread exits, this is true before any static destructor runs. If another thread does, it is
// true before the destructors of all that was constructed before the latest call of WatchForExit.
bool IsExiting();
void WatchForExit();

// UTF-8. Empty where there is no such file.
using FileName = std::array<char, 4096>;
FileName AsFileName(const char* text);

// The program and its libraries, in the order of their loading. The program is number 0.
size_t CountLoadedFiles();
FileName LoadedFile(size_t number);
// Whether the file itself exports this name. Opening each file to ask would not do on ELF: during exit, that
// runs the constructors of a library again.
bool LoadedFileDefines(size_t number, const char* symbol);
// Those that were loaded at the time of the fork that made this process.
size_t CountInheritedFiles();

FileName FileHolding(const void* address);

// What the program exports under this name or, except on Windows, a library that it links. Null if nothing.
void* FindInProgram(const char* symbol);

// As FindInProgram("xerbla_"), but linkers know that it is wanted, so a program need not ask to export it.
void* ProgramsXerbla();

// The names under which this system keeps a BLAS, the likeliest first.
std::span<const char* const> SystemBlasFiles();

}  // namespace clblast::platform
