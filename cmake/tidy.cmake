# The `tidy` target: clang-tidy on every source file, each once, and again only when something has changed.
file(GLOB_RECURSE linted CONFIGURE_DEPENDS src/*.cpp wrappers/*.cpp test/*.cpp test/*.c bench/*.cpp examples/*.c examples/*.cpp)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.h src/*.h src/*.hpp wrappers/*.hpp test/*.hpp bench/*.hpp)

# One set of flags serves all files. The compilation database has each library file once for every control.
set(flags -Wall -Wextra -DCLBLAST_HAS_JSON -DCL_TARGET_OPENCL_VERSION=120 -I${PROJECT_BINARY_DIR}/src
  -I${PROJECT_BINARY_DIR}/test)
foreach(folder include src wrappers test bench)
  list(APPEND flags -I${PROJECT_SOURCE_DIR}/${folder})
endforeach()
foreach(path CLBLAST_DEFAULT_STOCK_LEVELS CLBLAST_DEFAULT_STOCK_LIBRARY PUBLIC_SYMBOLS_FILE REFERENCE_BLAS_FILE
    STOCK_CLBLAST_FILE OURS_FILE OUR_CBLAS_FILE THROWING_FILE LTO_FILE INLINED_FILE OPENBLAS_FILE TEST_FOLDER RESULTS_FOLDER
    BENCH_FOLDER CLBLAST_DEVICE_MODULE)
  list(APPEND flags -D${path}="${path}")
endforeach()

set(stamps "")
foreach(source IN LISTS linted)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
  string(MAKE_C_IDENTIFIER ${name} stamp)
  set(stamp ${PROJECT_BINARY_DIR}/tidied_${stamp})
  set(standard -std=c++20)
  if(source MATCHES "\\.c$")
    set(standard -std=gnu99)
  endif()
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND clang-tidy --quiet ${source} -- ${standard} -fno-caret-diagnostics ${flags}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${source} ${headers} ${PROJECT_SOURCE_DIR}/.clang-tidy
    COMMENT "clang-tidy ${name}"
    VERBATIM)
  list(APPEND stamps ${stamp})
endforeach()

# This check needs a later clang-tidy, and sees only the file that it is given.
file(GLOB_RECURSE portable CONFIGURE_DEPENDS src/*.[ch]pp wrappers/*.[ch]pp)
set(rules ${PROJECT_SOURCE_DIR}/cmake/includes.clang-tidy)
foreach(source IN LISTS portable)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
  string(MAKE_C_IDENTIFIER ${name} stamp)
  set(stamp ${PROJECT_BINARY_DIR}/includes_${stamp})
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND clang-tidy-19 --quiet --config-file=${rules} ${source} -- -xc++ -std=c++20 ${flags} -w
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${source} ${rules}
    COMMENT "includes of ${name}"
    VERBATIM)
  list(APPEND stamps ${stamp})
endforeach()
add_custom_target(tidy DEPENDS ${stamps})
add_dependencies(tidy clblast_text)
