#include "base/text.hpp"

#include <gtest/gtest.h>

#include <map>

#include "base/mix.hpp"
#include "shoal/error.hpp"

namespace shoal {
namespace {

using namespace std::string_literals;

TEST(Text, ReadsFilesAsEditorsSaveThem) {
    EXPECT_EQ(decode_text("\xEF\xBB\xBF"
                          "a\r\nb\rc",
                          "f"),
              "a\nb\nc");
    EXPECT_EQ(decode_text("\xFF\xFE"
                          "a\0\xE9\0\r\0\n\0"s,
                          "f"),
              "aé\n");
    EXPECT_EQ(decode_text("\xFE\xFF\0a\0\xE9"s, "f"), "aé");
    EXPECT_EQ(decode_text("caf\xE9", "f"), "café");
    EXPECT_THROW(decode_text("PK\3\4\0\0\0"s, "f"), InputError);
}

TEST(Text, ReadsTheCodePagesOfOtherLanguages) {
    EXPECT_EQ(decode_text("x,\x91\xAC\x93\x78\n1,2\n", "f"), "x,速度\n1,2\n");
    EXPECT_EQ(decode_text("# \x82\xDF\x82\xBE\x82\xA9\npets:\n", "f"), "# めだか\npets:\n");
    EXPECT_EQ(decode_text("x,\xCB\xD9\xB6\xC8\n", "f"), "x,速度\n");
    EXPECT_EQ(decode_text("x;\xF1\xEA\xEE\xF0\xEE\xF1\xF2\xFC\n", "f"), "x;скорость\n");
}

TEST(Text, AShortWesternOrUnicodeTextIsNeverTakenForAnother) {
    const std::map<std::string, std::string> words = {{"ni\xF1o", "niño"},
                                                      {"\xB5m", "µm"},
                                                      {"m\xB2", "m²"},
                                                      {"\xE9nergie", "énergie"},
                                                      {"\xD6l", "Öl"},
                                                      {"\xE4\xF6\xFC\xDF", "äöüß"},
                                                      {"fish\x92s", "fish’s"},
                                                      {"l\x92"
                                                       "eau",
                                                       "l’eau"},
                                                      {"\x93x\x94", "“x”"}};
    for (const auto& [western, word] : words) {
        EXPECT_EQ(decode_text("x," + western + "\n1,2\n", "f"), "x," + word + "\n1,2\n");
        EXPECT_EQ(decode_text("x," + word, "f"), "x," + word);
    }
}

TEST(Text, NumbersAreTheShortestThatReadBack) {
    EXPECT_EQ(number_text(0.1 + 0.2), "0.30000000000000004");
    EXPECT_EQ(number_text(100000), "100000");
    EXPECT_EQ(number_text(-0.0), "0");
    EXPECT_EQ(parse_number("1_000.5"), 1000.5);
    for (const char* bad : {"", "1,5", "nan", "inf", "1e999", "3x", "+-3", "_1", "1__"})
        EXPECT_FALSE(parse_number(bad)) << bad;
}

TEST(Text, SuggestsOnlyWhatIsClose) {
    EXPECT_EQ(did_you_mean("enregy", {"id", "energy"}), "did you mean `energy`?");
    EXPECT_EQ(did_you_mean("setPosition", {"set-position"}), "did you mean `set-position`?");
    EXPECT_EQ(did_you_mean("q", {"x", "y"}), "");
}

TEST(Mix, IsSplitMix64) {
    EXPECT_EQ(mix(0, 0), 0xe220a8397b1dcdaf);
    EXPECT_EQ(mix(0, 1), 0x6e789e6aa1b965f4);
}

}  // namespace
}  // namespace shoal
