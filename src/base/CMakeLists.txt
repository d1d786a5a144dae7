shoal_folder(base USES TBB::tbb Threads::Threads fmt::fmt PkgConfig::utf8proc)
