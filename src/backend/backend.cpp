#include "backend/backend.hpp"

#include <fmt/format.h>

#include "ir/print.hpp"

namespace shoal::backend {

std::string Backend::intermediate_code() const {
    std::string text = ir::tables_to_text(program());
    for (const ir::Section section : ir::all_sections) {
        const ir::Block& code = program().sections[section];
        if (code.empty()) continue;
        text += fmt::format("; {}\n{}", ir::name_of(section), ir::to_text(program(), program().regs, code));
    }
    return text;
}

}  // namespace shoal::backend
