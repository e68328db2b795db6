#pragma once

#include <kith/sdk/error.hpp>

#include <string>
#include <vector>

namespace kith {

// One answer to a Question.
struct Remedy {
  struct Option {
    std::string key;
    std::string value = {};  // none for a flag

    bool operator==(const Option&) const = default;
  };

  std::vector<Option> options;
  std::string when;  // "the zeros are no edges"
};

// The first three that differ.
std::vector<Remedy> likeliest_remedies(std::vector<Remedy> remedies);

// A file has more than one sensible reading, and an option must choose. The message spells options as the command
// line does.
class Question : public Error {
 public:
  // `rows` shows how the file begins. The likeliest remedy comes first, and only three distinct ones are kept.
  Question(std::string cause, std::string rows, std::vector<Remedy> remedies);

  const std::vector<Remedy>& remedies() const { return remedies_; }
  // With options that begin with `prefix`, such as "--pairs-".
  Error as_options(const std::string& prefix) const;
  // With the keyword arguments of Python.
  Error as_arguments() const;
  // With the keys of an experiment file. `place` is the entry that they belong to.
  Error as_keys(const std::string& place, bool with_rows = true) const;

 private:
  std::string cause_, rows_;
  std::vector<Remedy> remedies_;
};

}  // namespace kith
