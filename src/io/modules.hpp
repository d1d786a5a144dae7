// The parts of Shoal that are kept out of the program, because of what they would make it load.
#pragma once

#include <string>

namespace shoal::io {

// From lib/shoal/shoal_MODULE.so, beside the program's own folder. Throws InputError, naming the purpose.
void* load_function(const std::string& module, const char* name, const std::string& purpose);

}  // namespace shoal::io
