// All of Kith::kith: the runtime, the readers and experiments. docs/embedding.md shows their use.
#pragma once

#include <kith/experiment/folders.hpp>
#include <kith/io/lists.hpp>
#include <kith/runtime.hpp>
