// A compiled Pets model. It never changes, so copies are cheap and any threads may share it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shoal/declarations.hpp"
#include "shoal/error.hpp"
#include "shoal/explanation.hpp"
#include "shoal/topology.hpp"

#pragma GCC visibility push(default)
namespace shoal {

/// Only `topology` changes results.
struct CompileOptions {
    int lanes = 0;                     ///< 1, 2, 4 or 8; 0 is the processor's width
    bool reference = false;            ///< run in the reference interpreter instead of as machine code
    std::optional<Topology> topology;  ///< in place of the model's `world:`

    /// If nobody will watch, then plots, labels and `line-to:` are checked, and left out.
    bool is_watched = true;
};

class Model {
public:
    /// Throws CompileError. `name` stands for the file in messages.
    static Model from_source(std::string_view source, const std::string& name = "model",
                             const CompileOptions& options = {});

    /// A `.pet` file, or the name of a shipped model. Throws InputError if it is neither.
    static Model load(const std::string& path_or_name, const CompileOptions& options = {});

    [[nodiscard]] const Declarations& declarations() const;

    /// Those of a run with these params, as Simulation::declarations() gives them. Throws InputError or
    /// RunError.
    [[nodiscard]] Declarations declarations_for(const Params& params, const std::string& preset = "") const;

    /// Lines that compile, but are unlikely to do what their author meant. They are in source order.
    [[nodiscard]] const std::vector<Diagnostic>& warnings() const;

    /// The text, as UTF-8 with "\n" line ends, and its SHA-256 in hexadecimal.
    [[nodiscard]] const std::string& source() const;
    [[nodiscard]] std::string sha256() const;

    /// The one that it was compiled with in place of its own, if any.
    [[nodiscard]] const std::optional<Topology>& topology() const;

    /// The value of every param: its default, then the preset's if one is named, then the one given.
    /// Throws InputError for an unknown name or a value of the wrong type.
    [[nodiscard]] Params resolve_params(const Params& given, const std::string& preset = "") const;

    /// Block by block, whether it runs on threads and vector lanes, and if not, which line prevents it.
    [[nodiscard]] std::string explain() const;

    /// The same as data, in order of line. There are none for the reference interpreter.
    [[nodiscard]] std::vector<Explanation> explanations() const;

    /// The core IR as it runs. Its form may change between versions.
    [[nodiscard]] std::string intermediate_code() const;

    [[nodiscard]] double compile_ms() const;

    struct Compiled;

private:
    friend class Simulation;
    explicit Model(std::shared_ptr<const Compiled> compiled) : compiled_(std::move(compiled)) {}
    std::shared_ptr<const Compiled> compiled_;
};

struct ShippedModel {
    std::string name;
    std::string summary;
    std::string source;
};

/// The models that are built in, by name.
const std::vector<ShippedModel>& shipped_models();

/// Throws InputError, with a suggestion, if there is none of that name.
const ShippedModel& shipped_model(const std::string& name);

/// Such as "0.2.0". Identical bits are promised within one version.
const char* version();

}  // namespace shoal
#pragma GCC visibility pop
