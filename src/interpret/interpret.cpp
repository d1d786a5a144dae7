#include "interpret/interpret.hpp"

#include "world/tally.hpp"

namespace shoal::interpret {
namespace {

using ir::Inst;
using ir::Op;
using ir::Over;
using ir::Word;

// How an instruction ended: normally, by `enough`, or by leaving the scope with that index.
using Flow = int;
constexpr Flow onward = -1;
constexpr Flow enough = -2;

class Interpreter {
public:
    explicit Interpreter(world::World& world)
        : world_(world), program_(world.program), store_(world.store), worker_(world.main_worker) {}

    Flow run(const ir::Block& block) {
        for (const Inst& inst : block) {
            if (const Flow flow = run(inst); flow != onward) return flow;
        }
        return onward;
    }

private:
    Word value(ir::Reg reg) { return program_.info(reg).constant.value_or(world_.reg(reg)); }
    Word arg(const Inst& inst, int n) { return value(inst.args[n]); }
    double number(const Inst& inst, int n) { return ir::number_of(arg(inst, n)); }
    std::int64_t slot(const Inst& inst, int n) { return static_cast<std::int64_t>(arg(inst, n)); }
    void give(const Inst& inst, Word result) { world_.reg(inst.result()) = result; }

    Flow run(const Inst& inst) {
        switch (inst.op) {
            case Op::branch: return run(arg(inst, 0) != 0 ? inst.body : inst.otherwise);
            case Op::enough: return enough;
            case Op::leave: return inst.index;
            case Op::scope: {
                const Flow flow = run(inst.body);
                return flow == inst.index ? onward : flow;
            }
            case Op::each: {
                const Flow flow = each(inst);
                return flow == enough ? onward : flow;
            }
            case Op::region: region(inst); break;
            case Op::ask: ask(inst); break;
            default: act(inst);
        }
        return onward;
    }

    void act(const Inst& inst) {
        switch (inst.op) {
            case Op::input: return give(inst, world_.input(inst.index));
            case Op::centre: {
                const Vec centre = world_.lattice.centre(std::max<std::int64_t>(slot(inst, 0), 0));
                for (int a = 0; a < 2; ++a) world_.reg(inst.results[a]) = ir::word_of(centre[a]);
                return;
            }
            case Op::patch_under:
                return give(inst, world_.lattice.patch_under({number(inst, 0), number(inst, 1), 0}));
            case Op::in_square: {
                const auto is_within = [&](ir::Reg part) {
                    return std::abs(ir::number_of(value(part))) <= number(inst, 0);
                };
                return give(inst, std::all_of(inst.args.begin() + 1, inst.args.end(), is_within) ? 1 : 0);
            }
            case Op::declare:
            case Op::read: return give(inst, arg(inst, 0));
            case Op::assign: world_.reg(inst.args[0]) = arg(inst, 1); return;
            case Op::accumulate:
                world_.reg(inst.args[0]) = ir::word_of(number(inst, 0) + number(inst, 1));
                return;
            case Op::load: return give(inst, load(inst));
            case Op::store:
                if (together_) return store_.store_spare(inst.field, slot(inst, 0), arg(inst, 1));
                return store_.store(inst.field, slot(inst, 0), arg(inst, 1));
            case Op::living: return give(inst, living(inst.table, slot(inst, 0)));
            case Op::population: return give_count(inst, store_.size(inst.table) - store_.deaths(inst.table));
            case Op::size: return give_count(inst, size(inst));
            case Op::member: return give(inst, member(inst, slot(inst, 0), inst.table));
            case Op::output: store_.board()[store_.layout().outputs + inst.index] = arg(inst, 0); return;
            case Op::tally: {
                const double given = number(inst, 0);
                return totals_[inst.index].add({&given, 1});
            }
            case Op::die:
                if (!together_) break;
                dying_.emplace_back(inst.table, slot(inst, 0));
                return;
            case Op::moved:
                if (together_) return;
                break;
            default: break;
        }
        compute(inst);
    }

    void compute(const Inst& inst) {
        args_.resize(std::max<std::size_t>(inst.args.size(), 3));
        std::ranges::transform(inst.args, args_.begin(), [&](ir::Reg reg) { return value(reg); });
        const world::Service service = world::service_for(inst.op);
        if (service == nullptr)
            return give(inst, calculate(inst.op, program_.info(inst.args[0]).type, args_.data()));
        std::array<Word, 6> results{};
        service(worker_, inst, args_.data(), results.data());
        for (std::size_t i = 0; i < inst.results.size(); ++i) world_.reg(inst.results[i]) = results[i];
    }

    void give_count(const Inst& inst, std::size_t count) {
        give(inst, ir::word_of(static_cast<double>(count)));
    }

    Word load(const Inst& inst) {
        const bool sees_own_stores = together_ && !inst.frozen && is_stored_[inst.field];
        return sees_own_stores ? store_.load_spare(inst.field, slot(inst, 0))
                               : store_.load(inst.field, slot(inst, 0));
    }

    [[nodiscard]] std::int64_t living(int table, std::int64_t agent) const {
        return agent == ir::nobody || store_.is_dead(table, agent) ? ir::nobody : agent;
    }

    std::size_t size(const Inst& inst) {
        if (inst.source == Over::list) return worker_.list(inst.index).size;
        return inst.source == Over::ways ? world_.lattice.way_sets()[inst.index].count
                                         : store_.size(inst.table);
    }

    std::int64_t member(const Inst& inst, std::int64_t place, int table) {
        if (place < 0 || place >= static_cast<std::int64_t>(size(inst))) return ir::nobody;
        if (inst.source == Over::table) return living(table, place);
        if (inst.source == Over::ways) {
            return world_.lattice.beside(static_cast<std::int64_t>(value(inst.args.back())), inst.index,
                                         static_cast<int>(place));
        }
        const world::Entry& entry = worker_.list(inst.index).first[place];
        return entry.table == table ? living(table, entry.slot) : ir::nobody;
    }

    Flow each(const Inst& inst) {
        world_.poll();
        if (inst.source == Over::range) return each_pass(inst);
        if (inst.source == Over::box) return each_in_box(inst);
        const std::vector<int> tables = inst.source == Over::list ? inst.ids : std::vector{inst.table};
        const auto count = static_cast<std::int64_t>(size(inst));
        for (std::int64_t place = 0; place < count; ++place) {
            bool found = false;
            for (std::size_t i = 0; i < tables.size(); ++i) {
                const std::int64_t agent = member(inst, place, tables[i]);
                world_.reg(inst.results[i]) = agent;
                found |= agent != ir::nobody;
            }
            if (const Flow flow = found ? run(inst.body) : onward; flow != onward) return flow;
        }
        return onward;
    }

    Flow each_pass(const Inst& inst) {
        const double count = number(inst, 0);
        for (std::int64_t pass = 0; static_cast<double>(pass) < count; ++pass) {
            world_.poll();
            world_.reg(inst.results[0]) = ir::word_of(static_cast<double>(pass));
            world_.reg(inst.results[1]) = pass;
            if (const Flow flow = run(inst.body); flow != onward) return flow;
        }
        return onward;
    }

    Flow each_in_box(const Inst& inst) {
        Vec centre{};
        for (int a = 0; a < program_.dimensions(); ++a) centre[a] = number(inst, 1 + a);
        std::vector<std::uint32_t> met;
        if (inst.table == ir::patch_table) {
            const space::Grid& grid = world_.lattice.grid();
            grid.for_each_stretch(grid.box_around<2>(centre, number(inst, 0)),
                                  [&](std::size_t row, int first, int end) {
                                      for (int column = first; column < end; ++column)
                                          met.push_back(row * world_.lattice.columns() + column);
                                  });
        } else {
            world_.indexes.moving(inst.index).gather(centre, number(inst, 0), worker_.gathered);
            met.assign(worker_.gathered.first, worker_.gathered.first + worker_.gathered.count);
        }
        for (const std::uint32_t agent : met) {
            if (store_.is_dead(inst.table, agent)) continue;
            give(inst, agent);
            if (const Flow flow = run(inst.body); flow != onward) return flow;
        }
        return onward;
    }

    // Slots are in id order whenever a region or ask starts.
    void enter(const Inst& inst) {
        world_.latest_block = inst.where;
        world_.bury_the_dead();
        for (int table = ir::first_breed; table < std::ssize(program_.tables); ++table)
            store_.put_in_id_order(table);
        for (const int need : inst.ids) {
            const bool is_growing = inst.op == Op::region && inst.table == program_.grids[need].table;
            world_.indexes.follow(need, world_.indexes.choose_grid(need, is_growing ? number(inst, 0) : 0));
        }
    }

    void region(const Inst& inst) {
        enter(inst);
        run(inst.body);
        world_.indexes.stop_following();
    }

    void take_turns(const Inst& ask, const std::vector<world::Turn>& turns) {
        for (const auto [agent, table] : turns) {
            world_.poll();
            if (store_.is_dead(table, agent)) continue;
            const Inst& part = *std::ranges::find(ask.body, table, &Inst::table);
            give(part, agent);
            run(part.body);
        }
    }

    void ask(const Inst& inst) {
        enter(inst);
        std::vector<world::Turn> turns;
        world_.draw_turns(inst, arg(inst, 0), turns);
        totals_.clear();
        for (const ir::Tally kind : world::tallies_of(inst)) totals_.emplace_back(kind);
        if (inst.mode == ir::Mode::together) {
            all_at_once(inst, turns);
        } else {
            take_turns(inst, turns);
            world_.indexes.stop_following();
        }
        for (std::size_t i = 0; i < totals_.size(); ++i)
            world_.reg(inst.results[i]) = ir::word_of(totals_[i].value());
    }

    void all_at_once(const Inst& ask, const std::vector<world::Turn>& turns) {
        is_stored_.assign(program_.fields.size(), false);
        ir::walk_all(ask.body, [&](const Inst& inst) {
            if (inst.op != Op::store || is_stored_[inst.field]) return;
            is_stored_[inst.field] = true;
            store_.copy_to_spare(inst.field);
        });
        together_ = true;
        take_turns(ask, turns);
        together_ = false;
        world_.indexes.stop_following();

        for (int field = 0; field < std::ssize(is_stored_); ++field) {
            if (is_stored_[field]) store_.use_spare(field);
        }
        for (const auto& [table, agent] : std::exchange(dying_, {})) store_.kill(table, agent);
        const std::array workers{&worker_};
        world_.commit(world::deferrals_of(ask), workers);
        for (int table = ir::first_breed; table < std::ssize(program_.tables); ++table) store_.touch(table);
    }

    world::World& world_;
    const ir::Program& program_;
    world::Store& store_;
    world::Worker& worker_;
    std::vector<Word> args_;
    std::vector<world::Total> totals_;
    bool together_ = false;
    std::vector<bool> is_stored_;
    std::vector<std::pair<int, std::int64_t>> dying_;
};

}  // namespace

void run(world::World& world, ir::Section section) {
    Interpreter(world).run(world.program.code(section));
}

}  // namespace shoal::interpret
