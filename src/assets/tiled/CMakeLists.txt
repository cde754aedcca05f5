find_package(ZLIB REQUIRED)
tesela_folder_library(tiled png_decoder assets ${EXPAT_LIBRARY} ${PCRE2_LIBRARY} ${YAJL_LIBRARY}
                      ${ZSTD_LIBRARY} ZLIB::ZLIB m)
