# Script: writes STEM.hpp and STEM.cpp, which hold each of FILES as a string named after it, in NAMESPACE.
set(declarations "")
set(definitions "")
foreach(path IN LISTS FILES)
  get_filename_component(name "${path}" NAME_WE)
  file(READ "${path}" text)
  string(APPEND declarations "extern const char ${name}[];\n")
  string(APPEND definitions "extern const char ${name}[] = R\"embedded(${text})embedded\";\n")
endforeach()

file(WRITE "${STEM}.cpp" "namespace ${NAMESPACE} {\n${definitions}}\n")
# Rewritten only if it differs, so that editing a kernel recompiles one file.
file(CONFIGURE OUTPUT "${STEM}.hpp" CONTENT "#pragma once\nnamespace ${NAMESPACE} {\n${declarations}}\n")
