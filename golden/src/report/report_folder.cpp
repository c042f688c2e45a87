#include "golden/src/report/report_folder.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "golden/src/report/markup.h"
#include "support/src/system/file_batch.h"
#include "support/src/system/files.h"
#include "support/src/system/inputs.h"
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
    {"record", &Result::record}, {"group", &Result::group}};

std::string data_text(const Report& report) {
  Json results = Json::array();
  for (const Result& result : report.results) {
    Json& entry = results.emplace_back(Json{{"status", name_of(result.status)}});
    for (const auto& [key, field] : kTextFields) {
      if (!(result.*field).empty()) entry[key] = result.*field;
    }
    if (!result.blame.empty()) entry["blame"] = result.blame;
    if (result.is_upgrade) entry["upgrade"] = true;
    entry["seconds"] = result.seconds;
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
  result.is_upgrade = entry.value("upgrade", false);
  result.seconds = entry.value("seconds", 0.0);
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

// `tendril test --junit cave.yaml` is an easy slip, and the scene has not been read yet.
void check_junit_file(const fs::path& file) {
  check_writable(file);
  const fs::path destination = destination_of(file);
  if (!fs::exists(destination)) return;
  if (lower_case(destination.extension().string()) == ".xml" &&
      fs::hard_link_count(destination) == 1)
    return;
  const std::string text = read_earlier_output(destination, kMaxReportBytes);
  if (text.empty() || text.find("<testsuite") != std::string::npos) return;
  throw InputError({file.string()},
                   "--junit would replace this file, which is not JUnit XML; give it another name");
}

}  // namespace

bool is_report_folder(const fs::path& folder) {
  std::error_code unreadable;
  if (!fs::is_regular_file(folder / kDataFile, unreadable)) return false;
  return read_earlier_output(folder / kDataFile, kMaxReportBytes).find("\"tendril_report\"") !=
         std::string::npos;
}

Attachments Outputs::prepare() const {
  if (!junit_file.empty()) check_junit_file(junit_file);
  Attachments attachments(report_folder);
  attachments.prepare();
  if (!attachments.enabled()) return attachments;
  for (const char* name : {kDataFile, kPageFile}) {
    refuse_if_input(report_folder / name);
    if (!fs::exists(destination_of(report_folder) / name) ||
        is_report_folder(destination_of(report_folder))) {
      continue;
    }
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
