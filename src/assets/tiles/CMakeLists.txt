tesela_folder_library(tiles lang base)
