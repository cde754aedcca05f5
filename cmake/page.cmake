# Makes self-contained web pages. In a page's source, @@NAME@@ stands for the build's file NAME.
#
# Run as a script, it does the filling in: cmake -DINPUT=file -DOUTPUT=file -DPARTS=names -P
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} page)
  foreach(name ${PARTS})
    file(READ ${name} part)
    string(REPLACE "@@${name}@@" "${part}" page "${page}")
  endforeach()
  file(WRITE ${OUTPUT} "${page}")
  return()
endif()

find_program(ESBUILD esbuild REQUIRED)

# Makes the part `name` from a script or style sheet in `folder`, and whatever that imports.
function(page_bundle folder name)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/* ${TESELA_ROOT}/platform/web/page/*.js)
  add_custom_command(
    OUTPUT ${name}
    COMMAND ${ESBUILD} ${folder}/${name} --bundle --minify --log-level=warning --outfile=${name}
    DEPENDS ${sources})
endfunction()

# Makes the part `file`.base64, which is the file compressed.
function(page_compress file)
  add_custom_command(
    OUTPUT ${file}.base64
    COMMAND gzip --best --no-name < ${file} | base64 --wrap=0 > ${file}.base64
    DEPENDS ${file})
endfunction()

# Further arguments name the parts.
function(page_assemble input output)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${output} "-DPARTS=${ARGN}" -P
            ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${input} ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  add_custom_target(page ALL DEPENDS ${output})
endfunction()
