#include "program.hpp"

int main(int count, char** words) {
  kith::cli::prepare_process();
  return kith::cli::run_program(count, words, {});
}
