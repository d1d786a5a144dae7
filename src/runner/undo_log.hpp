// The storage behind an abi::UndoLog.
#pragma once

#include <vector>

#include "abi/abi.hpp"

namespace shoal::runner {

class UndoLog {
public:
    [[nodiscard]] abi::UndoLog* view() { return &view_; }

    void clear() { view_.size = 0; }
    void extend();

    // Puts back all that has been overwritten.
    void undo();

private:
    void drop_repeats();

    abi::UndoLog view_{};
    std::vector<ir::Word> places_;
    std::vector<ir::Word> words_;
};

}  // namespace shoal::runner
