embed_runtime(nds ARM gba PRODUCTS arm9.bin arm7.bin ARRAYS nds_arm9_image nds_arm7_image)
