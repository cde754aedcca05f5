tesela_folder_library(lang base)
