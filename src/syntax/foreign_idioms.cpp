#include "syntax/foreign_idioms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/text.hpp"
#include "syntax/parse.hpp"

namespace shoal::syntax {
namespace {

constexpr auto foreign_symbols = std::to_array<ForeignIdiom>({
    {"===", "compare with a single `=`"},
    {"==", "compare with a single `=`"},
    {"!==", "write `!=`"},
    {"<>", "write `!=`"},
    {"=>", "write `>=` for \"at least\""},
    {"=<", "write `<=` for \"at most\""},
    {"->",
     "to go through a list, write `repeat v in values:` or `list each v in values report (value)`; a def's "
     "type follows a colon: `speed(v: vector): number:`"},
    {"&&", "write `and`"},
    {"&", "write `and`"},
    {"||", "write `or`"},
    {"**", "write `pow(a, b)`"},
    {"^", "write `pow(a, b)`"},
    {"++", "write `+= 1`"},
    {"*=", "write it out: `a := a * b`"},
    {"/=", "write it out: `a := a / b`"},
    {"//", "a comment starts with `#`; to divide and round down, write `floor(a / b)`"},
    {"/*", R"(a comment starts with `#`, or stands between two """)"},
    {";", "a statement ends with its line, and a comment starts with `#`"},
    {"{", "end the line with `:`, and indent the block under it"},
    {"}", "a block ends where its indent does"},
    {"'", "text goes in double quotes"},
    {"?", "names do not end in `?`, and a choice is written `if (c) then a else b`"},
});

constexpr auto foreign_names = std::to_array<ForeignIdiom>({
    {"fd", "write `forward(distance)`"},
    {"jump", "write `forward(distance)`"},
    {"bk", "write `forward(-distance)`"},
    {"back", "write `forward(-distance)`"},
    {"lt", "write `turn(degrees)`, or `turn(-degrees)` with `angles: compass`"},
    {"left", "write `turn(degrees)`, or `turn(-degrees)` with `angles: compass`"},
    {"rt", "write `turn(-degrees)`, or `turn(degrees)` with `angles: compass`"},
    {"right", "write `turn(-degrees)`, or `turn(degrees)` with `angles: compass`"},
    {"setxy", "write `set-position(x, y)`"},
    {"facexy", "write `face(vec(x, y))`"},
    {"xcor", "write `x`"},
    {"ycor", "write `y`"},
    {"pxcor", "write `px`"},
    {"pycor", "write `py`"},
    {"min-pxcor", "write `min-x`"},
    {"max-pxcor", "write `max-x`"},
    {"min-pycor", "write `min-y`"},
    {"max-pycor", "write `max-y`"},
    {"random-xcor", "the command `set-random-position` places a pet at random"},
    {"random-ycor", "the command `set-random-position` places a pet at random"},
    {"who", "write `id`"},
    {"ticks", "write `tick`"},
    {"myself", "write `mine`, as in `mine.energy`"},
    {"this", "write `self`; the current agent's fields need no prefix"},
    {"turtles", "write a breed's name, or `pets` for all breeds"},
    {"turtles-here", "write `pets here`"},
    {"patch-here", "write `patch.field` for a field, or `patch-at(x, y)` for the patch itself"},
    {"n-of", "write `3 random birds`"},
    {"min-n-of", "write `3 first birds by (value)`, or `3 nearest birds`"},
    {"len", "write `length(values)` for a list or a vector, or `count birds` for a set"},
    {"item", "write `values[i]`; places count from 0"},
    {"replace-item", "write `values[i] := value`"},
    {"insert-item", "write `insert-at(values, i, value)`, on a line of its own"},
    {"remove-item", "write `remove-at(values, i)`, on a line of its own"},
    {"remove", "write `remove-at(values, index-of(values, value))`, on a line of its own"},
    {"pop", "write `last(values)` to read it, and `remove-last(values)` on a line of its own"},
    {"lput", "write `append(values, value)`, on a line of its own"},
    {"fput", "write `insert-at(values, 0, value)`, on a line of its own"},
    {"but-first", "write `remove-first(values)`, on a line of its own"},
    {"but-last", "write `remove-last(values)`, on a line of its own"},
    {"sentence", "write `joined(values, more)`"},
    {"remove-duplicates", "write `distinct(values)`"},
    {"sort", "write `sorted(values)`, or `list birds by (value)` for agents"},
    {"sort-on", "write `list birds by (value)`, or `birds by (value):` for a block in that order"},
    {"sort-by", "write `list birds by (value)`, or `list each v in values by (key)`"},
    {"reverse", "write `reversed(values)`"},
    {"shuffle", "write `shuffled(values)`"},
    {"n-values", "write `list each i in 1..n report (value)`"},
    {"range",
     "write `repeat i in 0..9:` to count, or `list each i in 0..9` for a list; both ends are included"},
    {"map", "write `list each v in values report (value)`"},
    {"filter", "write `list each v in values where (condition)`"},
    {"reduce", "write `sum values`, or change a `var` in `repeat v in values:`"},
    {"sublist", "write `list each i in 1..3 report (values[i])`"},
    {"foreach", "write `repeat v in values:` for a list, or `birds:` to run a block for each bird"},
    {"turtles-on", "write `pets on neighbors8`, or `birds on patch-ahead(1)`"},
    {"max-n-of", "write `3 first birds by (-value)`"},
    {"variance", "write `pow(stdev values, 2)`"},
    {"standard-deviation", "write `stdev values`"},
    {"list", "write `[1, 2, 3]`, or `list birds report (value)`"},
    {"continue", "put the rest of the loop under a `where`; `return` ends an agent's turn"},
    {"vector", "write `vec(x, y)`"},
    {"Vector", "write `vec(x, y)`"},
    {"norm", "write `length(v)`"},
    {"magnitude", "write `length(v)`"},
    {"normalize", "write `unit(v)`"},
    {"normalise", "write `unit(v)`"},
    {"ln", "write `log(x)`"},
    {"log2", "write `log(x) / log(2)`"},
    {"sqr", "write `x * x` for a square, or `sqrt(x)` for its root"},
    {"hypot", "write `length(vec(x, y))`"},
    {"remainder", "write `a % b`"},
    {"distancexy", "write `distance-to(vec(x, y))`"},
    {"towardsxy", "write `towards(vec(x, y))`"},
    {"my-links", "write `links-with(friends)`"},
    {"my-in-links", "write `in-links(friends)`"},
    {"my-out-links", "write `out-links(friends)`"},
    {"link-neighbours", "write `link-neighbors`"},
    {"both-ends", "write `end1` and `end2`"},
    {"degree", "write `count links-with(friends)`"},
    {"create-link-from", "have the other pet make it, as in `target: create-link-to(follows, mine)`"},
    {"create-links-with", "give the others a block, as in `others: create-link-with(friends, mine)`"},
    {"create-links-to",
     "write `repeat target in list others:`, and `create-link-to(follows, target)` under it"},
    {"layout-spring", "write `spring-layout(friends, people)`"},
    {"layout-circle",
     "place each pet, as in `move-to(vec(50, 50) + rotate(vec(40, 0), 360 * id / count people))`"},
    {"clear-links", "write `links: die`"},
    {"uphill4", "write `move-to(max-one-of neighbors4 report (field))`, or `uphill(field)` for all eight"},
    {"downhill4",
     "write `move-to(min-one-of neighbors4 report (field))`, or `downhill(field)` for all eight"},
    {"walls", "write `patches where wall`; shapes are listed in a `walls:` section"},
    {"wall", "only patches have `wall`; in a continuous world, list shapes in a `walls:` section"},
    {"circle", "a wall's shape goes in a `walls:` section"},
    {"distance-to-wall", "write `length(offset-to-wall)`"},
    {"zone", "write `zone-at(districts)`"},
    {"zones", "write the name of a breed of zones"},
    {"pets-in", "write `pets on patches-in`"},
    {"voronoi", "write `voronoi birds`"},
    {"voronoi-neighbors", "write `voronoi birds`"},
    {"ceiling", "write `ceil(x)`"},
    {"int", "write `floor(x)` or `round(x)`"},
    {"True", "write `true`"},
    {"False", "write `false`"},
    {"None", "write `nobody`"},
    {"null", "write `nobody`"},
    {"math", "maths needs no prefix: write `sqrt(x)`"},
    {"Math", "maths needs no prefix: write `sqrt(x)`"},
    {"print", "write `show(value)`, or give the value a line under `monitors:`"},
    {"clear-all", "setup always starts from an empty world, so leave this out"},
    {"reset-ticks", "setup always starts at tick 0, so leave this out"},
    {"end", "a block ends where its indent does, so leave this out"},
    {"pass", "a block that does nothing can be left out"},
    {"stop", "write `return` to leave an action, or `stop when (condition)` as a section of its own"},
    {"color", "colours belong in the `view:` section"},
    {"pcolor", "colours belong in the `view:` section"},
});

constexpr auto foreign_sections = std::to_array<ForeignIdiom>({
    {"to", "write `setup:` or `step:` with an indented block; other procedures go under `actions:`"},
    {"to-report", "a reporter goes under `defs:`"},
    {"def", "a function goes under `defs:`"},
    {"function", "a function goes under `defs:`"},
    {"end", "a section ends where its indent does, so leave this out"},
    {"go", "write `step:`"},
    {"globals", "the model's own variables go under `memory:`, and its settings under `params:`"},
    {"breed", "breeds go under `pets:`"},
    {"class", "breeds go under `pets:`"},
    {"turtles-own", "a pet's fields go under its breed, in `pets:`"},
    {"links-own", "a link's fields go under its breed, in `links:`"},
    {"undirected-link-breed", "write `link friends:` under `links:`"},
    {"directed-link-breed", "write `link follows directed:` under `links:`"},
    {"patches-own", "a patch's fields go under `patches:`"},
    {"actions", "indent `actions:` under `pets:`, or under one breed"},
    {"import", "every built-in is there without an import"},
});

// Keywords of other languages, which matter only at the start of a line that does not parse.
constexpr auto foreign_keywords = std::to_array<ForeignIdiom>({
    {"ask", "name the set and end the line with a colon, as in `birds:`"},
    {"if", "write `where condition:`"},
    {"ifelse", "write `where condition:`, and then `otherwise:`"},
    {"else", "write `otherwise:`, or `otherwise where condition:`"},
    {"elif", "write `otherwise where condition:`"},
    {"for", "write `repeat i in 1..10:` to count, `repeat v in values:` for a list, or `birds:` for a set"},
    {"switch", "write `match value:`"},
    {"const", "write `let name = value`"},
    {"crt", "write `create birds 100`"},
    {"create-turtles", "write `create birds 100`"},
});

// What Python and JavaScript write after a list and a dot.
constexpr auto foreign_methods = std::to_array<ForeignIdiom>({
    {"append", "write `append(values, value)`"},
    {"push", "write `append(values, value)`"},
    {"extend", "write `values := joined(values, more)`"},
    {"insert", "write `insert-at(values, i, value)`"},
    {"pop", "write `last(values)` to read it, and `remove-last(values)` on a line of its own"},
    {"remove", "write `remove-at(values, index-of(values, value))`"},
    {"clear", "write `values := []`"},
    {"sort", "write `values := sorted(values)`"},
    {"reverse", "write `values := reversed(values)`"},
    {"index", "write `index-of(values, value)`"},
    {"length", "write `length(values)`"},
    {"size", "write `length(values)`"},
});

// Characters that word processors put in. Each hint is the character's name.
constexpr auto character_names = std::to_array<ForeignIdiom>({
    {"–", "an en dash"},
    {"—", "an em dash"},
    {"−", "a typeset minus sign"},
    {"‑", "a no-break hyphen"},
    {"‘", "a curly single quote"},
    {"’", "a curly single quote"},
    {"…", "an ellipsis"},
    {"×", "a multiplication sign"},
    {"：", "a full-width colon"},
    {"，", "a full-width comma"},
    {"（", "a full-width bracket"},
    {"）", "a full-width bracket"},
    {"\u200B", "a zero-width space"},
    {"\uFEFF", "a byte-order mark"},
    {"\u00AD", "a soft hyphen"},
});

const ForeignIdiom* find(std::span<const ForeignIdiom> idioms, std::string_view written) {
    const auto found = std::ranges::find(idioms, written, &ForeignIdiom::written);
    return found == idioms.end() ? nullptr : &*found;
}

}  // namespace

const ForeignIdiom* foreign_symbol(std::string_view text) {
    static constexpr ForeignIdiom exclamation{"!", "write `not`"};
    for (const ForeignIdiom& idiom : foreign_symbols) {
        if (text.starts_with(idiom.written)) return &idiom;
    }
    return text.starts_with("!") && !text.starts_with("!=") ? &exclamation : nullptr;
}

const ForeignIdiom* foreign_name(std::string_view name) {
    static constexpr ForeignIdiom breed_on{"-on", "`on` is a word of its own, as in `sheep on neighbors8`"};
    static constexpr ForeignIdiom create_with{"-with", "write `create-link-with(friends, target)`"};
    if (const ForeignIdiom* idiom = find(foreign_names, name)) return idiom;
    if (name.starts_with("create-") && name.ends_with(create_with.written)) return &create_with;
    return name.ends_with(breed_on.written) ? &breed_on : nullptr;
}

const ForeignIdiom* foreign_method(std::string_view name) {
    return find(foreign_methods, name);
}

const ForeignIdiom* foreign_section(std::string_view name) {
    return find(foreign_sections, name);
}

std::optional<Problem> foreign_statement(const std::vector<Token>& tokens) {
    const Token& first = tokens.front();
    if (first.kind != Token::Kind::word) return std::nullopt;
    const auto foreign = [&](std::string_view hint) {
        return Problem{first.where, fmt::format("Pets has no `{}` statement", first.text), std::string(hint)};
    };
    if (const ForeignIdiom* idiom = find(foreign_keywords, first.text)) return foreign(idiom->hint);
    if (tokens.size() < 2) return std::nullopt;
    if (first.is("set") && tokens.size() > 2 && tokens[1].kind == Token::Kind::word) {
        return foreign(
            fmt::format("write `{} := {}`", tokens[1].text, as_written(std::span(tokens).subspan(2))));
    }

    const bool bare_argument = tokens[1].kind != Token::Kind::symbol || tokens[1].is("-");
    const bool is_block = tokens.back().is(":") || is_keyword(tokens[1].text) || tokens[1].is("with");
    if (first.is("foreach")) return foreign(foreign_name(first.text)->hint);
    if (!bare_argument || first.is("scatter") || first.is("var")) return std::nullopt;
    if (const ForeignIdiom* idiom = foreign_name(first.text)) return foreign(idiom->hint);
    if (is_block || is_keyword(first.text)) return std::nullopt;
    return Problem{tokens[1].where, "a command's arguments go in parentheses",
                   fmt::format("write `{}({})`", first.text, as_written(std::span(tokens).subspan(1)))};
}

Problem stray_character(char32_t character, Location where) {
    const std::string written = to_utf8({&character, 1});
    const std::string code = fmt::format("U+{:04X}", static_cast<std::uint32_t>(character));
    if (const ForeignIdiom* known = find(character_names, written)) {
        return {where, fmt::format("this character is {} ({})", known->hint, code),
                "a word processor may have put it there; delete it, and type the plain character"};
    }
    const bool visible = character > U' ' && (character < 0x7F || character > 0xA0);
    const std::string name = visible ? fmt::format("`{}` ({})", written, code) : code;
    return {where, fmt::format("the character {} has no meaning in Pets", name), ""};
}

}  // namespace shoal::syntax
