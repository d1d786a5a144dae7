// What ranks send each other. No message is empty.
#pragma once

#include "sweep/result.hpp"

namespace shoal::sweep {

// What the other ranks need from rank 0, beside the command line that they all have.
struct Job {
    std::string model_source;
    std::uint64_t seed = 0;
    Points points;

    // Each rank reads the maps and tables for itself, and these tell it whether its copies are the same.
    std::vector<std::string> file_hashes;
};

Job job_of(const Design& design);

std::string pack(const Job& job);
Job unpack_job(const std::string& message);

std::string pack(const Result& result);
Result unpack_result(const std::string& message);

}  // namespace shoal::sweep
