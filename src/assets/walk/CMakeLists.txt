tesela_folder_library(walk tiled base)
