tesela_folder_library(walk world_reader tiled base)
