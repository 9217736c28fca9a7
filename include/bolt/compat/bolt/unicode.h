// Windows' generic-text names on every system: wide under _UNICODE, else narrow.
#pragma once

#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

// NOLINTBEGIN(bugprone-reserved-identifier): these are <tchar.h>'s names
#ifdef _WIN32
#include <tchar.h>
#else
#ifdef _UNICODE
using TCHAR = wchar_t;
#define _T(text) L##text
#define _tmain wmain
#else
using TCHAR = char;
#define _T(text) text
#define _tmain main
#endif
using _TCHAR = TCHAR;
#endif
// NOLINTEND(bugprone-reserved-identifier)

namespace bolt {

using tstring = std::basic_string<TCHAR>;
using tstringstream = std::basic_stringstream<TCHAR>;
using tifstream = std::basic_ifstream<TCHAR>;
using tofstream = std::basic_ofstream<TCHAR>;
using tfstream = std::basic_fstream<TCHAR>;
using tstream = std::basic_ostream<TCHAR>;

// Static, because the files of one program may differ in _UNICODE.
#ifdef _UNICODE
[[maybe_unused]] static tstream& tout = std::wcout;
[[maybe_unused]] static tstream& terr = std::wcerr;
[[maybe_unused]] static tstream& tlog = std::wclog;
#else
[[maybe_unused]] static tstream& tout = std::cout;
[[maybe_unused]] static tstream& terr = std::cerr;
[[maybe_unused]] static tstream& tlog = std::clog;
#endif

}  // namespace bolt
