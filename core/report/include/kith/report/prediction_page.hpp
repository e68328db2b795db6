#pragma once

#include <kith/io/table_writer.hpp>
#include <kith/runtime/predictor.hpp>

namespace kith {

// A browser is slow with more drawings than this.
inline constexpr std::size_t most_rows_on_page = 1000;

// One offline HTML page that lists predictions, and draws each with the paths behind it. `notes` are shown above them.
void write_prediction_page(const Predictor& predictor, std::span<const Prediction> predictions,
                           const std::string& network_name, std::span<const std::string> notes, const Output& output,
                           const Resources& resources = {});

}  // namespace kith
