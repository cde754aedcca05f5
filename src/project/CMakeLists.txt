add_subdirectory(walk)

# The ROM maker builds this library again as WebAssembly, so it and all that it links may use
# nothing but libc.
add_library(project STATIC project.c session.c targets.c)
target_link_libraries(project PUBLIC exporters pack lang runtime)

# What a front end on a computer passes to it: files from the disk, and the codecs.
find_package(ZLIB REQUIRED)
add_library(project_native STATIC codecs.c decoded_clips.c disk.c)
target_link_libraries(project_native PUBLIC project decoders png_decoder walk tiled os ZLIB::ZLIB)
