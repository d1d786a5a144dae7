# The measures that Python gives, of tracks and of plain arrays.
shoal_folder(measures USES shoal_space)
target_link_libraries(shoal_measures PRIVATE Boost::headers)
