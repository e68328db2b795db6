#include "commands.hpp"

namespace kith::cli {

int report_command(Context& /*context*/) { throw failure("reports are not built yet"); }

}  // namespace kith::cli
