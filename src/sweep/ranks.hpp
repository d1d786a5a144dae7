// The processes of an MPI job. The code behind this is a module, so that only such a job loads MPI.
#pragma once

#include <optional>
#include <string>

namespace shoal::sweep {

class Ranks {
public:
    struct Letter {
        int from;
        std::string text;
    };

    virtual ~Ranks() = default;

    [[nodiscard]] virtual int own() const = 0;
    [[nodiscard]] virtual int count() const = 0;
    [[nodiscard]] virtual int count_on_node() const = 0;
    virtual void send(int to, const std::string& text) = 0;
    virtual std::optional<Letter> poll() = 0;

    // If a rank ends without this, the launcher ends all the others.
    virtual void part() = 0;
};

}  // namespace shoal::sweep

extern "C" [[gnu::visibility("default")]] shoal::sweep::Ranks* shoal_join_ranks();
