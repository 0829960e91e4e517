# What is built, exported and installed, here and for other platforms.
script_suite(disk_cache disk_cache)
if(BUILD_SHARED_LIBS AND NOT NETLIB)
  script_suite(symbols symbols)
  script_suite(installed installed)
endif()
script_suite(options options)
script_suite(android android)
script_suite(full.consumers consumers)

# CI's builds are made to be quick; the value tests run on what users would build.
script_suite(windows platforms/windows)
script_suite(libcxx platforms/libcxx)
script_suite(full.windows platforms/windows values ENVIRONMENT BUILD_TYPE=Release)
set_tests_properties(windows full.windows PROPERTIES RESOURCE_LOCK wine)
foreach(architecture i386 arm64)
  script_suite(full.${architecture} platforms/linux ${architecture} ENVIRONMENT BUILD_TYPE=Release)
endforeach()
script_suite(full.macos platforms/macos ENVIRONMENT BUILD_TYPE=None)
