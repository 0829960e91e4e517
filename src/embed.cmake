# Kernel sources and stock's symbol list become strings in the library.
add_library(clblast_text OBJECT)
set_target_properties(clblast_text PROPERTIES POSITION_INDEPENDENT_CODE ON)
function(embed name)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/text/${name})
  add_custom_command(
    OUTPUT ${stem}.cpp
    BYPRODUCTS ${stem}.hpp
    COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DSTEM=${stem} -DNAMESPACE=clblast::${name}::text
            -P ${PROJECT_SOURCE_DIR}/cmake/embed_text.cmake
    DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/embed_text.cmake
    VERBATIM)
  target_sources(clblast_text PRIVATE ${stem}.cpp)
endfunction()
file(GLOB_RECURSE kernel_texts CONFIGURE_DEPENDS kernels/*.cl kernels/*.h)
embed(kernels ${kernel_texts})
embed(stock ${stock_symbols})
