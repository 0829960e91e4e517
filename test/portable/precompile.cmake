# Included in the library's project by CI's builds, where reading the standard headers would be half of the time.
# The full tests build without it, and so see a missing #include.
function(precompile_standard_headers)
  get_directory_property(targets DIRECTORY src BUILDSYSTEM_TARGETS)
  list(FILTER targets INCLUDE REGEX "^clblast_(api_|cblas_|staging_)?(dll_)?objects$")
  foreach(target IN LISTS targets)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <atomic> <complex> <memory> <mutex> <span> <string> <unordered_map> <vector> <tl/expected.hpp>)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
      get_source_file_property(own_options ${source} DIRECTORY src COMPILE_OPTIONS)
      if(own_options)
        set_source_files_properties(${source} DIRECTORY src PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
      endif()
    endforeach()
  endforeach()
endfunction()
cmake_language(DEFER CALL precompile_standard_headers)
