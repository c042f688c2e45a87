#include "golden/src/report/report_folder.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "golden/src/report/markup.h"
#include "support/src/system/file_batch.h"
#include "support/src/system/files.h"
#include "support/src/text.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr int kReportVersion = 1;
constexpr std::size_t kMaxReportBytes = std::size_t{256} << 20;
constexpr const char* kDataFile = "report.json";
constexpr const char* kPageFile = "index.html";

constexpr std::pair<const char*, std::string Result::*> kTextFields[] = {
    {"name", &Result::name},     {"message", &Result::message},
    {"source", &Result::source}, {"test", &Result::test},
    {"golden", &Result::golden}, {"expected", &Result::expected},
    {"actual", &Result::actual}, {"difference", &Result::difference},
    {"record", &Result::record}};

std::string data_text(const Report& report) {
  Json results = Json::array();
  for (const Result& result : report.results) {
    Json& entry = results.emplace_back(Json{{"status", name_of(result.status)}});
    for (const auto& [key, field] : kTextFields) {
      if (!(result.*field).empty()) entry[key] = result.*field;
    }
    if (!result.blame.empty()) entry["blame"] = result.blame;
  }
  const Json data{{"tendril_report", kReportVersion},
                  {"shard", report.shard.index},
                  {"shards", report.shard.count},
                  {"suite", std::to_string(report.suite_hash)},
                  {"results", std::move(results)}};
  return data.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Result result_of(const Json& entry) {
  Result result;
  const auto* status = std::ranges::find(kStatusNames, entry.at("status").get<std::string>());
  if (status == std::end(kStatusNames)) throw std::out_of_range("status");
  result.status = static_cast<Status>(status - kStatusNames);
  for (const auto& [key, field] : kTextFields) result.*field = entry.value(key, "");
  result.blame = entry.value("blame", result.blame);
  return result;
}

Report report_of(const Json& data, const Place& place) {
  if (const int version = data.at("tendril_report"); version > kReportVersion) {
    throw InputError(place,
                     fmt::format("this is report format {}, newer than format {}, which this "
                                 "Tendril reads; upgrade Tendril",
                                 version, kReportVersion));
  }
  Report report{{data.at("shard"), data.at("shards")},
                std::stoull(data.at("suite").get<std::string>())};
  if (report.shard.index < 1 || report.shard.index > report.shard.count ||
      report.shard.count > kMostShards) {
    throw std::out_of_range("shard");
  }
  for (const Json& entry : data.at("results")) report.results.push_back(result_of(entry));
  return report;
}

// `tendril test --junit cave.yaml` is an easy slip.
void check_junit_file(const fs::path& file) {
  check_writable(file);
  if (!fs::exists(file) || lower_case(file.extension().string()) == ".xml") return;
  const std::string text = as_utf8(read_file(file, kMaxReportBytes));
  if (text.empty() || text.starts_with('<')) return;
  throw InputError({file.string()},
                   "--junit would replace this file, which is not XML; give it another name");
}

}  // namespace

bool is_report_folder(const fs::path& folder) {
  std::error_code unreadable;
  if (!fs::is_regular_file(folder / kDataFile, unreadable)) return false;
  return read_file(folder / kDataFile, kMaxReportBytes).find("\"tendril_report\"") !=
         std::string::npos;
}

Attachments Outputs::prepare() const {
  if (!junit_file.empty()) check_junit_file(junit_file);
  Attachments attachments(report_folder);
  attachments.prepare();
  if (!attachments.enabled() || is_report_folder(report_folder)) return attachments;
  for (const char* name : {kDataFile, kPageFile}) {
    if (!fs::exists(report_folder / name)) continue;
    throw InputError({(report_folder / name).string()},
                     "a report would replace this file; give the report a folder of its own");
  }
  return attachments;
}

void Outputs::write(const Report& report) const {
  const Attachments attachments(report_folder);
  FileBatch files;
  if (!junit_file.empty()) files.add(junit_file, junit_xml(report));
  if (attachments.enabled()) {
    files.add(report_folder / kDataFile, data_text(report));
    files.add(report_folder / kPageFile, report_page(report, attachments));
  }
  files.commit();
  if (attachments.enabled()) attachments.keep_only_those_of(report);
}

Report read_report(const fs::path& folder) {
  if (!is_report_folder(folder)) {
    throw InputError({folder.string()},
                     "there is no report here; name a folder that --report wrote");
  }
  const Place place{(folder / kDataFile).string()};
  const auto damaged = [&] { return InputError(place, "the report is damaged; fetch it again"); };
  try {
    return report_of(Json::parse(read_file(place.file, kMaxReportBytes)), place);
  } catch (const Json::exception&) {
    throw damaged();
  } catch (const std::logic_error&) {
    throw damaged();
  }
}

}  // namespace tendril::golden
