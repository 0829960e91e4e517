install(TARGETS clblast)
install(DIRECTORY include/ TYPE INCLUDE)
