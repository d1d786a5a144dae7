shoal_folder(backend USES shoal_world)
