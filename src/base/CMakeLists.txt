shoal_folder(base USES fmt::fmt PkgConfig::uchardet PkgConfig::utf8proc NATIVELY TBB::tbb Threads::Threads)
