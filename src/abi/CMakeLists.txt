shoal_folder(abi USES shoal_ir shoal_space)
