embed_runtime(gba ARM gba PRODUCTS runtime.bin ARRAYS gba_runtime_image)
