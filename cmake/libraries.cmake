# These are linked statically, so that `tesela` needs only the C library and starts at once. The
# folders that use them then find these copies.
set(libraries EXPAT:expat GIF:gif PCRE2:pcre2-8 PNG:png SPEEXDSP:speexdsp YAJL:yajl_s ZLIB:z
              ZSTD:zstd)
foreach(library ${libraries})
  string(REPLACE ":" ";" library ${library})
  list(POP_FRONT library name file)
  find_library(${name}_ARCHIVE lib${file}.a REQUIRED)
  set(${name}_LIBRARY ${${name}_ARCHIVE})
  set(${name}_LIBRARY_RELEASE ${${name}_ARCHIVE})
endforeach()
