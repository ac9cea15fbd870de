#include "Support/Files.h"
#include "Support/Text.h"

#include <gtest/gtest.h>

namespace ambit {
namespace {

std::string flushed(Diagnostics &diags) {
  std::string text;
  llvm::raw_string_ostream out(text);
  diags.flush(out);
  return text;
}

TEST(Diagnostics, CaretFollowsCharactersNotBytes) {
  Diagnostics diags;
  FileId file = addText(diags, "m.amb", "\xEF\xBB\xBFone\r\né 中 bad;\r\n");
  diags.report(diag::UnknownName, {file, 12, 3}, "no 'bad'").suggest("bad", {"other", "bat"});
  EXPECT_EQ(flushed(diags), "m.amb:2:5: error: no 'bad'; did you mean 'bat'? [unknown-name]\n"
                            "    2 | é 中 bad;\n"
                            "      |      ^~~\n");
}

TEST(Diagnostics, InvalidUtf8IsLocated) {
  Diagnostics diags;
  EXPECT_FALSE(addText(diags, "m.amb", "ok\ncaf\xE9;"));
  EXPECT_TRUE(flushed(diags).starts_with("m.amb:2:4: error: byte 0xE9"));
}

TEST(Diagnostics, DistantNamesAreNotSuggested) {
  EXPECT_EQ(nearestName("Idel", {"Menu", "Idle"}), "Idle");
  EXPECT_EQ(nearestName("Serving", {"Menu", "Idle"}), std::nullopt);
  EXPECT_EQ(nearestName("x", {"y"}), std::nullopt);
}

} // namespace
} // namespace ambit
