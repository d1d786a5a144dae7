shoal_folder(tracks USES shoal_io)
target_link_libraries(shoal_tracks PRIVATE Boost::headers)
