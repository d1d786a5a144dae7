# Writes OUTPUT, a C++ file in which FUNCTION returns the names and contents of FILES.
set(entries "")
foreach(path IN LISTS FILES)
  get_filename_component(name ${path} NAME)
  file(READ ${path} bytes HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${bytes}")
  string(APPEND entries "        {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"base/embedded.hpp\"

namespace shoal {
std::span<const EmbeddedFile> ${FUNCTION}() {
    static constexpr EmbeddedFile files[] = {
${entries}    };
    return files;
}
}
")
