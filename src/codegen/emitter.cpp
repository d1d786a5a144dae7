#include "codegen/emitter.hpp"

#include <llvm/IR/MDBuilder.h>

#include "codegen/operations.hpp"

namespace shoal::codegen {
namespace {

using ir::Effect;
using Action = std::function<void()>;

class Emitter {
public:
    Emitter(const lower::Function& source, llvm::Function& function, bool has_avx512)
        : regs_(source.regs),
          function_(function),
          b_(new_block()),
          failed_(new_block()),
          own_lanes_(b_, source.lanes, has_avx512),
          values_(source.regs.size()) {
        for (std::size_t n = 0; n < source.parameters.size(); ++n)
            values_[source.parameters[n]] = {function.getArg(n)};
    }

    void emit_body(const ir::Block& body) {
        emit(body);
        b_.CreateRet(b_.getInt8(1));
        b_.SetInsertPoint(failed_);
        b_.CreateRet(b_.getInt8(0));
    }

private:
    struct Scope {
        ir::LabelId label;
        llvm::BasicBlock* end;   // on one lane, a `leave` jumps here
        llvm::AllocaInst* left;  // on several, it adds the running lanes to these
        bool may_be_left = false;
    };

    llvm::BasicBlock* new_block() { return llvm::BasicBlock::Create(function_.getContext(), "", &function_); }

    // What follows a jump is never reached, but must go somewhere.
    void jump_to(llvm::BasicBlock* block) {
        b_.CreateBr(block);
        b_.SetInsertPoint(new_block());
    }

    llvm::Type* type_of(ir::Reg reg) { return lanes_->scalar_type(regs_[reg].type); }

    Shaped get(ir::Reg reg) {
        const std::optional<ir::Word>& constant = regs_[reg].constant;
        return constant ? Shaped{lanes_->from_word(b_.getInt64(*constant), type_of(reg))} : values_[reg];
    }

    void emit(const ir::Block& block) {
        for (const Inst& inst : block) {
            const int leaves_before = leaves_;
            emit(inst);
            if (leaves_ != leaves_before) drop_lanes_that_left();
        }
    }

    void emit(const Inst& inst) {
        std::vector<Shaped> args;
        args.reserve(inst.args.size());
        for (const ir::Reg arg : inst.args) args.push_back(get(arg));
        switch (inst.op) {
            case Op::branch: return emit_branch(inst, args[0]);
            case Op::scope: return emit_scope(inst);
            case Op::leave: return emit_leave(inst);
            case Op::loop:
                return emit_loop(inst, args[0].value, args[1].value, [&](Value*) { emit(inst.body); });
            case Op::loop_while: return emit_loop_while(args[0].value);
            case Op::for_vectors: return emit_for_vectors(inst, args[0].value, args[1].value);
            case Op::with_lanes: return emit_with_lanes(inst, args[0].value);
            case Op::call: return emit_call(inst, args);
            case Op::fail: return jump_to(failed_);
            default: break;
        }
        const Shaped result = operate(inst, args, inst.results.empty() ? nullptr : type_of(inst.result()));
        if (!inst.results.empty()) values_[inst.result()] = result;
    }

    Shaped operate(const Inst& inst, std::span<const Shaped> args, llvm::Type* type) {
        const auto variable = [&] { return llvm::cast<llvm::AllocaInst>(args[0].value); };
        switch (inst.op) {
            case Op::declare: {
                Value* first = inst.uniform ? args[0].value : lanes_->spread(args[0].value);
                llvm::AllocaInst* made = lanes_->allocate(first->getType());
                b_.CreateStore(first, made);
                return {made};
            }
            case Op::read: return {b_.CreateLoad(variable()->getAllocatedType(), variable())};
            case Op::assign: emit_assign(*lanes_, variable(), args[1].value); return {};
            case Op::accumulate:
                emit_accumulate(*lanes_, variable(), args[1].value, inst.multiplied);
                return {};
            default: break;
        }
        if (inst.has(Effect::reads_mask)) {
            return {.value = lanes_->combine(inst.op, args.empty() ? nullptr : args[0].value),
                    .within = inst.op == Op::is_lane_in ? lanes_->mask : nullptr};
        }
        return inst.is_pure() ? emit_pure(*lanes_, inst, args, type) : emit_memory(*lanes_, inst, args, type);
    }

    void jump_on(Value* condition, const Action& then, const Action& otherwise, bool unlikely) {
        llvm::BasicBlock* first = new_block();
        llvm::BasicBlock* second = new_block();
        llvm::BasicBlock* end = new_block();
        b_.CreateCondBr(condition, first, second,
                        unlikely ? llvm::MDBuilder(b_.getContext()).createUnlikelyBranchWeights() : nullptr);
        for (const auto& [block, write] : {std::pair(first, &then), {second, &otherwise}}) {
            b_.SetInsertPoint(block);
            if (*write) with_mask(lanes_->mask, *write);
            b_.CreateBr(end);
        }
        b_.SetInsertPoint(end);
    }

    void with_mask(Value* mask, const Action& write) {
        Value* outer = std::exchange(lanes_->mask, mask);
        Value* outer_nonempty = lanes_->nonempty_mask;
        write();
        lanes_->mask = outer;
        lanes_->nonempty_mask = outer_nonempty;
    }

    // With AVX-512, LLVM would repeat a needless `and` for every candidate of a search.
    [[nodiscard]] Value* running_where(const Shaped& truth) const {
        return truth.within == lanes_->mask ? truth.value : lanes_->running_where(truth.value);
    }

    // A condition that all of several lanes share is always a jump.
    void emit_branch(const Inst& inst, const Shaped& truth) {
        Value* condition = truth.value;
        const bool needs_mask =
            is_varying(condition) || (lanes_->count == 1 && inst.predicated != ir::Sides{});
        if (!needs_mask)
            return jump_on(condition, [&] { emit(inst.body); }, [&] { emit(inst.otherwise); }, inst.unlikely);

        const auto emit_side = [&](const ir::Block& block, const Shaped& taken, bool predicated,
                                   bool unlikely) {
            const auto when_any = [&] {
                lanes_->nonempty_mask = lanes_->mask;
                emit(block);
            };
            if (block.empty()) return;
            with_mask(running_where(taken), [&] {
                if (predicated) {
                    emit(block);
                } else {
                    jump_on(lanes_->any(lanes_->mask), when_any, {}, unlikely);
                }
            });
        };
        emit_side(inst.body, truth, inst.predicated.body, inst.unlikely);
        emit_side(inst.otherwise, {b_.CreateNot(condition)}, inst.predicated.otherwise, false);
    }

    void emit_scope(const Inst& inst) {
        const Scope scope{inst.label, new_block(), lanes_->allocate(lanes_->wide(b_.getInt1Ty()))};
        b_.CreateStore(lanes_->spread(b_.getFalse()), scope.left);
        scopes_.push_back(scope);
        with_mask(lanes_->mask, [&] { emit(inst.body); });
        scopes_.pop_back();
        b_.CreateBr(scope.end);
        b_.SetInsertPoint(scope.end);
    }

    Scope* find_scope(ir::LabelId label) {
        const auto found = std::ranges::find(scopes_.rbegin(), scopes_.rend(), label, &Scope::label);
        return found == scopes_.rend() ? nullptr : &*found;
    }

    void emit_leave(const Inst& inst) {
        Scope& scope = *find_scope(inst.label);
        if (lanes_->count == 1) return jump_to(scope.end);
        scope.may_be_left = true;
        ++leaves_;
        b_.CreateStore(b_.CreateOr(b_.CreateLoad(lanes_->mask->getType(), scope.left), lanes_->mask),
                       scope.left);
    }

    void drop_lanes_that_left() {
        for (const Scope& scope : scopes_) {
            if (!scope.may_be_left) continue;
            lanes_->mask = lanes_->both(
                lanes_->mask, b_.CreateNot(b_.CreateLoad(scope.left->getAllocatedType(), scope.left)));
        }
    }

    void emit_loop(const Inst& inst, Value* first, Value* step, const std::function<void(Value*)>& body) {
        // From the second pass on, the loop's head must drop the lanes that its body has sent away.
        ir::walk_all(inst.body, [&](const Inst& inner) {
            Scope* scope = inner.op == Op::leave && lanes_->count > 1 ? find_scope(inner.label) : nullptr;
            if (scope != nullptr) scope->may_be_left = true;
        });
        llvm::BasicBlock* before = b_.GetInsertBlock();
        llvm::BasicBlock* head = new_block();
        b_.CreateBr(head);
        b_.SetInsertPoint(head);
        llvm::PHINode* counter = b_.CreatePHI(b_.getInt64Ty(), 2);
        counter->addIncoming(first, before);
        values_[inst.result()] = {counter};

        llvm::BasicBlock* outer_end = std::exchange(loop_end_, new_block());
        with_mask(lanes_->mask, [&] { body(counter); });
        counter->addIncoming(b_.CreateNSWAdd(counter, step), b_.GetInsertBlock());
        b_.CreateBr(head);
        b_.SetInsertPoint(std::exchange(loop_end_, outer_end));
    }

    void emit_loop_while(Value* condition) {
        Value* before = lanes_->mask;
        drop_lanes_that_left();
        if (is_varying(condition) || lanes_->mask != before) {
            lanes_->mask = lanes_->both(lanes_->mask, condition);
            condition = lanes_->any(lanes_->mask);
            lanes_->nonempty_mask = lanes_->mask;
        }
        llvm::BasicBlock* inside = new_block();
        b_.CreateCondBr(condition, inside, loop_end_);
        b_.SetInsertPoint(inside);
    }

    void emit_for_vectors(const Inst& inst, Value* begin, Value* end) {
        Value* width = b_.getInt64(lanes_->count);
        emit_loop(inst, begin, width, [&](Value* first) {
            emit_loop_while(b_.CreateICmpSLT(first, end));
            Value* count = b_.CreateBinaryIntrinsic(llvm::Intrinsic::smin, b_.CreateSub(end, first), width);
            if (lanes_->count > 1) {
                // More than eight lanes hold bytes, and so should their mask.
                llvm::Type* type = lanes_->count > 8 ? b_.getInt8Ty() : b_.getInt64Ty();
                lanes_->mask =
                    b_.CreateICmpSLT(lanes_->numbers(type), lanes_->spread(b_.CreateTrunc(count, type)));
            }
            lanes_->full_mask = lanes_->nonempty_mask = lanes_->mask;
            values_[inst.results[0]] = {b_.CreateAdd(lanes_->spread(first), lanes_->numbers(b_.getInt64Ty())),
                                        first};
            values_[inst.results[1]] = {first};
            values_[inst.results[2]] = {count};
            emit(inst.body);
        });
    }

    void emit_with_lanes(const Inst& inst, Value* first) {
        Lanes inner(b_, inst.lanes, lanes_->has_avx512);
        values_[inst.result()] = {b_.CreateAdd(inner.spread(first), inner.numbers(b_.getInt64Ty())), first};
        Lanes* outer = std::exchange(lanes_, &inner);
        std::vector<Scope> outer_scopes = std::exchange(scopes_, {});
        emit(inst.body);
        scopes_ = std::move(outer_scopes);
        lanes_ = outer;
    }

    void emit_call(const Inst& inst, std::span<const Shaped> args) {
        llvm::Type* words = lanes_->wide(b_.getInt64Ty());
        const auto item = [&](Value* array, std::size_t n) {
            return b_.CreateGEP(words, array, b_.getInt64(n));
        };
        Value* given = lanes_->allocate(llvm::ArrayType::get(words, args.size()));
        Value* results = lanes_->allocate(llvm::ArrayType::get(words, inst.results.size()));
        for (std::size_t n = 0; n < args.size(); ++n)
            b_.CreateStore(lanes_->spread(lanes_->to_word(args[n].value)), item(given, n));
        for (std::size_t n = 0; n < inst.results.size(); ++n)
            b_.CreateStore(llvm::Constant::getNullValue(words), item(results, n));

        llvm::Type* address = b_.getPtrTy();
        llvm::Type* integer = b_.getInt64Ty();
        const llvm::FunctionCallee import = function_.getParent()->getOrInsertFunction(
            symbol_of(inst.import), b_.getInt8Ty(), address, integer, address, address, integer, integer);
        llvm::CallInst* succeeded =
            b_.CreateCall(import, {function_.getArg(0), b_.getInt64(inst.site.index()), given, results,
                                   lanes_->mask_bits(), b_.getInt64(lanes_->count)});
        succeeded->setDoesNotThrow();
        llvm::BasicBlock* next = new_block();
        b_.CreateCondBr(b_.CreateIsNull(succeeded), failed_, next,
                        llvm::MDBuilder(b_.getContext()).createUnlikelyBranchWeights());
        b_.SetInsertPoint(next);
        for (std::size_t n = 0; n < inst.results.size(); ++n)
            values_[inst.results[n]] = {
                lanes_->from_word(b_.CreateLoad(words, item(results, n)), type_of(inst.results[n]))};
    }

    const ir::Registers& regs_;
    llvm::Function& function_;
    llvm::IRBuilder<> b_;
    llvm::BasicBlock* failed_;
    Lanes own_lanes_;
    Lanes* lanes_ = &own_lanes_;
    ir::IdVector<ir::Reg, Shaped> values_;
    std::vector<Scope> scopes_;
    llvm::BasicBlock* loop_end_ = nullptr;
    int leaves_ = 0;  // how many have been emitted under a mask
};

}  // namespace

std::string symbol_of(std::string_view import) {
    return "shoal_" + std::string(import);
}

void emit_function(const lower::Function& function, const std::string& name, int vector_bits,
                   llvm::Module& module) {
    llvm::IRBuilder<> types(module.getContext());
    llvm::FunctionType* type = llvm::FunctionType::get(
        types.getInt8Ty(), {types.getPtrTy(), types.getPtrTy(), types.getInt64Ty(), types.getInt64Ty()},
        false);
    llvm::Function* made = llvm::Function::Create(type, llvm::Function::ExternalLinkage, name, module);
    made->setDoesNotThrow();
    // Every word of the environment that the code names exists, so LLVM may read one before a loop that
    // might.
    made->addDereferenceableParamAttr(1, INT32_MAX);
    // Without these, LLVM splits vectors of eight numbers even where the processor has them.
    made->addFnAttr("min-legal-vector-width", std::to_string(vector_bits));
    made->addFnAttr("prefer-vector-width", std::to_string(vector_bits));
    Emitter(function, *made, vector_bits == 512).emit_body(function.body);
}

}  // namespace shoal::codegen
