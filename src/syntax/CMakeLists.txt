shoal_folder(syntax USES shoal_base)
