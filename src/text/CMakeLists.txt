tesela_folder_library(text base)
