shoal_folder(space USES shoal_base shoal_maths)
add_library(shoal::space ALIAS shoal_space)
