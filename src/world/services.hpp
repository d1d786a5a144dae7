// The functions that services.def lists. ops.def gives their arguments, and each may throw a Failure.
#pragma once

#include "world/world.hpp"

namespace shoal::world {

using Service = void(Worker& worker, const ir::Inst& inst, const Word* args, Word* results);

namespace services {
#define SERVICE(name) Service name;
#include "world/services.def"
#undef SERVICE
}  // namespace services

// A point among the arguments or the results.
inline Vec vector_at(const Word* words, int dimensions) {
    return {ir::number_of(words[0]), ir::number_of(words[1]), dimensions == 3 ? ir::number_of(words[2]) : 0};
}

inline void put_vector(const Vec& vector, int dimensions, Word* words) {
    for (int a = 0; a < dimensions; ++a) words[a] = ir::word_of(vector[a]);
}

// Null for the operations that each back end does for itself.
inline Service* service_for(ir::Op op) {
    switch (op) {
#define SERVICE(name) \
    case ir::Op::name: return services::name;
#include "world/services.def"
#undef SERVICE
        default: return nullptr;
    }
}

}  // namespace shoal::world
