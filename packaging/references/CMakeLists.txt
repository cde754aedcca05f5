# The man page and the completions.
add_executable(make_references main.c)
set_target_properties(make_references PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(make_references PRIVATE cli)
target_compile_definitions(make_references PRIVATE TESELA_VERSION="${PROJECT_VERSION}")

set(made tesela.1.gz tesela.bash tesela.fish _tesela)
add_custom_command(OUTPUT ${made} COMMAND make_references
                   COMMAND gzip --force --best --no-name tesela.1 DEPENDS make_references)
add_custom_target(references ALL DEPENDS ${made})

set(here ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${here}/tesela.1.gz DESTINATION share/man/man1)
install(FILES ${here}/tesela.bash DESTINATION share/bash-completion/completions RENAME tesela)
install(FILES ${here}/tesela.fish DESTINATION share/fish/vendor_completions.d)
# Debian's zsh looks in the first under /usr/local, but only in the second under /usr.
install(FILES ${here}/_tesela DESTINATION share/zsh/site-functions)
install(FILES ${here}/_tesela DESTINATION share/zsh/vendor-completions)
