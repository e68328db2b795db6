#include <kith/plugin.hpp>

#include "support/folder.hpp"
#include "support/networks.hpp"

using namespace kith;
using namespace kith::test;

namespace {

std::string refusal_of_index(std::string_view spec) {
  return error_of([&] { parse_spec(catalogue(), Kind::index, spec); });
}

struct SecondMoody {
  static constexpr bool unweighted = true;
  static constexpr About about{.name = "moody", .summary = "a name that is taken"};
};

struct BadDefault {
  static constexpr bool unweighted = true;
  static constexpr About about{.name = "bad_default", .summary = "a default out of range"};
  static constexpr std::array parameters{real("weight", 2, "a weight").between(0, 1)};
};

}  // namespace

TEST_CASE("a library that cannot be used gets a reason, and no crash") {
  CHECK(refusal_of_index("wrong_abi") == Has{"libkith_wrong_abi.so was built for ABI 8.0"});
  CHECK(refusal_of_index("no_entry") == Has{"has no entry point kith_entry"});
  CHECK(refusal_of_index("missing_symbol") == Has{"function_that_nobody_defines"});
  const Folder folder;
  Catalogue own({folder.write("libkith_text.so", "not a library").parent_path()});
  CHECK(error_of([&] { own.find("text"); }) == Has{"cannot load"});
  CHECK(error_of([&] { own.add(library_of<CommonNeighbourSum<BadDefault>>()); }) == Has{"a default in range"});
}

TEST_CASE("two libraries cannot claim one name") {
  CHECK(error_of([] { catalogue().add(library_of<CommonNeighbourSum<SecondMoody>>()); }) ==
        Has{"libkith_faulty.so and the program define 'moody'"});
}

TEST_CASE("only the libraries that are asked for are opened") {
  Catalogue own;
  own.find("ra");
  CHECK(own.loaded().size() == 1);
}

TEST_CASE("a name is never a path") { CHECK(refusal_of_index("../plugins/ra") == Has{"not a path"}); }

TEST_CASE("a slip gets the nearest name, or the range") {
  CHECK(refusal_of_index("hme") == Has{"did you mean 'hem'?"});
  CHECK(refusal_of_index("hem alhpa=1") == Has{"did you mean 'alpha'?"});
  CHECK(refusal_of_index("hem alpha=2") == Has{"alpha must be a number from 0 to 1, not '2'"});
  CHECK(refusal_of_index("hem alpha=0,5") == Has{"decimals with a point"});
  CHECK(refusal_of_index("hem alpha=nan") == Has{"must be a number"});
  CHECK(refusal_of_index("hem k=2.5") == Has{"a whole number"});
  CHECK(refusal_of_index("hem k=2 k=3") == Has{"given twice"});
  CHECK(refusal_of_index("dhin aggregate=max") == Has{"one of sum, mean, own"});
  CHECK(refusal_of_index("auc") == Has{"auc is a metric, not an index"});
}

TEST_CASE("parameters are described sorted, with their defaults") {
  const Spec spec = parse_spec(catalogue(), Kind::index, "HEM K=010");
  CHECK(spec.plugin->describe(spec.values) == "alpha=0.5 k=10 smoothing=1");
}
