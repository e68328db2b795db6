// Builds the report of a results folder in which one file is damaged. The input's first byte chooses the file, the next
// four say which of its bytes go, and the rest takes their place.
#include <kith/report/report.hpp>

#include <fstream>
#include <sstream>

#include "input.hpp"

using namespace kith;

namespace {

class ResultsFolder {
 public:
  ResultsFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "kith-fuzz-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) std::abort();
    path = pattern;
    Catalogue catalogue;
    const Experiment experiment = load_experiment(
        fuzz::as_file("name: e\ndatasets: [{generator: {ws: {nodes: 30, rewire: [0.1, 0.5]}}}]\nsplit: {folds: 2}\n"
                      "negatives: {sample: 50}\nindices: [ra, {lp: {order: [2, 3]}}, katz beta=0.9]\ntune: auc\n"
                      "figures: [{x: rewire}]"),
        catalogue);
    write_results_folder(experiment, run_experiment(experiment, {}), {}, path);
    for (const char* const name : {"run.json", "results.csv", "summary.csv", "tuned.csv", "networks.csv", "curves.csv"})
      files.emplace_back(name, (std::ostringstream() << std::ifstream(path / name).rdbuf()).str());
  }
  ResultsFolder(const ResultsFolder&) = delete;
  ResultsFolder& operator=(const ResultsFolder&) = delete;
  ~ResultsFolder() { std::filesystem::remove_all(path); }

  std::filesystem::path path;
  std::vector<std::pair<std::string, std::string>> files;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const ResultsFolder folder;
  if (size < 5) return 0;
  const auto byte = [data](int place) -> std::size_t { return static_cast<unsigned char>(data[place]); };
  for (std::size_t i = 0; i < folder.files.size(); ++i) {
    std::string contents = folder.files[i].second;
    if (i == byte(0) % folder.files.size())
      contents.replace((byte(1) * 256 + byte(2)) % contents.size(), byte(3) * (byte(4) / 64), data + 5, size - 5);
    // Without the counts of rows, as in the first release, more damage gets through.
    const std::size_t counts = i == 0 && byte(4) % 2 == 1 ? contents.find("\"rows\"") : std::string::npos;
    if (counts != std::string::npos) contents[counts + 1] = 'x';
    std::ofstream(folder.path / folder.files[i].first) << contents;
  }
  fuzz::allow_refusal([&] { write_report(folder.path, {.threads = 1, .memory = 100'000'000}); });
  return 0;
}
