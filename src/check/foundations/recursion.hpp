// The grammar is recursive: a filter holds an expression, and an agent block holds statements. These two
// interfaces are the only way for a part to call one above it.
#pragma once

#include "check/foundations/values.hpp"

namespace shoal::check {

class ExpressionLowering {
public:
    // `expected` is a hint that gives enum values and quoted text their meaning. It may be null.
    virtual Value expression(const Expr& expr, const Type* expected) = 0;

    // Inlines one of the prelude's defs. The arguments must have its parameters' types.
    virtual Value call_prelude(const std::string& name, const std::vector<Value>& args) = 0;

protected:
    ~ExpressionLowering() = default;
};

class BlockLowering {
public:
    virtual void block(const syntax::Statements& statements) = 0;

    // The same, in the present scope. A def is part of an expression, and so is no level of nesting.
    virtual void lines(const syntax::Statements& statements) = 0;

protected:
    ~BlockLowering() = default;
};

}  // namespace shoal::check
