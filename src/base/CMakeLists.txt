add_library(base STATIC arena.c buffer.c list.c table.c os_text_posix.c)

# The rest of os.h is a library of its own, so that the ROM maker can do without it.
find_package(Threads REQUIRED)
add_library(os STATIC os_posix.c)
target_compile_definitions(os PRIVATE _GNU_SOURCE)
target_link_libraries(os PUBLIC base Threads::Threads ${CMAKE_DL_LIBS})
