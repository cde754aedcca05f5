add_subdirectory(walk)
