#include "syntax/lexer.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <utility>

#include "base/text.hpp"
#include "syntax/foreign_idioms.hpp"

namespace shoal::syntax {
namespace {

constexpr std::u32string_view long_comment = U"\"\"\"";

// Longest first, so that `:=` is not read as `:`.
constexpr auto symbols =
    std::to_array<std::string_view>({":=", "+=", "-=", "!=", "<=", ">=", "..", "+", "-", "*", "/", "%",
                                     "=",  "<",  ">",  "(",  ")",  "[",  "]",  ",", ":", ".", "|", "_"});

utf8proc_category_t category(char32_t c) {
    return utf8proc_category(static_cast<utf8proc_int32_t>(c));
}

bool is_letter(char32_t c) {
    return category(c) >= UTF8PROC_CATEGORY_LU && category(c) <= UTF8PROC_CATEGORY_LO;
}

bool is_digit(char32_t c) {
    return c >= U'0' && c <= U'9';
}

bool is_space(char32_t c) {
    return c == U'\t' || c == U'\f' || category(c) == UTF8PROC_CATEGORY_ZS;
}

bool is_quote(char32_t c) {
    return c == U'"' || c == U'“' || c == U'”' || c == U'„';
}

bool continues_name(char32_t c) {
    const bool is_mark = category(c) == UTF8PROC_CATEGORY_MN || category(c) == UTF8PROC_CATEGORY_MC;
    return is_letter(c) || category(c) == UTF8PROC_CATEGORY_ND || c == U'_' || is_mark;
}

// An accented letter is one name whether it was saved as one character or two.
std::string composed(const std::string& name) {
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
        utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), &std::free);
    return result ? reinterpret_cast<const char*>(result.get()) : name;
}

class Lexer {
public:
    Lexer(const Source& source, std::vector<Problem>& problems)
        : text_(code_points(source.text)), problems_(problems) {}

    Lines run() {
        while (at_ < text_.size()) read_line();
        if (result_.lines.empty()) end_comment();
        return std::move(result_);
    }

private:
    [[nodiscard]] char32_t peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : U'\n';
    }
    [[nodiscard]] std::u32string_view rest() const { return std::u32string_view(text_).substr(at_); }
    [[nodiscard]] std::string since(std::size_t start) const {
        return to_utf8(std::u32string_view(text_).substr(start, at_ - start));
    }
    [[nodiscard]] Location from(std::size_t start) const {
        return {line_, static_cast<int>(start - line_start_) + 1, static_cast<int>(at_ - start)};
    }

    void advance() {
        if (peek() == U'\n') {
            ++line_;
            line_start_ = at_ + 1;
        }
        ++at_;
    }

    void skip_to_line_end() {
        while (peek() != U'\n') advance();
    }

    void read_line() {
        Line line;
        for (; is_space(peek()); advance()) line.indent += peek() == U'\t' ? '\t' : ' ';
        const bool blank = peek() == U'\n';
        try {
            while (peek() != U'\n') read_piece(line);
        } catch (const Problem& problem) {
            problems_.push_back(problem);
            line.broken = true;
            line.tokens.push_back({Token::Kind::symbol, "?", problem.where});
            skip_to_line_end();
        }
        advance();
        if (blank) end_comment();
        if (line.tokens.empty()) return;

        if (line.indent.empty() || result_.lines.empty()) in_model_section_ = false;
        if (line.tokens.size() == 2 && line.tokens[0].is("model") && line.indent.empty()) {
            in_model_section_ = true;
        }
        line.comment = end_comment();
        result_.lines.push_back(std::move(line));
    }

    std::string end_comment() {
        std::string comment(trim(std::exchange(comment_, "")));
        if (result_.lines.empty() && result_.first_comment.empty()) result_.first_comment = comment;
        return comment;
    }

    void read_piece(Line& line) {
        const bool after_key = !line.tokens.empty() && line.tokens.back().is(":");
        if (is_space(peek())) {
            advance();
        } else if (peek() == U'#' || rest().starts_with(long_comment)) {
            const std::string comment = read_comment();
            if (line.tokens.empty()) comment_ += std::string(trim(comment)) + '\n';
        } else if (in_model_section_ && after_key && !line.indent.empty() && !is_quote(peek())) {
            line.tokens.push_back(read_free_text());
        } else {
            line.tokens.push_back(read_token());
        }
    }

    std::string read_comment() {
        if (peek() == U'#') {
            const std::size_t start = ++at_;
            skip_to_line_end();
            return since(start);
        }
        const std::size_t opening = at_;
        at_ += long_comment.size();
        const std::size_t end = text_.find(long_comment, at_);
        if (end == std::u32string::npos) {
            const Location where = from(opening);
            at_ = text_.size();
            throw Problem{where, "this comment never ends", R"(close it with """)"};
        }
        while (at_ < end) advance();
        std::string comment = since(opening + long_comment.size());
        at_ += long_comment.size();
        return comment;
    }

    Token read_free_text() {
        const std::size_t start = at_;
        while (peek() != U'\n' && (!is_space(peek()) || peek(1) != U'#')) advance();
        return {Token::Kind::string, std::string(trim(since(start))), from(start)};
    }

    Token read_token() {
        if (is_letter(peek())) return read_word();
        if (is_digit(peek()) || (peek() == U'.' && is_digit(peek(1)))) return read_number();
        if (is_quote(peek())) return read_string();
        return read_symbol();
    }

    Token read_word() {
        const std::size_t start = at_;
        while (continues_name(peek()) || (peek() == U'-' && (is_letter(peek(1)) || is_digit(peek(1))))) {
            advance();
        }
        return {Token::Kind::word, composed(since(start)), from(start)};
    }

    void skip_digits() {
        while (is_digit(peek()) || (peek() == U'_' && is_digit(peek(1)))) advance();
    }

    Token read_number() {
        const std::size_t start = at_;
        skip_digits();
        if (peek() == U'.' && peek(1) != U'.') {
            advance();
            skip_digits();
        }
        const std::size_t sign = peek(1) == U'-' || peek(1) == U'+' ? 1 : 0;
        if ((peek() == U'e' || peek() == U'E') && is_digit(peek(1 + sign))) {
            at_ += 1 + sign;
            skip_digits();
        }
        if (continues_name(peek()) || (peek() == U'.' && is_digit(peek(1)))) {
            while (continues_name(peek()) || peek() == U'.') advance();
            throw Problem{from(start), fmt::format("`{}` is neither a number nor a name", since(start)),
                          "a name starts with a letter, and a product needs its `*`"};
        }
        const std::optional<double> value = parse_number(since(start));
        if (!value)
            throw Problem{from(start), "this number is out of range", "sizes run from 1e-308 to 1e308"};
        return {Token::Kind::number, since(start), from(start), *value};
    }

    Token read_string() {
        const std::size_t start = at_++;
        while (!is_quote(peek())) {
            if (peek() == U'\n') throw Problem{from(start), "this text never ends", "close it with \""};
            advance();
        }
        std::string text = since(start + 1);
        advance();
        return {Token::Kind::string, std::move(text), from(start)};
    }

    Token read_symbol() {
        const std::size_t start = at_;
        const std::string ahead = to_utf8(rest().substr(0, 3));
        if (const ForeignIdiom* idiom = foreign_symbol(ahead)) {
            at_ += code_points(idiom->written).size();
            throw Problem{from(start), fmt::format("Pets has no `{}`", idiom->written),
                          std::string(idiom->hint)};
        }
        for (const std::string_view symbol : symbols) {
            if (!ahead.starts_with(symbol)) continue;
            at_ += symbol.size();
            return {Token::Kind::symbol, std::string(symbol), from(start)};
        }
        const char32_t character = peek();
        advance();
        throw stray_character(character, from(start));
    }

    std::u32string text_;
    std::vector<Problem>& problems_;
    std::size_t at_ = 0;
    std::size_t line_start_ = 0;
    int line_ = 1;
    bool in_model_section_ = false;
    std::string comment_;
    Lines result_;
};

}  // namespace

std::string as_written(std::span<const Token> tokens) {
    std::string text;
    Location last = tokens.front().where;
    for (const Token& token : tokens) {
        if (token.where.line != last.line || token.where.column > last.column + last.length) text += ' ';
        text += token.text;
        last = token.where;
    }
    return text;
}

Lines lex(const Source& source, std::vector<Problem>& problems) {
    return Lexer(source, problems).run();
}

}  // namespace shoal::syntax
