tesela_folder_library(world_reader tiled assets base)
