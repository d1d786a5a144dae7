shoal_folder(render USES shoal_io PkgConfig::cairo)
