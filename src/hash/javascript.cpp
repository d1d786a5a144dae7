#include "hash/javascript.hpp"

#include <array>
#include <memory>
#include <stdexcept>
#include <utility>

namespace shoal::hash {
namespace {

using String = std::unique_ptr<OpaqueJSString, decltype(&JSStringRelease)>;

String string_of(const std::string& text) {
    return {JSStringCreateWithUTF8CString(text.c_str()), JSStringRelease};
}

JSValueRef value_of(JSContextRef context, const std::string& text) {
    return JSValueMakeString(context, string_of(text).get());
}

std::string text_of(JSContextRef context, JSValueRef value) {
    const String string(JSValueToStringCopy(context, value, nullptr), JSStringRelease);
    if (!string) return "";
    std::string text(JSStringGetMaximumUTF8CStringSize(string.get()), '\0');
    text.resize(std::max<std::size_t>(JSStringGetUTF8CString(string.get(), text.data(), text.size()), 1) - 1);
    return text;
}

void define(JSContextRef context, JSObjectRef holder, const std::string& name, JSValueRef value) {
    JSObjectSetProperty(context, holder, string_of(name).get(), value,
                        kJSPropertyAttributeReadOnly | kJSPropertyAttributeDontEnum, nullptr);
}

JSValueRef evaluate(JSContextRef context, JSObjectRef /*function*/, JSObjectRef /*self*/, std::size_t count,
                    const JSValueRef* arguments, JSValueRef* exception) {
    if (count != 2) return JSValueMakeUndefined(context);
    return JSEvaluateScript(context, string_of(text_of(context, arguments[0])).get(), nullptr,
                            string_of(text_of(context, arguments[1])).get(), 1, exception);
}

}  // namespace

JSValueRef JavaScript::Arguments::at(std::size_t n) const {
    return n < values_.size() ? values_[n] : JSValueMakeUndefined(context_);
}

std::string JavaScript::Arguments::text(std::size_t n) const {
    return text_of(context_, at(n));
}

double JavaScript::Arguments::number(std::size_t n) const {
    return JSValueToNumber(context_, at(n), nullptr);
}

std::span<std::byte> JavaScript::Arguments::bytes(std::size_t n) const {
    JSObjectRef array = JSValueToObject(context_, at(n), nullptr);
    if (array == nullptr) return {};
    return {static_cast<std::byte*>(JSObjectGetTypedArrayBytesPtr(context_, array, nullptr)),
            JSObjectGetTypedArrayByteLength(context_, array, nullptr)};
}

JavaScript::JavaScript()
    : context_(JSGlobalContextCreate(nullptr)), host_(JSObjectMake(context_, nullptr, nullptr)) {
    define(context_, JSContextGetGlobalObject(context_), "shoalHost", host_);
    define(context_, host_, "evaluate", JSObjectMakeFunctionWithCallback(context_, nullptr, evaluate));
}

JavaScript::~JavaScript() {
    JSGlobalContextRelease(context_);
}

void JavaScript::provide(const std::string& name, Function function) {
    static JSClassRef callable = [] {
        JSClassDefinition definition = kJSClassDefinitionEmpty;
        definition.callAsFunction = on_call;
        return JSClassCreate(&definition);
    }();
    define(context_, host_, name,
           JSObjectMake(context_, callable, &provided_.emplace_back(Provided{this, std::move(function)})));
}

JSValueRef JavaScript::on_call(JSContextRef context, JSObjectRef function, JSObjectRef /*self*/,
                               std::size_t count, const JSValueRef* arguments, JSValueRef* exception) {
    const auto* provided = static_cast<const Provided*>(JSObjectGetPrivate(function));
    try {
        const Result result = provided->function({context, {arguments, count}});
        if (const auto* number = std::get_if<double>(&result)) return JSValueMakeNumber(context, *number);
        if (const auto* text = std::get_if<std::string>(&result)) return value_of(context, *text);
    } catch (...) {
        provided->owner->failure_ = std::current_exception();
        *exception = value_of(context, "the run is over");
    }
    return JSValueMakeUndefined(context);
}

void JavaScript::rethrow(JSValueRef exception) {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    if (exception != nullptr)
        throw std::logic_error("the HASH runtime threw " + text_of(context_, exception));
}

void JavaScript::run(const std::string& source, const std::string& name) {
    JSValueRef exception = nullptr;
    JSEvaluateScript(context_, string_of(source).get(), nullptr, string_of(name).get(), 1, &exception);
    rethrow(exception);
}

std::string JavaScript::call(const std::string& function, const std::string& first,
                             const std::string& second) {
    JSValueRef exception = nullptr;
    JSValueRef found =
        JSObjectGetProperty(context_, JSContextGetGlobalObject(context_), string_of(function).get(), nullptr);
    const std::array arguments{value_of(context_, first), value_of(context_, second)};
    JSValueRef result = JSObjectCallAsFunction(context_, JSValueToObject(context_, found, nullptr), nullptr,
                                               arguments.size(), arguments.data(), &exception);
    rethrow(exception);
    return text_of(context_, result);
}

}  // namespace shoal::hash
