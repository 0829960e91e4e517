# Kernel sources and stock's symbol list become strings in the library.
add_library(clblast_text OBJECT)
set_target_properties(clblast_text PROPERTIES POSITION_INDEPENDENT_CODE ON)
function(embed name script)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/text/${name})
  add_custom_command(
    OUTPUT ${stem}.cpp
    BYPRODUCTS ${stem}.hpp
    COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DSTEM=${stem} -DNAMESPACE=clblast::${name}::text
            -DROOT=${CMAKE_CURRENT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/${script}
    DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/${script}
    VERBATIM)
  target_sources(clblast_text PRIVATE ${stem}.cpp)
endfunction()
file(GLOB_RECURSE kernel_texts CONFIGURE_DEPENDS kernels/*.cl kernels/*.h)
embed(kernels embed_kernels.cmake ${kernel_texts})
embed(stock embed_text.cmake ${stock_symbols})
