# Script: writes STEM.hpp and STEM.cpp, which hold the kernel sources among FILES, all of them under ROOT/kernels.
#
# kernels/cpu/vector/map.cl becomes `text::cpu_map`: a list of strings, ended by a null, that holds the file after
# all that it includes (*.clh and *.h), each once. Every string starts with #line, so that a driver's message names the
# real file.
# Includes are taken whatever #if they stand in, and as if they came first in their file.
cmake_minimum_required(VERSION 3.24)

set(include_pattern "#include \"(kernels/[^\"]+)\"")
# MSVC takes no literal above 16,380 bytes, but joins neighbours up to 65,535.
set(most_bytes 16000)
set(most_joined_bytes 65534)

# Appends to `pieces` what `path` includes, and then `path` itself.
function(collect path)
  file(STRINGS ${ROOT}/${path} lines REGEX "^${include_pattern}")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "${include_pattern}" line "${line}")
    collect(${CMAKE_MATCH_1})
  endforeach()
  string(MAKE_C_IDENTIFIER ${path} piece)
  list(APPEND pieces ${piece})
  list(REMOVE_DUPLICATES pieces)
  set(pieces ${pieces} PARENT_SCOPE)
endfunction()

foreach(file IN LISTS FILES)
  file(RELATIVE_PATH path ${ROOT} ${file})
  file(READ ${file} text)
  string(REGEX REPLACE "\n${include_pattern}" "\n" text "#line 1 \"src/${path}\"\n${text}")
  string(MAKE_C_IDENTIFIER ${path} piece)
  string(APPEND texts "[[maybe_unused]] const char ${piece}[] =")
  string(LENGTH "${text}" length)
  if(length GREATER most_joined_bytes)
    message(FATAL_ERROR "${path} has ${length} bytes, which is too many for MSVC. Split it.")
  endif()
  foreach(start RANGE 0 ${length} ${most_bytes})
    string(SUBSTRING "${text}" ${start} ${most_bytes} part)
    string(APPEND texts " R\"embedded(${part})embedded\"")
  endforeach()
  string(APPEND texts ";\n")

  if(path MATCHES "^kernels/([a-z]+)/(.*/)?([a-z0-9_]+)\\.cl$")
    set(name ${CMAKE_MATCH_1}_${CMAKE_MATCH_3})
    set(pieces "")
    collect(${path})
    list(JOIN pieces ", " pieces)
    string(APPEND declarations "extern const char* const ${name}[];\n")
    string(APPEND lists "extern const char* const ${name}[] = {${pieces}, nullptr};\n")
  endif()
endforeach()

file(WRITE "${STEM}.cpp" "namespace ${NAMESPACE} {\nnamespace {\n${texts}}\n${lists}}\n")
# Rewritten only if it differs, so that editing a kernel recompiles one file.
file(CONFIGURE OUTPUT "${STEM}.hpp" CONTENT "#pragma once\nnamespace ${NAMESPACE} {\n${declarations}}\n")
