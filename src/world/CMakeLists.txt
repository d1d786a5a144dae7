shoal_folder(world USES shoal_abi)
