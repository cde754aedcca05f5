tesela_folder_library(sound assets base runtime)
# Fused multiplication and addition would give seeds other bytes on other processors.
target_compile_options(sound PRIVATE -ffp-contract=off)
add_subdirectory(decoders)
