foreach(folder base text assets lang pack export solver project cli studio)
  add_subdirectory(${folder})
endforeach()
