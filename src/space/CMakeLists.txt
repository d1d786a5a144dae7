shoal_folder(space USES shoal_base shoal_maths)
add_library(shoal::space ALIAS shoal_space)

# For the integers of exact_signs.cpp.
target_link_libraries(shoal_space PRIVATE Boost::headers)
