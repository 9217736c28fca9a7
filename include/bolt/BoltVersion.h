// The release of Bolt 1.x whose API this library provides. Programs test these to choose their
// calls; the library's own version is that of its CMake and pkg-config packages.
#pragma once

// NOLINTBEGIN(modernize-macro-to-enum): programs use them in #if
#define BoltVersionMajor 1
#define BoltVersionMinor 3
#define BoltVersionPatch 0
// NOLINTEND(modernize-macro-to-enum)
