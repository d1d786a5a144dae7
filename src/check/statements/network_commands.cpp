#include "check/statements/network_commands.hpp"

#include <fmt/format.h>

#include "check/foundations/columns.hpp"

namespace shoal::check {

void NetworkCommands::with_list_of(const Set& members, const std::function<void(ListId)>& use) {
    stages_.serial([&] {
        const ListId list = b_.new_list();
        agent_lists_.fill(list, members);
        use(list);
    });
}

void NetworkCommands::check_ends(const Statement& command, TableId links, const Set& members) const {
    const ir::LinkColumns& columns = program_[links].link;
    const std::string& name = program_[links].name;
    for (const TableId breed : members.tables) {
        if (has(columns.breeds[0], breed) || has(columns.breeds[1], breed)) continue;
        diagnostics_.refuse(command.args[1].where,
                            fmt::format("`{}` cannot join `{}`", name, program_[breed].name),
                            "give a set of the breeds that follow its `between`");
    }
    if (!columns.is_bipartite()) return;
    if (command.name.text == "connect-randomly") {
        if (members.tables.size() > 1) return;
        diagnostics_.refuse(command.args[1].where,
                            fmt::format("`{}` join two different breeds, and this set has only `{}`", name,
                                        program_[members.tables.front()].name),
                            "give a set that has both, such as `pets`");
    }
    diagnostics_.refuse(command.where,
                        fmt::format("`{}` may join any two of its pets, but `{}` join two different breeds",
                                    command.name.text, name),
                        "use `connect-randomly`, or have each pet make its own links");
}

// The runtime adds rows of zeros, and then each new link gets its first values.
void NetworkCommands::connect(const Statement& command, Op op, const std::function<Regs()>& numbers) {
    const TableId links = symbols_.link_breed_named(command.args[0]);
    const Set members = sets_.of_pets(command.args[1], command.name.text);
    check_ends(command, links, members);
    Regs args = numbers();
    args.insert(args.begin(), draws_.key());
    with_list_of(members, [&](ListId list) {
        const auto size = [&] {
            return b_.op(Op::to_integer,
                         {b_.emit_value({.op = Op::table_size, .table = links}, ir::Type::number)});
        };
        const Reg before = size();
        b_.emit({.op = op, .args = args, .table = links, .list = list});
        b_.for_places(b_.subtract(size(), before), [&](Reg place) {
            const Inst member{.op = Op::table_member, .args = {b_.add(before, place)}, .table = links};
            first_values_.store({links, b_.emit_value(member, ir::Type::integer, links)});
        });
    });
}

Reg NetworkCommands::whole_number(const Statement& command, std::size_t argument, std::string_view what) {
    const std::string role = fmt::format("{} of `{}`", what, command.name.text);
    const Reg number = operands_.number(command.args[argument], role);
    const Reg is_whole =
        b_.both(b_.at_most(b_.number(0), number), b_.equal(number, b_.op(Op::floor, {number})));
    faults_.require(is_whole, role + " must be a whole number, 0 or more, but it is {}", number);
    return number;
}

void NetworkCommands::connect_randomly(const Statement& command) {
    connect(command, Op::connect_randomly, [&] {
        const Reg degree = operands_.number(command.args[2], "the degree of `connect-randomly`");
        faults_.require(b_.both(b_.at_most(b_.number(0), degree), b_.is_finite(degree)),
                        "the degree of `connect-randomly` must be 0 or more, and finite, but it is {}",
                        degree);
        return Regs{degree};
    });
}

void NetworkCommands::connect_ring(const Statement& command) {
    connect(command, Op::connect_ring, [&] {
        const Reg reach = whole_number(command, 2, "the reach");
        const Reg chance = operands_.number(command.args[3], "the chance of `connect-ring`");
        faults_.require(b_.both(b_.at_most(b_.number(0), chance), b_.at_most(chance, b_.number(1))),
                        "the chance of `connect-ring` must be from 0 to 1, but it is {}", chance);
        return Regs{reach, chance};
    });
}

void NetworkCommands::connect_preferentially(const Statement& command) {
    connect(command, Op::connect_preferentially,
            [&] { return Regs{whole_number(command, 2, "the number of links")}; });
}

// The number field of that name, in each of the breeds that has one.
NetworkCommands::Fields NetworkCommands::fields_named(const Expr& name,
                                                      const std::vector<TableId>& breeds) const {
    if (name.kind != Expr::Kind::name)
        diagnostics_.refuse(name.where, "this must be the bare name of a pet's field");
    Fields fields;
    for (const TableId breed : breeds) {
        const Member* member = symbols_.find_member(breed, name.text);
        if (member == nullptr) continue;
        if (member->declared == nullptr || member->type.kind != Kind::number)
            diagnostics_.refuse(name.where, "this must be a number field declared under a breed");
        fields[breed] = member->field;
    }
    // This lookup fails, with the usual message for a field that does not exist.
    if (fields.empty()) std::ignore = symbols_.member_of(breeds.front(), name.text, name.where);
    return fields;
}

void NetworkCommands::measure_hops(const Statement& command) {
    // The links come first, since a model that has any also has a breed to look in.
    const TableId links = symbols_.link_breed_named(command.args[1]);
    const Fields fields = fields_named(command.args[0], program_.breeds);
    const Expr& written = command.args[2];
    with_list_of(sets_.of_pets(sets_.of_one_or_more(written), written.where, command.name.text),
                 [&](ListId sources) {
                     for (const auto& [breed, field] : fields) {
                         program_.fields[field].written = true;
                         b_.emit({.op = Op::measure_hops,
                                  .table = breed,
                                  .field = field,
                                  .list = sources,
                                  .links = links,
                                  .adjacencies = links_.adjacencies(links, Way::out)});
                     }
                 });
}

// The body changes only its own pet, and reads nothing that it changes of another.
void NetworkCommands::for_each_pet(const Fields& fields, const Visit& body) {
    std::vector<TableId> breeds;
    for (const auto& [breed, field] : fields) breeds.push_back(breed);
    const auto as_the_pet = [&](const Agent& pet) {
        const auto inside = scope_.act_as(pet);
        body(pet);
    };
    if (b_.at_top_level()) {
        stages_.ask(Timing::together, breeds, as_the_pet);
    } else {
        set_loops_.for_each({.tables = breeds}, as_the_pet);
    }
}

// Each pet first works out what it gives to one neighbour, and then gathers what it is given. If links may
// join any pets, breeds that lack the field take no part.
void NetworkCommands::diffuse(const Statement& command, const syntax::Name& network, Reg rate) {
    const TableId links = symbols_.link_breed_named(network);
    std::vector<TableId> breeds = program_[links].link.breeds[0];
    if (program_[links].link.is_bipartite()) breeds.push_back(program_[links].link.breeds[1].front());
    const Fields fields = fields_named(command.args[0], breeds);
    if (program_[links].link.is_bipartite()) {
        for (const TableId breed : breeds)
            std::ignore = symbols_.member_of(breed, command.args[0].text, command.args[0].where);
    }
    Fields shares;
    for (const auto& [breed, field] : fields)
        shares[breed] = add_scratch_field(program_, breed, "share", ir::Type::number);

    const auto runs_of = [&](const Agent& pet, Way way) {
        std::vector<Links::Run> runs;
        for (const AdjacencyId id : links_.adjacencies(links, pet.table, way)) {
            if (fields.contains(program_[id].other)) runs.push_back(links_.run_of(id, pet.slot));
        }
        return runs;
    };
    for_each_pet(fields, [&](const Agent& pet) {
        Reg degree = b_.number(0);
        for (const Links::Run& run : runs_of(pet, Way::out)) degree = b_.add(degree, b_.to_number(run.count));
        const Reg value = agents_.load(pet, fields.at(pet.table));
        const Reg gives = b_.less(b_.number(0), degree);
        agents_.store(pet, shares.at(pet.table), b_.op(Op::divide, {b_.multiply(value, rate), degree}));
        const Reg kept = b_.multiply(value, b_.subtract(b_.number(1), rate));
        agents_.store(pet, fields.at(pet.table), b_.select(gives, kept, value));
    });
    for_each_pet(fields, [&](const Agent& pet) {
        const Reg received = b_.declare(b_.number(0));
        for (const Links::Run& run : runs_of(pet, Way::in)) {
            b_.for_places(run.count, [&](Reg place) {
                const Agent giver = links_.at(run, place).other;
                b_.accumulate(received, agents_.load(giver, shares.at(giver.table)));
            });
        }
        const FieldId field = fields.at(pet.table);
        agents_.store_checked(pet, field, b_.add(agents_.load(pet, field), b_.read(received)));
    });
}

void NetworkCommands::spring_layout(const Statement& command) {
    const TableId links = symbols_.link_breed_named(command.args[0]);
    Set members = sets_.of_pets(command.args[1], command.name.text);
    if (members.may_repeat) members = agent_lists_.without_repeats(members);
    with_list_of(members, [&](ListId list) {
        b_.emit({.op = Op::lay_out,
                 .list = list,
                 .links = links,
                 .adjacencies = links_.adjacencies(links, Way::both),
                 .tables = members.tables});
        const Reg next = b_.declare(b_.integer(0));
        set_loops_.for_each_entry(list, members.tables, [&](const Agent& pet) {
            Inst place{.op = Op::laid_out, .args = {b_.read(next)}, .list = list};
            for (int a = 0; a < program_.dimensions(); ++a)
                place.results.push_back(b_.fresh(ir::Type::number));
            b_.emit(place);
            b_.assign(next, b_.add(place.args[0], b_.integer(1)));
            movement_.set_position(pet, place.results);
        });
    });
}

}  // namespace shoal::check
