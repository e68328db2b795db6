#include <kith/runtime/text.hpp>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <clocale>

#include "bytes/modules.hpp"

namespace kith {
namespace {

// libarchive gives members' names in the thread's locale, and none at all if that cannot spell them.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    uselocale(previous_);
    if (utf8_ != nullptr) freelocale(utf8_);
  }

 private:
  locale_t utf8_ = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t previous_ = uselocale(utf8_);
};

Error cannot_unpack(const char* cause) {
  return invalid(fmt::format("cannot be unpacked ({}); it may be damaged or cut short, so get it again",
                             cause == nullptr ? "no reason given" : cause));
}

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

// libarchive checks neither gzip's checksum nor its length, and zlib checks both.
void gunzip(std::string_view packed, const ByteSink& sink) {
  z_stream stream{};
  if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, inflateEnd);
  std::vector<char> piece(1U << 18U);
  for (;;) {
    const auto given = static_cast<uInt>(std::min<std::size_t>(packed.size(), 1U << 30U));
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = given;
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      throw cannot_unpack(status == Z_BUF_ERROR ? "it ends early" : stream.msg);
    packed.remove_prefix(given - stream.avail_in);
    sink({piece.data(), piece.size() - stream.avail_out});
    if (status == Z_OK) continue;
    // Another member may follow, or the zeros that fill a tape's block.
    if (packed.find_first_not_of('\0') == std::string_view::npos) return;
    inflateReset(&stream);
  }
}

class Archive {
 public:
  explicit Archive(std::string_view packed) {
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_zstd, archive_read_support_format_zip, archive_read_support_format_tar,
          archive_read_support_format_raw, archive_read_support_format_empty}) {
      support(handle_.get());
    }
    if (archive_read_open_memory(handle_.get(), packed.data(), packed.size()) != ARCHIVE_OK) throw damaged();
  }

  // Moves to the next file, past folders and the litter that macOS adds.
  bool next() {
    for (archive_entry* entry = nullptr;;) {
      const int status = archive_read_next_header(handle_.get(), &entry);
      if (status == ARCHIVE_EOF) return false;
      if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY) throw damaged();
      name_ = archive_entry_pathname(entry) == nullptr ? "?" : archive_entry_pathname(entry);
      const std::string file = std::filesystem::path(name_).filename();
      if (archive_entry_filetype(entry) == AE_IFREG && !file.starts_with("._") && file != ".DS_Store") return true;
    }
  }

  bool has_members() const { return archive_format(handle_.get()) != ARCHIVE_FORMAT_RAW; }
  const std::string& name() const { return name_; }

  void pour(const ByteSink& sink) {
    std::vector<char> piece(1U << 18U);
    while (const la_ssize_t count = archive_read_data(handle_.get(), piece.data(), piece.size())) {
      if (count < 0) throw damaged();
      sink({piece.data(), static_cast<std::size_t>(count)});
    }
  }

 private:
  Error damaged() const { return cannot_unpack(archive_error_string(handle_.get())); }

  std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
  std::string name_;
};

std::string choose_member(const std::vector<std::string>& names, const std::string& member) {
  if (std::ranges::count(names, "[Content_Types].xml") + std::ranges::count(names, "mimetype") > 0) {
    throw invalid("is a spreadsheet or another office document; save the sheet as CSV (UTF-8)");
  }
  if (std::ranges::count(names, member) == 1) return member;
  std::vector<std::string> fitting;
  std::ranges::copy_if(names, std::back_inserter(fitting),
                       [&](const std::string& name) { return member.empty() || name.ends_with("/" + member); });
  if (fitting.size() == 1) return fitting[0];
  if (fitting.empty()) {
    throw invalid(member.empty() ? "is an archive with no file in it"
                                 : fmt::format("has no member {}; {}", quote(member), suggest(member, names)));
  }
  throw invalid(
      fmt::format("holds {} ({}); choose one with `member`", counted(fitting.size(), "file"), quote_all(fitting, 30)));
}

}  // namespace

void kith_unpack(std::string_view packed, const std::string& member, const ByteSink& sink, std::string& name) {
  const Utf8Locale locale;
  std::vector<std::string> names;
  for (Archive listing(packed); listing.next();) {
    if (!listing.has_members()) return is_gzip(packed) ? gunzip(packed, sink) : listing.pour(sink);
    names.push_back(listing.name());
    sink({});  // which is where a cancellation is noticed
  }
  if (is_gzip(packed)) gunzip(packed, [&](std::string_view /*piece*/) { sink({}); });
  name = choose_member(names, member);
  for (Archive contents(packed); contents.next();) {
    if (contents.name() == name) return contents.pour(sink);
  }
}

}  // namespace kith
