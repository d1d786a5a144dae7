shoal_folder(lower USES shoal_plan shoal_abi)
