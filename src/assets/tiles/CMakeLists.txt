tesela_folder_library(tiles text base)
