find_package(PNG REQUIRED)
tesela_folder_library(export PNG::PNG pack runtime)
