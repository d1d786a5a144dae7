// WebAssembly has threads only on pages that are served with special headers, so Shoal uses one.
#include "base/threads.hpp"

namespace shoal {

struct Threads::Arena {};

Threads::Threads(int /*count*/) : count_(1) {}

Threads::~Threads() = default;

void Threads::share_out(std::size_t tasks, const std::function<void(std::size_t, int)>& work) {
    for (std::size_t task = 0; task < tasks; ++task) work(task, 0);
}

// The one stack is made deep when the program is linked.
void with_deep_stack(const std::function<void()>& work) {
    work();
}

int deep_stacks_at_once() {
    return 1;
}

}  // namespace shoal
