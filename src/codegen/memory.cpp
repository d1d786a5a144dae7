// Reading and writing memory.
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/MDBuilder.h>

#include "codegen/operations.hpp"

namespace shoal::codegen {
namespace {

using ir::Format;

class MemoryAccess {
public:
    MemoryAccess(const Lanes& lanes, const ir::Access& access)
        : lanes_(lanes), b_(lanes.b), access_(access) {}

    [[nodiscard]] Shaped read(const Shaped& address, const Shaped& index, llvm::Type* type) const {
        if (access_.is_masked) return {convert(load_each(if_running(address.value, index.value)), type)};
        if (!is_varying(address.value) && !is_varying(index.value))
            return {read_one(address.value, index.value, type)};
        const bool is_row = !is_varying(address.value) && index.first != nullptr &&
                            access_.stride == ir::size_of(access_.format);
        if (is_row) {
            // Slots may be wanted one by one, to read through. LLVM drops whichever loads are not used.
            Shaped row{convert(read_row(address.value, index.first), type)};
            const bool holds_slots = access_.format == Format::i32 && access_.region == ir::Region::engine;
            for (int lane = 0; holds_slots && lane < lanes_.count; ++lane)
                row.scalars.push_back(
                    read_one(address.value, b_.CreateNSWAdd(index.first, b_.getInt64(lane)), type));
            return row;
        }
        if (!is_varying(address.value) && !index.scalars.empty()) {
            std::vector<Value*> values;
            values.reserve(lanes_.count);
            for (Value* own : index.scalars) values.push_back(read_one(address.value, own, type));
            return lanes_.from_scalars(std::move(values));
        }
        return {convert(gather(address.value, index.value), type)};
    }

    // AVX-512 picks any of two vectors' words for each lane in one step.
    [[nodiscard]] Value* read_window(Value* address, Value* first, Value* offset, llvm::Type* type) const {
        const bool can_permute = lanes_.has_avx512 && 2 * lanes_.count == ir::compaction_window &&
                                 ir::size_of(access_.format) == 8;
        if (!can_permute) return convert(gather(address, b_.CreateAdd(lanes_.spread(first), offset)), type);
        const auto permute = access_.format == Format::f64 ? llvm::Intrinsic::x86_avx512_vpermi2var_pd_512
                                                           : llvm::Intrinsic::x86_avx512_vpermi2var_q_512;
        Value* low = read_row(address, first);
        Value* high = read_row(address, b_.CreateAdd(first, b_.getInt64(lanes_.count)));
        return b_.CreateIntrinsic(permute, {}, {low, offset, high});
    }

    void write(Value* address, Value* index, Value* value) const {
        if (access_.is_masked) return scatter(if_running(lanes_.spread(address), index), to_stored(value));
        tag(b_.CreateAlignedStore(to_stored(value), element_address(lanes_, access_, address, index),
                                  llvm::Align(1)));
    }

    // The processor's masked stores are slow on AMD, and a short vector is rare.
    void write_lanes(Value* address, Value* index, Value* value, Value* count) const {
        if (count == b_.getInt64(lanes_.count)) return write(address, index, lanes_.spread(value));
        Value* stored = to_stored(lanes_.spread(value));
        llvm::AllocaInst* copy = lanes_.allocate(stored->getType());
        b_.CreateStore(stored, copy);
        b_.CreateMemCpy(element_address(lanes_, access_, address, index), llvm::Align(1), copy,
                        llvm::Align(1), b_.CreateMul(count, b_.getInt64(access_.stride)));
    }

private:
    [[nodiscard]] llvm::Type* stored_type() const {
        if (access_.format == Format::pointer) return b_.getPtrTy();
        return access_.format == Format::f64 ? b_.getDoubleTy()
                                             : b_.getIntNTy(8 * ir::size_of(access_.format));
    }

    // Tells LLVM that regions never overlap.
    void tag(llvm::Instruction* instruction) const {
        llvm::MDBuilder metadata(b_.getContext());
        const std::string name =
            std::to_string(static_cast<int>(access_.region)) + ' ' + std::to_string(access_.field.index());
        llvm::MDNode* kind = metadata.createTBAAScalarTypeNode(name, metadata.createTBAARoot("shoal"));
        instruction->setMetadata(llvm::LLVMContext::MD_tbaa, metadata.createTBAAStructTagNode(kind, kind, 0));
    }

    Value* load(llvm::Type* type, Value* address) const {
        llvm::LoadInst* value =
            b_.CreateAlignedLoad(type, address, llvm::Align(1), access_.region == ir::Region::shared);
        tag(value);
        return value;
    }

    Value* read_one(Value* address, Value* index, llvm::Type* type) const {
        return convert(load(stored_type(), element_address(lanes_, access_, address, index)), type);
    }

    Value* read_row(Value* address, Value* first) const {
        return load(lanes_.wide(stored_type()), element_address(lanes_, access_, address, first));
    }

    // The processor's own gather is slower than this on AMD, and on Intel since the fix for Downfall.
    Value* gather(Value* address, Value* index) const {
        if (is_varying(index)) index = lanes_.select(lanes_.mask, index, b_.getInt64(0));
        return load_each(element_address(lanes_, access_, address, index));
    }

    Value* load_each(Value* addresses) const {
        if (!is_varying(addresses)) return load(stored_type(), addresses);
        std::vector<Value*> values;
        values.reserve(lanes_.count);
        for (int lane = 0; lane < lanes_.count; ++lane)
            values.push_back(load(stored_type(), b_.CreateExtractElement(addresses, lane)));
        return lanes_.from_scalars(std::move(values)).value;
    }

    void scatter(Value* addresses, Value* values) const {
        const auto of_lane = [&](Value* all, int lane) {
            return is_varying(all) ? b_.CreateExtractElement(all, lane) : all;
        };
        for (int lane = 0; lane < lanes_.count; ++lane)
            tag(b_.CreateAlignedStore(of_lane(values, lane), of_lane(addresses, lane), llvm::Align(1)));
    }

    // The element's address, or on an idle lane that of a word that nothing else uses.
    Value* if_running(Value* address, Value* index) const {
        Value* element = element_address(lanes_, access_, address, index);
        Value* is_running = is_varying(element) ? lanes_.mask : lanes_.any(lanes_.mask);
        if (is_running == b_.getTrue()) return element;
        llvm::AllocaInst* spare = lanes_.allocate(stored_type());
        llvm::IRBuilder<>(spare->getParent(), std::next(spare->getIterator()))
            .CreateStore(llvm::Constant::getNullValue(stored_type()), spare);
        return lanes_.select(is_running, element, spare);
    }

    Value* convert(Value* stored, llvm::Type* type) const {
        if (!type->isIntegerTy()) return stored;
        if (type->isIntegerTy(1)) return b_.CreateIsNotNull(stored);
        const bool is_signed = access_.format == Format::i8 || access_.format == Format::i32;
        return b_.CreateIntCast(stored, lanes_.shaped(type, stored), is_signed);
    }

    Value* to_stored(Value* value) const {
        return stored_type()->isIntegerTy() ? b_.CreateZExtOrTrunc(value, lanes_.shaped(stored_type(), value))
                                            : value;
    }

    const Lanes& lanes_;
    llvm::IRBuilder<>& b_;
    const ir::Access& access_;
};

void prefetch(llvm::IRBuilder<>& b, Value* address) {
    Value* for_reading = b.getInt32(0);
    Value* into_every_cache = b.getInt32(3);
    Value* as_data = b.getInt32(1);
    b.CreateIntrinsic(llvm::Intrinsic::prefetch, {b.getPtrTy()},
                      {address, for_reading, into_every_cache, as_data});
}

}  // namespace

Value* element_address(const Lanes& lanes, const ir::Access& access, Value* address, Value* index) {
    llvm::IRBuilder<>& b = lanes.b;
    if (index != b.getInt64(0))
        address = b.CreateGEP(llvm::ArrayType::get(b.getInt8Ty(), access.stride), address, index);
    return access.offset == 0 ? address : b.CreateGEP(b.getInt8Ty(), address, b.getInt64(access.offset));
}

Shaped emit_memory(const Lanes& lanes, const Inst& inst, std::span<const Shaped> args, llvm::Type* type) {
    const MemoryAccess access(lanes, inst.access);
    const auto arg = [&](std::size_t n) { return args[n].value; };
    switch (inst.op) {
        case Op::read_memory: return access.read(args[0], args[1], type);
        case Op::read_window: return {access.read_window(arg(0), arg(1), arg(2), type)};
        case Op::write_memory: access.write(arg(0), arg(1), arg(2)); break;
        case Op::write_lanes: access.write_lanes(arg(0), arg(1), arg(2), arg(3)); break;
        case Op::copy_memory:
            lanes.b.CreateMemCpy(arg(0), llvm::Align(1), arg(1), llvm::Align(1), arg(2));
            break;
        case Op::prefetch: prefetch(lanes.b, arg(0)); break;
        default:
            throw std::logic_error("LLVM has no translation of `" + std::string(ir::name_of(inst.op)) + "`");
    }
    return {};
}

}  // namespace shoal::codegen
