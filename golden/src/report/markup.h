// A report as text for people and for CI servers. Names and messages in it stay text.

#pragma once

#include "golden/src/report/attachments.h"

namespace tendril::golden {

// Safe between tags and in a quoted attribute, in HTML and in XML. What XML cannot hold, such as a
// control character, becomes U+FFFD, and bytes that are not UTF-8 are left out.
std::string escaped(std::string_view text);

std::string junit_xml(const Report& report);

// One page with its style, script and pictures inside. If the pictures of very many failures would
// make it too large to open, the last of them are linked instead.
std::string report_page(const Report& report, const Attachments& attachments);

// For the terminal: the results of a sorted report that are not plain passes, then the tally.
std::string summary(const Report& report);

}  // namespace tendril::golden
