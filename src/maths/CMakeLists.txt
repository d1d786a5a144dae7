shoal_folder(maths)
