// Planned IR to LLVM IR, for any number of lanes; code that runs one agent at a time is the same at one lane.
// Each lane is one agent. A value that all lanes share is an LLVM scalar, and any other is a vector.
// Control flow is structured, so the lanes that are running are a mask.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <functional>
#include <unordered_map>

#include "codegen/runtime.hpp"

namespace shoal::codegen {

using ir::Inst;
using ir::Op;
using ir::Reg;
using llvm::Value;

struct Target {
    int lanes = 2;  // of the widest vector maths that the processor can call
    bool is_x86 = true;

    // It keeps masks in registers of their own, and can add under one.
    [[nodiscard]] bool is_avx512() const { return lanes == 8; }
};

class Emitter {
public:
    Emitter(const plan::Plan& plan, llvm::Module& module, Target target, int lanes, const std::string& name);

    void emit_section(const ir::Block& code);
    void emit_kernel(const plan::Stage& stage, const plan::Kernel& kernel, bool interior);

    [[nodiscard]] int cursors() const { return most_cursors_; }

private:
    using Action = std::function<void()>;

    // A loop or a scope that lanes may leave.
    struct Exit {
        int scope;               // ir::none for a loop
        llvm::BasicBlock* end;   // at one lane
        llvm::AllocaInst* gone;  // at more: the lanes that have left
        bool used = false;
    };

    // Each lane's own candidate, at its place in a chunk.
    struct Sifted {
        Reg candidate;
        Value* first = nullptr;
        Value* place = nullptr;
    };

    // emit_functions.cpp: whole functions, stages and calls.
    void find_counters(const ir::Block& code);
    void finish();
    void emit_stage(const Inst& inst);
    void fetch_early(const Inst& ask, Value* slot);
    void emit_turns(const Inst& ask);
    void fetch_rows_early(const plan::Kernel& kernel, Value* first);
    void store_own_fields(const plan::Kernel& kernel, Value* count);
    void call_runtime(std::uintptr_t function, std::vector<Value*> args);
    void call_service(const Inst& inst);
    void fail_if(Value* condition);
    void poll();

    // emit_control.cpp
    void emit(const ir::Block& block);
    void emit(const Inst& inst);
    void when(Value* condition, const Action& then, bool needs_guard = true, bool is_rare = false);
    void if_else(Value* condition, const Action& then, const Action& otherwise = {}, bool is_rare = false);
    void emit_branch(const Inst& inst);
    void emit_check(const Inst& inst);
    void emit_once(const Inst& inst);
    void with_exit(int scope, const Action& body);
    void emit_exit(int scope);
    void drop_gone_lanes();

    // emit_loops.cpp
    void loop(Value* first, Value* step, const std::function<Value*(Value*)>& goes_on,
              const std::function<void(Value*)>& body);
    void count_up(Value* first, Value* end, const std::function<void(Value*)>& body);
    void lane_loop(const std::function<Value*(Value*)>& goes_on, const std::function<void(Value*)>& body);
    void emit_each(const Inst& inst);
    void emit_range(const Inst& inst);
    void emit_members(const Inst& inst);
    void emit_stencil(const Inst& inst);

    // emit_searches.cpp
    void emit_box(const Inst& inst);
    void search_by_call(const Inst& inst, Value* cursor);
    struct Corners {
        Value* is_clear;
        std::array<Value*, 4> cells;  // low x, low y, high x, high y
    };
    Corners find_corners(Value* view, const std::array<Value*, 4>& centres, Value* reach);
    void gather_in_line(const Inst& inst, Value* gathered);
    void find_runs_in_line(const Inst& inst, Value* runs);
    Value* in_square(const Inst& test);
    void search_and_visit(const Inst& inst);
    void visit_gathered(const Inst& inst, Value* gathered);
    [[nodiscard]] bool only_counts(const Inst& inst) const;
    void count_on_lanes(const Inst& inst, Value* count, const std::function<Value*(Value*)>& slot_at);
    void visit_runs(const Inst& inst, Value* runs);
    void visit_candidate(const Inst& inst, Value* slot);
    [[nodiscard]] bool is_candidate_position(std::span<const Reg> point, const Inst& box) const;
    [[nodiscard]] bool is_offset_in(const Inst& offset, const Inst& box) const;

    // emit_sifting.cpp
    [[nodiscard]] bool should_sift(const Inst& box) const;
    void sift_run(const Inst& box, Value* begin, Value* end);
    Value* load_sifted(int field);

    // emit_chains.cpp
    struct Chain {
        Value* exists;  // the index has chains, and the search is centred on a patch
        Value* view;
        Value* head;  // the address of that patch's
    };
    Chain chain_at_centre(const Inst& inst);
    void gather_chain(const Inst& inst, Value* gathered);
    void count_on_chessboard(const Inst& inst, const Action& otherwise);

    // emit_memory.cpp
    Value* word_at(Value* base, std::size_t offset, llvm::Type* type);
    Value* on_entry(const std::function<Value*()>& make);  // once a call, before any loop
    Value* board(int index, llvm::Type* type);
    void set_board(int index, Value* value);
    Value* context_member(std::size_t offset, llvm::Type* type);
    Value* address(Value* base, std::size_t offset);
    Value* gather(llvm::Type* type, Value* addresses, int field = ir::none);
    llvm::Type* stored_type(int field);
    Value* to_stored(Value* value, int field);
    Value* load_field(int field, Value* slot, Value* first_slot = nullptr);
    Value* load_field(int field, Reg agent);
    Value* emit_load(const Inst& inst);
    void emit_store(int field, Value* slot, Value* value);
    void assign(llvm::AllocaInst* variable, Value* value);
    Value* masked(Value* value);
    void count_lanes(Value* counter);
    void emit_variable(const Inst& inst);
    void emit_tally(const Inst& inst);
    Value* living(int table, Value* slot);
    void emit_death(const Inst& inst);
    void prefetch(int field, Value* column, Value* slot);
    Value* list_address(int list);
    Value* size_of(const Inst& inst);
    Value* member(const Inst& inst, Value* place, int table);

    void tag(llvm::Instruction* access, int field);

    // emit_patches.cpp
    using Cell = std::array<Value*, 2>;  // a patch's column and row, in 32 bits
    Value* patches_along(int axis, const Value* like);
    Value* patch_at(const Cell& cell);
    Value* row_of(Value* slot);
    Cell cell_of(Reg patch);
    void emit_centre(const Inst& inst);
    [[nodiscard]] std::optional<Cell> centre_cell(const Inst& box) const;
    void emit_patch_under(const Inst& inst);
    Cell cell_under(std::array<Value*, 2> cell);
    Value* beside(Reg patch, int ways, Value* place);

    // emit_maths.cpp
    Value* calculate(const Inst& inst);
    Value* compare(Op op, Value* a, Value* b);
    Value* library_function(const Inst& inst, std::vector<Value*> args);
    Value* remainder(Value* a, Value* b);
    Value* mix(Value* key, Value* counter);
    Value* to_number(Value* integer);
    Value* clamp(Value* number, Value* most);
    void emit_offset(const Inst& inst);

    // emit_values.cpp
    Value* get(Reg reg);
    void set(Reg reg, Value* value);
    llvm::Type* scalar_type(ir::Type type);
    llvm::Type* wide(llvm::Type* type) const;
    llvm::Type* shaped(llvm::Type* type, const Value* like) const;
    Value* spread(Value* value);
    void match_shapes(std::initializer_list<Value**> values);
    Value* select(Value* condition, Value* a, Value* b);
    Value* both(Value* a, Value* b);
    Value* lane_numbers(llvm::Type* type);
    Value* bits_of(Value* mask);
    Value* only_lanes(Value* bits);
    Value* any(Value* mask);
    Value* to_word(Value* value);
    Value* from_word(Value* word, llvm::Type* type);
    Value* pointer_to(std::uintptr_t address);
    llvm::AllocaInst* allocate(llvm::Type* type);
    llvm::BasicBlock* new_block();
    Value* integer(std::int64_t value) { return b_.getInt64(value); }
    static Value* constant_like(const Value* like, double value);

    const plan::Plan& plan_;
    const ir::Program& program_;
    world::BoardLayout layout_;
    Target target_;
    int lanes_;
    llvm::IRBuilder<> b_;
    llvm::Function* function_;
    llvm::BasicBlock* entry_;
    llvm::BasicBlock* failed_;
    Value* context_;
    Value* board_;

    std::unordered_map<int, Value*> values_;         // by register
    std::unordered_map<int, Value*> first_slots_;    // of registers whose lanes hold consecutive slots
    std::unordered_map<int, Cell> cells_;            // of patches that were found from a point
    std::map<std::pair<Reg, int>, Value*> centres_;  // the column or row that a coordinate was made from
    std::unordered_map<int, Value*> steady_words_;
    std::map<int, llvm::AllocaInst*> own_fields_;
    std::vector<Exit> exits_;
    Value* mask_;
    Value* full_mask_ = nullptr;  // of a kernel: the lanes that hold agents
    const plan::Stage* stage_ = nullptr;
    const plan::Kernel* kernel_ = nullptr;
    std::set<int> own_lists_;
    std::set<Reg> counters_;   // variables that only count, and so are kept as integers
    int candidate_loops_ = 0;  // around the code that is being written
    bool interior_ = false;
    const Inst* plain_box_ = nullptr;  // the search whose offsets need no wrapping just now
    const Inst* exact_box_ = nullptr;  // and the one whose candidates are all in its square
    const Inst* patch_box_ = nullptr;  // and the one whose candidates are all on its patch
    llvm::AllocaInst* reached_ = nullptr;
    Reg spread_candidate_;  // while the lanes hold candidates and not askers
    std::vector<Value*> candidate_slots_;
    Sifted sifted_;
    int cursor_ = 0;
    int most_cursors_ = 0;
};

// Whether an instruction usually leaves compiled code for a service.
bool is_a_call(const Inst& inst);

// Whether a block does nothing but add to sums, cheaply, so that it may run under a mask without a branch.
bool only_sums(const ir::Block& block);

template <class T>
std::uintptr_t address_of(T* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
}

}  // namespace shoal::codegen
