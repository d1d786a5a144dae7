shoal_folder(interpret USES shoal_world PkgConfig::sleef)
