// MPI ends the whole job on any error of its own, so no result needs checking.
#include "sweep/ranks.hpp"

#include <mpi.h>

namespace shoal::sweep {
namespace {

class MpiRanks final : public Ranks {
public:
    MpiRanks() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &own_);
        MPI_Comm_size(MPI_COMM_WORLD, &count_);
        MPI_Comm node = MPI_COMM_NULL;
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
        MPI_Comm_size(node, &count_on_node_);
        MPI_Comm_free(&node);
    }

    [[nodiscard]] int own() const override { return own_; }
    [[nodiscard]] int count() const override { return count_; }
    [[nodiscard]] int count_on_node() const override { return count_on_node_; }

    void send(int to, const std::string& text) override {
        MPI_Send(text.data(), static_cast<int>(text.size()), MPI_CHAR, to, 0, MPI_COMM_WORLD);
    }

    std::optional<Letter> poll() override {
        int has_come = 0;
        MPI_Status status;
        MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_come, &status);
        if (has_come == 0) return std::nullopt;
        int size = 0;
        MPI_Get_count(&status, MPI_CHAR, &size);
        Letter letter{status.MPI_SOURCE, std::string(size, '\0')};
        MPI_Recv(letter.text.data(), size, MPI_CHAR, letter.from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        return letter;
    }

    void part() override { MPI_Finalize(); }

private:
    int own_ = 0;
    int count_ = 1;
    int count_on_node_ = 1;
};

}  // namespace
}  // namespace shoal::sweep

shoal::sweep::Ranks* shoal_join_ranks() {
    static shoal::sweep::MpiRanks ranks;
    return &ranks;
}
