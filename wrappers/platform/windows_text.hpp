// Windows' own header, and conversions between its UTF-16 and our UTF-8. For this folder alone.
#pragma once

#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <string>

namespace clblast::platform {

// These return the size needed, terminator included, and write only if `size` is not 0. 0 means failure.
inline int ToUtf16(const char* text, wchar_t* target, int size) {
  return MultiByteToWideChar(CP_UTF8, 0, text, -1, target, size);
}
inline int ToUtf8(const wchar_t* text, char* target, int size) {
  return WideCharToMultiByte(CP_UTF8, 0, text, -1, target, size, nullptr, nullptr);
}

inline std::wstring ToUtf16(const std::string& text) {
  std::wstring wide(ToUtf16(text.c_str(), nullptr, 0), L'\0');
  ToUtf16(text.c_str(), wide.data(), static_cast<int>(wide.size()));
  return wide.c_str();
}

inline std::string ToUtf8(const std::wstring& wide) {
  std::string text(ToUtf8(wide.c_str(), nullptr, 0), '\0');
  ToUtf8(wide.c_str(), text.data(), static_cast<int>(text.size()));
  return text.c_str();
}

}  // namespace clblast::platform

#endif
