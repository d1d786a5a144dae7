#include "wasmgen/emitter.hpp"

#include "wasmgen/liveness.hpp"
#include "wasmgen/simplify.hpp"

namespace shoal::wasmgen {
namespace {

using enum Opcode;
using ir::Effect;

class Emitter {
public:
    Emitter(const lower::Function& function, const Imports& imports, const Scratch& scratch)
        : function_(function), imports_(imports), scratch_(scratch), liveness_(function), code_(function) {}

    Body emit_body() {
        emit(function_.body);
        code_.push_i32(1);
        return code_.finish();
    }

private:
    void emit(const ir::Block& instructions) {
        for (const Inst& inst : instructions) {
            if (!liveness_.is_needed(inst)) continue;
            for (const Reg result : inst.results) code_.define(result);
            emit(inst);
            for (const Reg reg : liveness_.ended_by(inst)) code_.release(reg);
        }
    }

    void emit(const Inst& inst) {
        switch (inst.op) {
            case Op::branch: return inst.predicated == ir::Sides{} ? emit_jump(inst) : emit_predicated(inst);
            case Op::scope: return emit_scope(inst);
            case Op::leave: return jump_out_of(scopes_.at(inst.label), br);
            case Op::loop:
            case Op::for_vectors: return emit_loop(inst);
            case Op::loop_while:
                code_.push(inst.args[0]);
                code_.add(i32_eqz);
                return jump_out_of(loop_, br_if);
            case Op::with_lanes: return emit_unmasked(inst);
            case Op::call: return emit_call(inst);
            case Op::fail: return emit_failure();
            case Op::assign: return emit_assign(code_, inst.args[0], inst.args[1]);
            case Op::accumulate: return emit_accumulate(code_, inst.args[0], inst.args[1]);
            case Op::declare: code_.push(inst.args[0]); break;
            case Op::read: emit_read(code_, inst.args[0]); break;
            default:
                if (inst.has(Effect::pure | Effect::reads_mask)) {
                    emit_pure(code_, inst);
                } else {
                    emit_memory(code_, inst, scratch_);
                }
        }
        if (!inst.results.empty()) code_.pop(inst.result());
        if (inst.is_pure() && liveness_.feeds_a_loop(inst)) pin(inst.result());
    }

    // V8 puts off pure work until its first use, even if that is in a loop. A store makes it do the work
    // here.
    void pin(Reg reg) {
        code_.push_i32(scratch_.spare);
        code_.push(reg);
        const ValueType type = value_type(code_.type_of(reg));
        code_.access(type == ValueType::f64 ? f64_store : type == ValueType::i64 ? i64_store : i32_store, 0);
    }

    // A jump names its target by how many blocks out that is, so each block is known here by its depth.
    int open(Opcode kind) {
        code_.begin(kind);
        return ++depth_;
    }

    void close() {
        code_.add(end);
        --depth_;
    }

    void jump_out_of(int depth, Opcode jump) { code_.add(jump, depth_ - depth); }

    void emit_failure() {
        code_.push_i32(0);
        code_.add(return_now);
    }

    void emit_jump(const Inst& inst) {
        code_.push(inst.args[0]);
        if (inst.unlikely) code_.mark_next_as_unlikely();
        open(if_then);
        emit(inst.body);
        if (!inst.otherwise.empty()) code_.add(else_then);
        emit(inst.otherwise);
        close();
    }

    void emit_predicated(const Inst& inst) {
        const auto emit_side = [&](const ir::Block& side, bool is_body, bool is_predicated) {
            if (side.empty()) return;
            const Local mask = code_.take(ValueType::i32);
            code_.push(inst.args[0]);
            if (!is_body) code_.add(i32_eqz);
            code_.push_mask();
            code_.add(i32_and);
            if (is_predicated) {
                code_.pop(mask);
                emit_under(mask, side);
            } else {
                open(if_then);
                emit_under(std::nullopt, side);
                close();
            }
            code_.release(mask);
        };
        emit_side(inst.body, true, inst.predicated.body);
        emit_side(inst.otherwise, false, inst.predicated.otherwise);
    }

    void emit_under(std::optional<Local> mask, const ir::Block& instructions) {
        const std::optional<Local> outer = std::exchange(code_.mask, mask);
        emit(instructions);
        code_.mask = outer;
    }

    void emit_unmasked(const Inst& with_lanes) {
        copy(with_lanes.args[0], with_lanes.result());
        emit_under(std::nullopt, with_lanes.body);
    }

    void emit_scope(const Inst& inst) {
        const int outer = std::exchange(scopes_[inst.label], open(block));
        emit(inst.body);
        scopes_[inst.label] = outer;
        close();
    }

    void emit_loop(const Inst& inst) {
        const Reg counter = inst.result();
        const bool is_over_slots = inst.op == Op::for_vectors;
        copy(inst.args[0], counter);
        const int outer = std::exchange(loop_, open(block));
        const int head = open(loop);
        if (is_over_slots) begin_slot(inst);
        emit(inst.body);

        code_.push(counter);
        if (is_over_slots) {
            code_.push_i64(1);
        } else {
            code_.push(inst.args[1]);
        }
        code_.add(i64_add);
        code_.pop(counter);
        jump_out_of(head, br);
        close();
        close();
        loop_ = outer;
    }

    void begin_slot(const Inst& for_vectors) {
        const Reg slot = for_vectors.results[0];
        code_.push(slot);
        code_.push(for_vectors.args[1]);
        code_.add(i64_ge_s);
        jump_out_of(loop_, br_if);
        copy(slot, for_vectors.results[1]);
        code_.push_i64(1);
        code_.pop(for_vectors.results[2]);
    }

    void copy(Reg from, Reg to) {
        code_.push(from);
        code_.pop(to);
    }

    // As abi::Import has it.
    void emit_call(const Inst& inst) {
        const auto offset_of = [](std::size_t word) {
            return static_cast<std::int32_t>(word * sizeof(ir::Word));
        };
        const std::size_t first_result = inst.args.size();
        for (std::size_t n = 0; n < first_result + inst.results.size(); ++n) {
            code_.push_i32(scratch_.words);
            if (n < first_result) {
                code_.push(inst.args[n]);
                to_word(code_, code_.type_of(inst.args[n]));
            } else {
                code_.push_i64(0);
            }
            code_.access(i64_store, offset_of(n));
        }

        code_.push(function_.parameters.front());
        code_.push_i64(inst.site.index());
        code_.push_i32(scratch_.words);
        code_.push_i32(scratch_.words + offset_of(first_result));
        code_.push_mask();
        code_.add(i64_extend_i32_u);
        code_.push_i64(1);
        code_.add(call, imports_.at(inst.import));
        code_.add(i32_eqz);
        code_.mark_next_as_unlikely();
        open(if_then);
        emit_failure();
        close();

        for (std::size_t n = 0; n < inst.results.size(); ++n) {
            code_.push_i32(scratch_.words);
            code_.access(i64_load, offset_of(first_result + n));
            from_word(code_, code_.type_of(inst.results[n]));
            code_.pop(inst.results[n]);
        }
    }

    const lower::Function& function_;
    const Imports& imports_;
    const Scratch scratch_;
    const Liveness liveness_;
    Code code_;
    int depth_ = 0;
    int loop_ = 0;  // the depth of the block around the innermost loop
    std::map<ir::LabelId, int> scopes_;
};

}  // namespace

Body emit_function(const lower::Function& function, const Imports& imports, const Scratch& scratch) {
    return Emitter(simplified(function), imports, scratch).emit_body();
}

}  // namespace shoal::wasmgen
