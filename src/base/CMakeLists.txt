tesela_folder_library(base)
