// What nearly every part of the checker needs. A part names the other parts that it uses in its constructor.
#pragma once

#include "check/foundations/builder.hpp"
#include "check/foundations/columns.hpp"
#include "check/foundations/diagnostics.hpp"
#include "check/foundations/scope.hpp"
#include "check/foundations/set.hpp"
#include "check/foundations/symbols.hpp"
#include "check/foundations/types.hpp"

namespace shoal::check {

struct Foundations {
    const syntax::Model& model;
    ir::Program& program;
    Scope& scope;
    Diagnostics& diagnostics;
    Symbols& symbols;
    Types& types;
    Builder& builder;
};

class Part {
protected:
    explicit Part(const Foundations& foundations)
        : model_(foundations.model),
          program_(foundations.program),
          scope_(foundations.scope),
          diagnostics_(foundations.diagnostics),
          symbols_(foundations.symbols),
          types_(foundations.types),
          b_(foundations.builder) {}

    const syntax::Model& model_;
    ir::Program& program_;
    Scope& scope_;
    Diagnostics& diagnostics_;
    Symbols& symbols_;
    Types& types_;
    Builder& b_;
};

}  // namespace shoal::check
