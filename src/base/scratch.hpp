// A vector that leaves its new elements unset, so that threads can fill it without one clearing it first.
#pragma once

#include <memory>
#include <vector>

namespace shoal {

template <class T>
struct UnsetAllocator : std::allocator<T> {
    UnsetAllocator() = default;
    template <class Other>
    UnsetAllocator(const UnsetAllocator<Other>& /*other*/) {}

    template <class Element>
    void construct(Element* place) {
        ::new (static_cast<void*>(place)) Element;
    }
};

template <class T>
using Scratch = std::vector<T, UnsetAllocator<T>>;

}  // namespace shoal
