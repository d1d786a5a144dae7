// The ways in which Shoal says no. Each is the doing of a model or an input; a fault of Shoal's own
// is a std::logic_error instead.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace shoal {

/// One problem at one place in a text.
struct Diagnostic {
    std::string file;
    int line = 0;    ///< from 1
    int column = 0;  ///< from 1, in characters
    int length = 1;  ///< in characters
    std::string message;
    std::string hint;  ///< what to write instead; may be empty
    std::string line_text;
    bool is_warning = false;  ///< the model still compiles, and means what it says

    /// `file:line:column`, the cause, the line with a caret under the place, and the hint.
    [[nodiscard]] std::string text() const;
};

class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A bad option, param value or input file.
class InputError : public Error {
public:
    using Error::Error;
};

/// A model that does not compile.
class CompileError : public InputError {
public:
    explicit CompileError(std::vector<Diagnostic> diagnostics);
    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

/// A model that went wrong while it ran. The message names the tick and the agent.
class RunError : public Error {
public:
    explicit RunError(Diagnostic diagnostic);
    [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }

private:
    Diagnostic diagnostic_;
};

/// A run that was stopped from outside.
class Interrupted : public Error {
public:
    Interrupted() : Error("interrupted") {}
};

}  // namespace shoal
#pragma GCC visibility pop
