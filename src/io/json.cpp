#include "io/json.hpp"

#include <fmt/format.h>

#include <cctype>
#include <nlohmann/json.hpp>
#include <set>

#include "base/text.hpp"

namespace shoal::io {
namespace {

class Parser {
public:
    Parser(const JsonFile& file, std::string_view text) : file_(file), text_(text) {}

    Json document() {
        Json root = value(0, "");
        accept(';');
        if (skip_blanks(); at_ < text_.size())
            file_.refuse(at_, "there is more here after the end of the JSON");
        return root;
    }

private:
    [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    void skip_blanks() {
        for (;;) {
            const std::string_view rest = text_.substr(at_);
            if (rest.starts_with("//")) {
                at_ = std::min(text_.find('\n', at_), text_.size());
            } else if (rest.starts_with("/*")) {
                const std::size_t end = text_.find("*/", at_ + 2);
                if (end == std::string_view::npos)
                    file_.refuse(at_, "this comment never ends", "close it with */");
                at_ = end + 2;
            } else if (rest.starts_with("\u00A0")) {
                at_ += 2;
            } else if (peek() == ' ' || peek() == '\t' || peek() == '\n') {
                ++at_;
            } else {
                return;
            }
        }
    }

    bool accept(char wanted) {
        skip_blanks();
        if (peek() != wanted) return false;
        ++at_;
        return true;
    }

    [[noreturn]] void expected(const std::string& what) const {
        const bool is_curly = text_.substr(at_).starts_with("“") || text_.substr(at_).starts_with("”");
        file_.refuse(
            at_, fmt::format("expected {} here{}", what, at_ == text_.size() ? ", but the file ends" : ""),
            is_curly ? "this is a curly quote; type a plain \"" : "");
    }

    std::string word() {
        const std::size_t start = at_;
        while (std::isalnum(static_cast<unsigned char>(peek())) != 0 ||
               std::string_view("_$+-.").find(peek()) != std::string_view::npos)
            ++at_;
        return std::string(text_.substr(start, at_ - start));
    }

    std::string string() {
        const std::size_t start = at_;
        const char quote = text_[at_++];
        std::string strict = "\"";
        for (; peek() != quote; ++at_) {
            if (peek() == '\0' || peek() == '\n')
                file_.refuse(start, "this text never ends", fmt::format("close it with {}", quote));
            if (peek() == '\\' && at_ + 1 < text_.size()) {
                if (text_[++at_] != '\'') strict += '\\';
            } else if (peek() == '"') {
                strict += '\\';
            }
            strict += peek() == '\t' ? "\\t" : std::string(1, peek());
        }
        ++at_;
        if (strict.find('\\') == std::string::npos) return strict.substr(1);
        const auto decoded = nlohmann::json::parse(strict + '"', nullptr, false);
        if (!decoded.is_string())
            file_.refuse(start, "this text has a `\\` that starts no escape", "write `\\\\` for a backslash");
        return decoded.get<std::string>();
    }

    void member_key(Json& member, std::set<std::string>& keys) {
        member.key_offset = at_;
        const bool is_quoted = peek() == '"' || peek() == '\'';
        member.key = is_quoted ? string() : word();
        if (!is_quoted && member.key.empty()) expected("a key");
        if (!keys.insert(member.key).second)
            file_.refuse(member.key_offset, fmt::format("the key `{}` appears twice", member.key),
                         "remove one");
        if (!accept(':')) expected(fmt::format("`:` after `{}`", member.key));
    }

    void items(Json& holder, char closer, int depth, const std::string& key) {
        constexpr int deepest = 200;
        if (depth > deepest)
            file_.refuse(holder.offset, fmt::format("brackets are nested more than {} deep", deepest));
        std::set<std::string> keys;
        while (!accept(closer)) {
            Json head{.key = key};
            if (closer == '}') member_key(head, keys);
            Json& item = holder.items.emplace_back(value(depth + 1, head.key));
            if (closer == '}') item.key = head.key;
            item.key_offset = head.key_offset;
            const std::size_t end = at_;
            if (accept(',') || peek() == closer) continue;
            if (at_ == text_.size() || peek() == '}' || peek() == ']') expected(fmt::format("`{}`", closer));
            file_.refuse(end, head.key.empty()
                                  ? "a comma is missing here"
                                  : fmt::format("a comma is missing here, after a value of `{}`", head.key));
        }
    }

    Json value(int depth, const std::string& key) {
        skip_blanks();
        Json made{.offset = at_};
        if (accept('{') || accept('[')) {
            made.kind = text_[made.offset] == '{' ? Json::Kind::object : Json::Kind::array;
            items(made, made.kind == Json::Kind::object ? '}' : ']', depth, key);
        } else if (peek() == '"' || peek() == '\'') {
            made.kind = Json::Kind::string;
            made.text = string();
        } else if (made.text = word(); made.text == "true" || made.text == "false") {
            made.kind = Json::Kind::boolean;
            made.number = made.text == "true" ? 1 : 0;
        } else if (made.text == "Infinity" || made.text == "-Infinity") {
            made.kind = Json::Kind::string;
        } else if (const std::optional<double> number = parse_number(made.text)) {
            made.kind = Json::Kind::number;
            made.number = *number;
        } else if (made.text != "null") {
            at_ = made.offset;
            expected(key.empty() ? "a value" : fmt::format("a value for `{}`", key));
        }
        return made;
    }

    const JsonFile& file_;
    std::string_view text_;
    std::size_t at_ = 0;
};

}  // namespace

const Json* Json::find(std::string_view name) const {
    const auto found = std::ranges::find(items, name, &Json::key);
    return found == items.end() || found->kind == Kind::null ? nullptr : &*found;
}

JsonFile::JsonFile(Source source) : source_(std::move(source)) {
    root_ = Parser(*this, source_.text).document();
}

JsonFile JsonFile::read(const std::string& path) {
    constexpr std::size_t most_bytes = std::size_t{1} << 30;
    return JsonFile({path, read_text(path, most_bytes)});
}

void JsonFile::refuse(std::size_t offset, const std::string& message, const std::string& hint) const {
    throw CompileError({source_.diagnose({source_.locate(offset), message, hint})});
}

std::string JsonFile::place(std::size_t offset) const {
    const Location where = source_.locate(offset);
    return fmt::format("{}:{}:{}", source_.name, where.line, where.column);
}

std::string json_string(const std::string& text) {
    return nlohmann::json(text).dump();
}

}  // namespace shoal::io
