#include <atomic>
#include <cstdint>

#include "base/threads.hpp"

namespace shoal {
namespace {

std::atomic<std::size_t> task_size_limit = SIZE_MAX;

}  // namespace

std::size_t task_size(std::size_t usual) {
    return std::min(usual, task_size_limit.load(std::memory_order_relaxed));
}

TaskSizeLimit::TaskSizeLimit(std::size_t items) : outer_limit_(task_size_limit.exchange(items)) {}

TaskSizeLimit::~TaskSizeLimit() {
    task_size_limit = outer_limit_;
}

}  // namespace shoal
