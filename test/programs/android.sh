#!/bin/bash
# An Android app always has AT_SECURE, and must read its settings all the same. A set-user-ID program must not.
source "$(dirname "$0")/common.sh"
cd "$work"

cat > app.cpp << 'END'
#include <unistd.h>
#include "platform/environment.hpp"
extern "C" unsigned long getauxval(unsigned long) { return 1; }
extern "C" uid_t geteuid() noexcept { return getuid() + OTHER_USER; }
int main() { return clblast::platform::RawEnvironmentVariable("CLBLAST_CACHE_DIR") == nullptr; }
END
reads_settings() {
  c++ -std=c++20 -I "$SOURCE/wrappers" "$@" app.cpp "$SOURCE/wrappers/platform/environment.cpp" -o app || fail "it does not build"
  CLBLAST_CACHE_DIR=folder ./app
}
reads_settings -D__ANDROID__ -DOTHER_USER=0 || fail "an app ignores its settings"
if reads_settings -D__ANDROID__ -DOTHER_USER=1; then fail "Android: a set-user-ID program reads its environment"; fi
if reads_settings -DOTHER_USER=0; then fail "Linux: AT_SECURE is ignored"; fi
