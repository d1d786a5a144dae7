// Zeroed memory for large arrays, which costs nothing until it is touched.
#pragma once

#include <cstddef>
#include <utility>

namespace shoal {

// Bytes with a readable margin at both ends, so that a vector load may overhang the last element and
// element -1 (nobody) may be read on an idle lane.
class Buffer {
public:
    static constexpr std::size_t margin = 512;

    Buffer() = default;
    explicit Buffer(std::size_t size);
    Buffer(Buffer&& other) noexcept { swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Buffer();

    void swap(Buffer& other) noexcept {
        std::swap(block_, other.block_);
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
    }

    [[nodiscard]] std::size_t size() const { return size_; }

    template <class T = std::byte>
    [[nodiscard]] T* as() const {
        return reinterpret_cast<T*>(data_);
    }

    // Room for `count` elements. What the buffer held is lost if it has to grow.
    template <class T>
    T* room_for(std::size_t count) {
        if (data_ == nullptr || size_ < count * sizeof(T)) {
            *this = Buffer();
            *this = Buffer((count + count / 8) * sizeof(T));
        }
        return as<T>();
    }

private:
    void* block_ = nullptr;
    std::byte* data_ = nullptr;
    std::size_t size_ = 0;
};

void ask_for_huge_pages(void* start, std::size_t bytes);

// Makes room in a vector or a string that is to be filled. Small pages would cost more than the filling.
template <class Container>
void reserve_large(Container& container, std::size_t count) {
    container.reserve(count);
    ask_for_huge_pages(container.data(), count * sizeof(*container.data()));
}

}  // namespace shoal
