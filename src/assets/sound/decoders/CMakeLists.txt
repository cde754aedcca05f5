# Neither library adds to the time that a command takes to start: one is linked statically, and
# the other is loaded only for a module.
pkg_check_modules(OPENMPT REQUIRED libopenmpt)
tesela_folder_library(decoders sound ${SPEEXDSP_LIBRARY} os m)
target_include_directories(decoders PRIVATE ${OPENMPT_INCLUDE_DIRS})
