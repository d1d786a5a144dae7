shoal_folder(space USES shoal_base shoal_maths)
add_library(shoal::space ALIAS shoal_space)

# For the integers of exact_signs.cpp. This folder may be built without the engine, so it finds Boost itself.
find_package(Boost 1.81 REQUIRED CONFIG)
target_link_libraries(shoal_space PRIVATE Boost::headers)
