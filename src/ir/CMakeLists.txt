shoal_folder(ir USES shoal_base)
