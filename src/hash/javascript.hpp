// A JavaScript world, through JavaScriptCore's C interface.
#pragma once

#include <JavaScriptCore/JavaScript.h>

#include <exception>
#include <functional>
#include <list>
#include <span>
#include <string>
#include <variant>

namespace shoal::hash {

class JavaScript {
public:
    class Arguments {
    public:
        Arguments(JSContextRef context, std::span<const JSValueRef> values)
            : context_(context), values_(values) {}

        [[nodiscard]] std::string text(std::size_t n) const;
        [[nodiscard]] double number(std::size_t n) const;

        // A typed array's own memory.
        template <class T>
        [[nodiscard]] std::span<T> array(std::size_t n) const {
            const std::span<std::byte> memory = bytes(n);
            return {reinterpret_cast<T*>(memory.data()), memory.size() / sizeof(T)};
        }

    private:
        [[nodiscard]] JSValueRef at(std::size_t n) const;
        [[nodiscard]] std::span<std::byte> bytes(std::size_t n) const;

        JSContextRef context_;
        std::span<const JSValueRef> values_;
    };

    using Result = std::variant<std::monostate, double, std::string>;
    using Function = std::function<Result(const Arguments&)>;

    // It has the global `shoalHost`, with `evaluate(source, path)`.
    JavaScript();
    ~JavaScript();
    JavaScript(const JavaScript&) = delete;
    JavaScript& operator=(const JavaScript&) = delete;

    // Adds to `shoalHost`. What the function throws comes out of run() or call(), even if a script catches
    // it.
    void provide(const std::string& name, Function function);

    // An exception that reaches these is a fault of Shoal's own.
    void run(const std::string& source, const std::string& name);
    std::string call(const std::string& function, const std::string& first, const std::string& second);

private:
    struct Provided {
        JavaScript* owner;
        Function function;
    };

    static JSValueRef on_call(JSContextRef context, JSObjectRef function, JSObjectRef self, std::size_t count,
                              const JSValueRef* arguments, JSValueRef* exception);
    void rethrow(JSValueRef exception);

    JSGlobalContextRef context_;
    JSObjectRef host_;
    std::list<Provided> provided_;
    std::exception_ptr failure_;
};

}  // namespace shoal::hash
