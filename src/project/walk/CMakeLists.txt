tesela_folder_library(walk region tiled base)
