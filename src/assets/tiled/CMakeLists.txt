# Linked statically, so that they add nothing to the time that a command takes to start.
find_library(EXPAT_LIBRARY libexpat.a REQUIRED)
find_library(YAJL_LIBRARY libyajl_s.a REQUIRED)
find_library(ZSTD_LIBRARY libzstd.a REQUIRED)
find_package(ZLIB REQUIRED)
tesela_folder_library(tiled png_decoder lang base ${EXPAT_LIBRARY} ${YAJL_LIBRARY} ${ZSTD_LIBRARY}
                      ZLIB::ZLIB m)
