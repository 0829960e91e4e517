// The caches are immortal, so the library must outlive any program that unloads it. On ELF the linker sees to
// that.
#ifdef _WIN32
#include "platform/windows_text.hpp"
#elif defined(__APPLE__)
#include <dlfcn.h>
#endif

namespace clblast::platform {
namespace {

#ifdef _WIN32

const struct StayLoaded {
  StayLoaded() {
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       reinterpret_cast<const wchar_t*>(this), &module);
  }
} kStayLoaded;

#elif defined(__APPLE__)

const struct StayLoaded {
  StayLoaded() {
    Dl_info self{};
    if (dladdr(this, &self) != 0) dlopen(self.dli_fname, RTLD_NOLOAD | RTLD_NODELETE | RTLD_LOCAL);
  }
} kStayLoaded;

#endif

}  // namespace
}  // namespace clblast::platform
