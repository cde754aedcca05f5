find_package(PNG REQUIRED)
tesela_folder_library(png_decoder PNG::PNG base)
