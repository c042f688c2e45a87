#include "golden/src/report/merge.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <map>

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;

void copy_attachments(const Result& result, const Attachments& from, const Attachments& into) {
  for (const std::string& name :
       {result.expected, result.actual, result.difference, result.record}) {
    if (!name.empty()) into.add(from.read(name), fs::path(name).extension().string());
  }
}

}  // namespace

Report merge_reports(const std::vector<fs::path>& folders, const Outputs& outputs) {
  std::vector<Report> parts;
  std::map<int, fs::path> shards;
  for (const fs::path& folder : folders) {
    const Report& part = parts.emplace_back(read_report(folder));
    if (part.shard.count != parts[0].shard.count || part.suite_hash != parts[0].suite_hash) {
      throw InputError({folder.string()},
                       fmt::format("this is not from the same run as {}: the tests or the count of "
                                   "shards differ",
                                   folders[0].string()));
    }
    if (const auto [earlier, is_new] = shards.emplace(part.shard.index, folder); !is_new) {
      throw InputError({folder.string()},
                       fmt::format("this is shard {}/{}, and so is {}", part.shard.index,
                                   part.shard.count, earlier->second.string()));
    }
  }

  const Attachments into = outputs.prepare();
  Report merged{.suite_hash = parts.at(0).suite_hash};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (Result& result : parts[i].results) {
      copy_attachments(result, Attachments(folders[i]), into);
      merged.results.push_back(std::move(result));
    }
  }
  const int count = parts[0].shard.count;
  for (int index = 1; index <= count; ++index) {
    if (shards.contains(index)) continue;
    merged.results.push_back({fmt::format("shard {}/{}", index, count), Status::kMissing,
                              "its report was not given, so its tests may not have run"});
  }
  merged.sort();
  return merged;
}

}  // namespace tendril::golden
