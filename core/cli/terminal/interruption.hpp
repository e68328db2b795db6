// Ctrl-C asks the work to stop and tidy up. Work that does not answer, in a library or a plugin, is ended half a second
// later, which loses nothing: finished cells are on the disk already. A second Ctrl-C kills at once.
#pragma once

#include <atomic>

namespace kith::cli {

inline std::atomic<bool> interrupted = false;

void handle_interruptions();
// Dying of the signal, if there was one, tells a calling script to stop too.
void die_of_interruption();

inline constexpr const char* interrupted_message = ": interrupted; no file was written in part";

// While one lives, files are being written whose drafts must be removed, so the work is left to stop by itself.
class WritingFiles {
 public:
  WritingFiles();
  WritingFiles(const WritingFiles&) = delete;
  WritingFiles& operator=(const WritingFiles&) = delete;
  ~WritingFiles();
};

}  // namespace kith::cli
