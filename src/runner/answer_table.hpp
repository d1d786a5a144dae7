// The answers that one thread has worked out in a stage, by the inputs that gave them.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "base/mix.hpp"
#include "ir/inst.hpp"

namespace shoal::runner {

class AnswerTable {
public:
    void clear() {
        if (!answers_.empty()) answers_.clear();
    }

    // Null if there is none.
    const std::vector<ir::Word>* find(ir::MemoId question, std::span<const ir::Word> inputs) {
        const auto found = answers_.find(key_for(question, inputs));
        return found == answers_.end() ? nullptr : &found->second;
    }

    void add(ir::MemoId question, std::span<const ir::Word> inputs, std::span<const ir::Word> answer) {
        answers_.try_emplace(key_for(question, inputs), answer.begin(), answer.end());
    }

private:
    using Key = std::vector<ir::Word>;

    struct Hash {
        std::size_t operator()(const Key& key) const {
            std::uint64_t hash = 0;
            for (const ir::Word word : key) hash = mix(hash, word);
            return hash;
        }
    };

    const Key& key_for(ir::MemoId question, std::span<const ir::Word> inputs) {
        key_.assign(inputs.begin(), inputs.end());
        key_.push_back(question.index());
        return key_;
    }

    std::unordered_map<Key, std::vector<ir::Word>, Hash> answers_;
    Key key_;
};

}  // namespace shoal::runner
