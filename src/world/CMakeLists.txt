shoal_folder(world USES shoal_ir shoal_space)
