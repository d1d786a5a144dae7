#include "check/intrinsics.hpp"

#include <numbers>

#include "check/checker.hpp"

namespace shoal::check {
namespace {

std::string role(const Expr& call) {
    return call.text.empty() ? "a coordinate" : fmt::format("an argument of `{}`", call.text);
}

}  // namespace

const Intrinsics::Table& Intrinsics::all() {
    static const Table table = [] {
        Table made;
        add_maths(made);
        add_vectors(made);
        add_world(made);
        add_patches(made);
        add_core(made);
        return made;
    }();
    return table;
}

Regs Intrinsics::point(Checker& c, const Expr& call, std::size_t first) {
    Regs parts;
    for (std::size_t n = first; n < call.args.size(); ++n)
        parts.push_back(c.number(call.args[n], role(call)));
    if (std::ssize(parts) > c.program_.dimensions()) {
        c.refuse(call.args.back().where, "this world has only two dimensions",
                 "for three, write `size: w, h, d` under `world:`");
    }
    parts.resize(c.program_.dimensions(), c.b_.number(0));
    return parts;
}

void Intrinsics::add_maths(Table& table) {
    const auto add = [&](const std::string& name, Op op, std::size_t least, std::size_t most) {
        table[name] = {least, most, [op](Checker& c, const Expr& call) {
                           Reg result = c.number(call.args[0], role(call));
                           if (call.args.size() == 1) result = c.b_.op(op, {result});
                           for (std::size_t n = 1; n < call.args.size(); ++n) {
                               result = c.b_.op(op, {result, c.number(call.args[n], role(call))});
                           }
                           return number_value(result);
                       }};
    };
    for (const Op op : {Op::floor, Op::abs, Op::sqrt, Op::exp, Op::log, Op::sin, Op::cos, Op::tan}) {
        add(std::string(ir::name_of(op)), op, 1, 1);
    }
    add("pow", Op::pow, 2, 2);
    add("atan2", Op::atan2, 2, 2);
    add("min", Op::min, 2, SIZE_MAX);
    add("max", Op::max, 2, SIZE_MAX);
    add("core-sin", Op::sin_near_zero, 1, 1);
    add("core-cos", Op::cos_near_zero, 1, 1);
    table["round"] = {1, 1, [](Checker& c, const Expr& call) {
                          return number_value(c.b_.round(c.number(call.args[0], role(call))));
                      }};
    table["pi"] = {0, 0, [](Checker& c, const Expr&) { return number_value(c.b_.number(std::numbers::pi)); }};
    table["core-draw"] = {0, 0, [](Checker& c, const Expr&) { return number_value(c.draw()); }};
}

void Intrinsics::add_vectors(Table& table) {
    table["vec"] = {2, 3, [](Checker& c, const Expr& call) { return vector_value(point(c, call, 0)); }};
    table["scale"] = {4, 4, [](Checker& c, const Expr& call) { return c.scale(call); }};
    table["cluster-count"] = {2, 2, [](Checker& c, const Expr& call) {
                                  const Set members = c.set(call.args[0]);
                                  const Reg radius = c.number(call.args[1], "a radius");
                                  c.check_radius(radius);
                                  const ListId list = c.b_.new_list();
                                  c.in_region([&] {
                                      c.b_.add({.op = Op::clear, .list = list});
                                      c.visit(members, [&](const Agent& member) { c.push(list, member); });
                                  });
                                  const Inst clusters{.op = Op::clusters,
                                                      .args = {radius},
                                                      .list = list,
                                                      .tables = members.tables,
                                                      .snapshot = c.context_.is_simultaneous()};
                                  return number_value(c.b_.add_with_result(clusters, ir::Type::number));
                              }};
}

void Intrinsics::add_world(Table& table) {
    const auto input = [](ir::InputId first, int axis) {
        return [=](Checker& c, const Expr& call) {
            if (c.section_ == ir::Section::world)
                c.refuse(call.where,
                         fmt::format("only params can be used here, and `{}` is not one", call.text));
            if (axis >= c.program_.dimensions()) c.refuse(call.where, "this world has only two dimensions");
            return number_value(c.b_.input(first.plus(axis)));
        };
    };
    for (int axis = 0; axis < 3; ++axis) {
        table[fmt::format("min-{}", "xyz"[axis])] = {0, 0, input(ir::Input::min, axis)};
        table[fmt::format("max-{}", "xyz"[axis])] = {0, 0, input(ir::Input::max, axis)};
    }
    table["tick"] = {0, 0, input(ir::Input::tick, 0)};
    table["pointer"] = {0, 0, [](Checker& c, const Expr& call) {
                            if (c.section_ != ir::Section::brush)
                                c.refuse(call.where, "`pointer` is known only in `brush:`");
                            return vector_value(c.pointer());
                        }};
}

void Intrinsics::add_patches(Table& table) {
    const auto patch = [](Reg slot) { return Value{{Kind::reference, {ir::patch_table}}, {slot}}; };
    table["patch-at"] = {2, 2, [=](Checker& c, const Expr& call) {
                             c.need_patches(call.where, "`patch-at`");
                             return patch(c.patch_at(point(c, call, 0)));
                         }};
    table["neighbor-at"] = {1, 1, [=](Checker& c, const Expr& call) {
                                const Set ways =
                                    c.ways_from_here(c.ways_named(call.args), call.where, "`neighbor-at`");
                                return patch(c.member_at(ways, ir::patch_table, c.b_.integer(0)));
                            }};
    table["pet-at"] = {
        3, 3, [](Checker& c, const Expr& call) {
            c.need_patches(call.where, "`pet-at`");
            Set members = c.set(call.args[0]);
            c.add_here(members, c.patch_at(point(c, call, 1)));
            return c.best(members, [&](const Agent& pet) { return std::pair(c.b_.number(0), c.id_of(pet)); });
        }};
    // The value of a field on a patch; where there is no patch, less than any.
    table["core-sample"] = {2, 2, [](Checker& c, const Expr& call) {
                                const FieldId field = c.expression(call.args[0]).type.field;
                                const Reg slot = c.expression(call.args[1]).reg();
                                const Reg weakest = c.b_.number(-std::numeric_limits<double>::infinity());
                                return number_value(c.b_.select(
                                    c.b_.is_someone(slot), c.load({ir::patch_table, slot}, field), weakest));
                            }};
}

void Intrinsics::add_core(Table& table) {
    const auto fact = [&](const std::string& name, auto holds) {
        table[name] = {0, 0, [=](Checker& c, const Expr&) {
                           return boolean_value(c.b_.boolean(holds(c.program_.world)));
                       }};
    };
    fact("core-compass", [](const ir::World& world) { return world.compass; });
    fact("core-3d", [](const ir::World& world) { return world.topology.dimensions == 3; });
    fact("core-has-patches", [](const ir::World& world) { return world.has_patches; });
    for (int a = 0; a < 3; ++a) {
        fact(fmt::format("core-wraps-{}", "xyz"[a]),
             [a](const ir::World& world) { return world.topology.axes[a].edge == Edge::wrap; });
    }
    const auto of_vector = [&](const std::string& name, auto lower) {
        table[name] = {
            1, 1, [=](Checker& c, const Expr& call) { return lower(c, c.expression(call.args[0]).parts); }};
    };
    of_vector("core-length", [](Checker& c, const Regs& way) { return number_value(c.length_of(way)); });
    of_vector("core-fold", [](Checker& c, const Regs& point) { return vector_value(c.fold(point)); });
    of_vector("core-stays-inside",
              [](Checker& c, const Regs& point) { return boolean_value(c.is_inside(point, false)); });
    of_vector("core-heading",
              [](Checker& c, const Regs& angle) { return number_value(c.within_a_turn(angle[0])); });
    table["core-way"] = {2, 2, [](Checker& c, const Expr& call) {
                             const Regs from = c.expression(call.args[0]).parts;
                             return vector_value(c.offset(from, c.expression(call.args[1]).parts));
                         }};
    table["core-motion"] = {
        0, 0, [](Checker& c, const Expr& call) { return c.motion_of(c.current_pet(call.where, "")); }};
    table["core-own-heading"] = {0, 0, [](Checker& c, const Expr&) {
                                     const std::optional<Agent>& self = c.context_.self;
                                     if (self && self->is_pet())
                                         return number_value(c.load(*self, c.program_[self->table].heading));
                                     return number_value(c.missing());
                                 }};
}

}  // namespace shoal::check
