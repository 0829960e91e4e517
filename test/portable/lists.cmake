# Writes the lists of stock's C functions that replay.cpp and stand_in.c include.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../../wrappers/stock/symbols.txt c_functions REGEX ^CLBlast)

function(write_list file macro left_out)
  list(FILTER c_functions EXCLUDE REGEX ${left_out})
  list(TRANSFORM c_functions REPLACE "(.+)" "${macro}(\\1)\n")
  string(JOIN "" text ${c_functions})
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${file} CONTENT "${text}")
endfunction()
write_list(routines.inc ROUTINE "Cache|Override|TempBuffer")
write_list(named.inc NAMED "[CZ]scal|Override")
