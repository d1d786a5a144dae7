shoal_folder(interpret USES shoal_backend)
