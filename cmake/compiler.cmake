# What differs between compilers and linkers.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(MSVC)
  add_compile_options(/W3 /utf-8 /bigobj $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor> $<$<BOOL:${CLBLAST_WERROR}>:/WX>)
  # Attributes for other compilers, and 64-bit indices that are known to fit.
  add_compile_options(/wd5030 /wd4244 /wd4267)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  # Microsoft's standard library has no supported mode without exceptions.
  set(no_exceptions "")
  set(library_options "")
  # /Od after /O2 would draw a warning.
  set(unoptimised "")
  # A host such as a JDK may have loaded an older msvcp140.dll than std::mutex needs.
  if(OVERRIDE_MSVC_FLAGS_TO_MT AND NOT DEFINED CMAKE_MSVC_RUNTIME_LIBRARY)
    set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded$<$<CONFIG:Debug>:Debug>)
  endif()
else()
  add_compile_options(-Wall -Wextra $<$<BOOL:${CLBLAST_WERROR}>:-Werror>)
  set(no_exceptions -fno-exceptions)
  set(library_options $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition> $<$<CONFIG:Release>:-O2>)
  # Host code mostly passes small structs along. On x86 GCC clears those with `rep`, which is slow to start, and reads
  # neighbouring fields at once, which stalls if they have just been written.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    include(CheckCXXCompilerFlag)
    check_cxx_compiler_flag(-mstringop-strategy=libcall CLBLAST_HAS_STRINGOP_STRATEGY)
    list(APPEND library_options -fno-tree-slp-vectorize -fno-store-merging
      $<$<BOOL:${CLBLAST_HAS_STRINGOP_STRATEGY}>:-mstringop-strategy=libcall>)
  endif()
  set(unoptimised -O0)
endif()
if(MINGW)
  # It checks formats against Microsoft's old printf, though C++ programs get a standard one.
  add_compile_options(-Wa,-mbig-obj -Wno-format)
endif()

# What a C program must add to link the archive.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+.*|m)$")
list(REMOVE_DUPLICATES cxx_runtime)

# The headers' macros say what is exported. ELF needs these patterns as well, because libstdc++'s templates are
# always visible. The library's calls of its own functions stay inside it, even beside another CLBlast; only the
# error handlers are a program's to replace. The caches are immortal, so it is never unloaded.
function(export_only name)
  if(WIN32 OR CYGWIN OR APPLE)
    return()
  endif()
  list(JOIN ARGN "; " patterns)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${patterns}; local: *; };\n")
  set(replaceable ${CMAKE_CURRENT_BINARY_DIR}/replaceable.list)
  file(CONFIGURE OUTPUT ${replaceable} CONTENT "{ cblas_xerbla; xerbla_; };\n")
  target_link_options(${name} PRIVATE
    LINKER:--version-script=${script} LINKER:--dynamic-list=${replaceable} LINKER:-z,nodelete)
  if(ANDROID)
    # Newer devices have pages of 16 KiB.
    target_link_options(${name} PRIVATE LINKER:-z,max-page-size=16384)
  endif()
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${script})
endfunction()
