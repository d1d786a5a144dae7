shoal_folder(fallback USES shoal_interpret)
