// All of Kith::kith: the runtime, the readers, experiments and reports. docs/embedding.md shows their use.
#pragma once

#include <kith/experiment/folders.hpp>
#include <kith/io/lists.hpp>
#include <kith/io/split_files.hpp>
#include <kith/report/report.hpp>
#include <kith/runtime.hpp>
