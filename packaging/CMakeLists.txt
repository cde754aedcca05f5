# What `cmake --install` lays out, and CPack's two packages of it. No path is compiled in and every
# link is relative, so the tree works wherever it is moved.
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
                                                GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
add_subdirectory(references)

function(install_link folder name target)
  file(CREATE_LINK ${target} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${folder})
endfunction()

# `tesela` looks for its window's module beside itself, and that does not belong in bin/.
install(TARGETS tesela DESTINATION lib/tesela)
install_link(bin tesela ../lib/tesela/tesela)
if(TARGET tesela-window)
  install(TARGETS tesela-window DESTINATION lib/tesela)
endif()
if(TARGET arduino-bench)
  install(TARGETS arduino-bench DESTINATION bin)
endif()
if(TARGET maker)
  install(FILES ${PROJECT_BINARY_DIR}/maker.html DESTINATION share/tesela)
endif()

# As in the source tree, so that the manual's links hold and the example builds.
foreach(folder docs examples games kit)
  install(DIRECTORY ${TESELA_ROOT}/${folder} DESTINATION share/tesela
          REGEX "/examples/CMakeLists.txt$|/build$|\\.(gba|nds|sav)$" EXCLUDE)
endforeach()
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/tesela)
install(FILES ../cmake/gba-toolchain.cmake ../cmake/strict.cmake DESTINATION share/tesela/cmake)
install_link(share/doc/tesela manual ../../tesela/docs)

# The notices of what is compiled in are Debian's, so those of the very versions that were used.
set(notices share/doc/tesela/notices)
install(FILES copyright DESTINATION share/doc/tesela)
install(FILES OFL-1.1 DESTINATION ${notices})
foreach(package avr-libc fonts-unifont libexpat1-dev libgif-dev libpcre2-dev libpng-dev
                libsimavr-dev libspeexdsp-dev libyajl-dev libzstd-dev wasi-libc xfonts-base zlib1g-dev)
  get_filename_component(notice /usr/share/doc/${package}/copyright REALPATH)
  install(FILES ${notice} DESTINATION ${notices} RENAME ${package} OPTIONAL)
endforeach()
foreach(licence Apache-2.0 GPL-3)
  install(FILES /usr/share/common-licenses/${licence} DESTINATION ${notices} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME tesela)
set(CPACK_PACKAGE_FILE_NAME tesela-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Tesela project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "make tile games for consoles, the web and the desktop")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Tesela turns a PuzzleScript game into a Game Boy Advance ROM, a Nintendo DS
ROM, Arduino firmware or a web page, or plays it in a window. It needs no
toolchain. A solver proves that levels can be won.")
# SDL2 is found from the module that links it. Nothing links libopenmpt, which is opened by name.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libopenmpt0)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "avrdude, desmume, mgba-qt, tiled")
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
