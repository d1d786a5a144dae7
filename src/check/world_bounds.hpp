// The code of the `world:` section, which works out the bounds from the params.
#pragma once

#include "check/builder.hpp"
#include "check/diagnostics.hpp"
#include "check/operands.hpp"

namespace shoal::check {

class WorldBounds {
public:
    WorldBounds(const syntax::Model& model, const ir::Program& program, Diagnostics& diagnostics,
                Builder& builder, Operands& operands)
        : model_(model), program_(program), diagnostics_(diagnostics), b_(builder), operands_(operands) {}

    void lower_section();

private:
    struct Ends {
        Reg lo;
        Reg hi;
    };

    Ends written_ends(int axis);
    Ends given_ends(const Axis& given, Ends written);

    const syntax::Model& model_;
    const ir::Program& program_;
    Diagnostics& diagnostics_;
    Builder& b_;
    Operands& operands_;
};

}  // namespace shoal::check
