shoal_folder(plan USES shoal_ir shoal_space)
