#include "base/buffer.hpp"

#include <sys/mman.h>

#include <atomic>
#include <cstdlib>
#include <memory>
#include <new>

namespace shoal {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t mapped_from = std::size_t{1} << 20;
constexpr std::size_t stagger_step = 576;
constexpr std::size_t stagger_count = 32;

std::size_t mapped_size(std::size_t size) {
    const std::size_t needed = size + 2 * Buffer::margin + stagger_step * stagger_count;
    return (needed + huge_page - 1) / huge_page * huge_page;
}

}  // namespace

Buffer::Buffer(std::size_t size) : size_(size) {
    if (size < mapped_from) {
        block_ = std::calloc(size + 2 * margin, 1);
        if (block_ == nullptr) throw std::bad_alloc();
        data_ = static_cast<std::byte*>(block_) + margin;
        return;
    }
    void* block =
        mmap(nullptr, mapped_size(size), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) throw std::bad_alloc();
    madvise(block, mapped_size(size), MADV_HUGEPAGE);
    block_ = block;

    // Columns that all began on a page boundary would compete for the same cache sets.
    static std::atomic<std::size_t> made = 0;
    data_ = static_cast<std::byte*>(block) + margin + stagger_step * (made++ % stagger_count);
}

void ask_for_huge_pages(void* start, std::size_t bytes) {
    if (std::align(huge_page, huge_page, start, bytes) != nullptr)
        madvise(start, bytes / huge_page * huge_page, MADV_HUGEPAGE);
}

Buffer::~Buffer() {
    if (size_ < mapped_from) {
        std::free(block_);
    } else {
        munmap(block_, mapped_size(size_));
    }
}

}  // namespace shoal
