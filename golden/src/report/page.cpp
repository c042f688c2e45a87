#include <fmt/core.h>

#include <algorithm>

#include "golden/src/report/markup.h"
#include "support/src/base64.h"
#include "support/src/embedded_file.h"

namespace tendril {
std::span<const EmbeddedFile> report_page_files();
}

namespace tendril::golden {
namespace {

constexpr std::size_t kMostEmbeddedBytes = std::size_t{64} << 20;

std::string_view page_file(std::string_view name) {
  return std::ranges::find(report_page_files(), name, &EmbeddedFile::name)->bytes;
}

class PageWriter {
 public:
  explicit PageWriter(const Attachments& attachments) : attachments_(attachments) {}

  std::string section(const Result& result) {
    std::string html =
        fmt::format(R"(<section class="{0}"><h2><span class="status">{0}</span> {1}</h2>)",
                    name_of(result.status), escaped(result.name));
    if (!result.blame.empty()) html += R"(<ul class="blame">)";
    for (const std::string& line : result.blame) html += "<li>" + escaped(line) + "</li>";
    if (!result.blame.empty()) html += "</ul>";
    if (!result.message.empty()) html += "<p>" + escaped(result.message) + "</p>";
    const bool embed = embedded_bytes_ < kMostEmbeddedBytes;
    std::string figures = figure("expected", result.expected, embed);
    figures += figure("actual", result.actual, embed);
    figures += figure("difference", result.difference, embed);
    if (!figures.empty()) html += R"(<div class="pictures">)" + figures + "</div>";
    return html + "</section>\n";
  }

 private:
  std::string figure(std::string_view role, const std::string& name, bool embed) {
    if (name.empty()) return {};
    std::string source = escaped(Attachments::relative_path(name));
    if (embed) {
      source = fmt::format("data:image/{};base64,{}", name.ends_with(".jpg") ? "jpeg" : "png",
                           encode_base64(attachments_.read(name)));
      embedded_bytes_ += source.size();
    }
    return fmt::format(R"(<figure class="{0}"><figcaption>{0}</figcaption><div class="pane">)"
                       R"(<img alt="{0}" loading="lazy" src="{1}"></div></figure>)",
                       role, source);
  }

  const Attachments& attachments_;
  std::size_t embedded_bytes_ = 0;
};

std::string advice(const Report& report) {
  if (std::ranges::none_of(report.results, &Result::has_new_picture)) return {};
  std::string html;
  if (std::ranges::any_of(report.results, &Result::awaits_upgrade)) {
    html =
        "<p>To accept only what a new Tendril changed, run the same command with "
        "<code>--upgrade</code>.</p>";
  }
  return html +
         "<p>To accept the new pictures, run the same command with <code>--update</code>. If they "
         "were drawn on another machine, run <code>tendril report approve FOLDER [NAME...]</code> "
         "with this report's folder.</p>";
}

}  // namespace

std::string report_page(const Report& report, const Attachments& attachments) {
  PageWriter writer(attachments);
  std::string sections;
  std::string passes;
  for (const Result& result : report.results) {
    if (result.status == Status::kPassed) {
      passes += "<li>" + escaped(result.name) + "</li>";
    } else {
      sections += writer.section(result);
    }
  }
  if (!passes.empty()) {
    sections += fmt::format("<details><summary>{} passed</summary><ul>{}</ul></details>\n",
                            report.count(Status::kPassed), passes);
  }
  const Shard& shard = report.shard;
  return fmt::format(
      R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Tendril: {0}</title>
<style>{1}</style>
<header class="{2}"><h1>{0}{3}</h1>{4}</header>
<main>
{5}</main>
<script type="module">{6}</script>
</html>
)",
      report.tally(), page_file("report.css"), report.passed() ? "passed" : "failed",
      shard.count > 1 ? fmt::format(" (shard {} of {})", shard.index, shard.count) : "",
      advice(report), sections, page_file("report.js"));
}

}  // namespace tendril::golden
