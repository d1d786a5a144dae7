shoal_folder(space USES shoal_base)
add_library(shoal::space ALIAS shoal_space)
