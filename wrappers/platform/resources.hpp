// What the process's limits leave to a driver. Only ELF systems are asked; elsewhere the answer is yes.
#pragma once

#include <cstdint>

namespace clblast::platform {

bool HasAddressSpaceFor(std::uint64_t bytes);
bool MayWriteFileOf(std::uint64_t bytes);
bool CanOpenFiles(int count);
// Of this thread. A coroutine's own stack has no known size, and so is not enough.
bool HasStackFor(std::uint64_t bytes);

// Whether `ld` is on the PATH.
bool HasLinker();

}  // namespace clblast::platform
