#include "check/foundations/columns.hpp"

#include <fmt/format.h>

namespace shoal::check {
namespace {

ir::Type stored_type(Kind kind) {
    if (kind == Kind::boolean) return ir::Type::boolean;
    if (kind == Kind::enumeration) return ir::Type::byte;
    return kind == Kind::reference ? ir::Type::integer : ir::Type::number;
}

void add_list(ir::Program& program, ir::Field first, const Type& type) {
    first.type = ir::Type::integer;
    first.written = true;
    ir::Field count = first;
    count.scratch = count.is_count = true;
    first.choices = type.item->values;
    first.items = items_of(type, program);
    program.add_field(first);
    for (const char* part : {"size", "room", "capacity"}) {
        count.name = fmt::format("({} of {})", part, first.name);
        program.add_field(count);
    }
}

}  // namespace

ir::Items items_of(const Type& type, const ir::Program& program) {
    const Type& item = *type.item;
    return {.width = item.kind == Kind::vector ? program.dimensions() : 1,
            .type = stored_type(item.kind),
            .target = item.tables.empty() ? TableId() : item.tables.front(),
            .sizes = type.sizes};
}

FieldId add_columns(ir::Program& program, TableId table, const std::string& name, const Type& type) {
    const FieldId first(static_cast<int>(program.fields.size()));
    ir::Field column{.name = name, .table = table, .type = stored_type(type.kind), .choices = type.values};
    if (type.kind == Kind::list) {
        add_list(program, column, type);
    } else if (type.kind == Kind::vector) {
        for (int a = 0; a < program.dimensions(); ++a) {
            column.name = name + '.' + "xyz"[a];
            program.add_field(column);
        }
    } else if (type.kind == Kind::reference) {
        for (const TableId target : type.tables) {
            column.target = target;
            program.add_field(column);
        }
    } else {
        program.add_field(column);
    }
    return first;
}

Member add_variable(ir::Program& program, const std::string& name, const Type& type) {
    const FieldId first = add_columns(program, ir::memory_table, name, type);
    for (FieldId field = first; program.fields.contains(field); field = field.plus(1))
        program.fields[field].scratch = program.fields[field].is_variable = true;
    return {.name = name, .type = type, .field = first};
}

FieldId add_scratch_field(ir::Program& program, TableId table, const std::string& name, ir::Type type) {
    return program.add_field({.name = "(" + name + ")", .table = table, .type = type, .scratch = true});
}

}  // namespace shoal::check
