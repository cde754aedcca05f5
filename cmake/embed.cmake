# Turns a file into a C array: cmake -DINPUT=file -DOUTPUT=file.c -DNAME=name -P embed.cmake
# It defines NAME and NAME_size.
file(READ ${INPUT} digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE ${OUTPUT} "#include <stddef.h>
#include <stdint.h>
const uint8_t ${NAME}[] = {${bytes}};
const size_t ${NAME}_size = sizeof ${NAME};
")
