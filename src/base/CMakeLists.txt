shoal_folder(base USES TBB::tbb Threads::Threads fmt::fmt PkgConfig::uchardet PkgConfig::utf8proc)
