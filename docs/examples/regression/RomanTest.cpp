#include "Roman.h"

#include <gtest/gtest.h>

TEST(ToRoman, Adds) { EXPECT_EQ(toRoman(2026), "MMXXVI"); }
TEST(ToRoman, Subtracts) { EXPECT_EQ(toRoman(1994), "MCMXCIV"); }
TEST(ToRoman, RejectsZero) { EXPECT_FALSE(toRoman(0)); }
TEST(ToRoman, RejectsNegative) { EXPECT_FALSE(toRoman(-7)); }
TEST(ToRoman, RejectsLarge) { EXPECT_FALSE(toRoman(4000)); }

TEST(FromRoman, Adds) { EXPECT_EQ(fromRoman("XVII"), 17); }
TEST(FromRoman, Subtracts) { EXPECT_EQ(fromRoman("XLIX"), 49); }
TEST(FromRoman, IgnoresCase) { EXPECT_EQ(fromRoman("xiv"), 14); }
TEST(FromRoman, RejectsEmpty) { EXPECT_FALSE(fromRoman("")); }
TEST(FromRoman, RejectsLongRuns) { EXPECT_FALSE(fromRoman("IIII")); }
TEST(FromRoman, RejectsOtherLetters) { EXPECT_FALSE(fromRoman("XYZ")); }
TEST(FromRoman, RejectsLarge) { EXPECT_FALSE(fromRoman("MMMM")); }
