tesela_folder_library(lang text base)
