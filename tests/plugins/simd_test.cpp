// Each operation of the vector layer against a plain loop, at each width that this processor has.
#include <kith/detail/entries.hpp>
#include <kith/detail/simd/bytes.hpp>
#include <kith/detail/simd/fused.hpp>
#include <kith/sdk/random.hpp>

#include <doctest/doctest.h>

#include <numeric>
#include <string>

using namespace kith;

namespace {

constexpr std::size_t most_lanes = 16;

// Few distinct values, so that lanes are often equal, and among them all that a comparison treats specially.
struct LaneInputs {
  explicit LaneInputs(Random& random) {
    const std::array special{0.0, -0.0, 1.0, -1.0, 2.5, DBL_TRUE_MIN, -DBL_MAX, HUGE_VAL, -HUGE_VAL, std::nan("")};
    for (double& real : reals) real = special[random.below(special.size())];
    for (std::uint32_t& word : words) word = random.below(4) == 0 ? random.next() : random.below(20);
    for (std::uint32_t& place : places) place = random.below(64);
  }

  std::array<double, 2 * most_lanes> reals{};
  std::array<std::uint32_t, 4 * most_lanes> words{};
  std::array<std::uint32_t, most_lanes> places{};
};

template <class Check>
void for_each_width(const Check& check) {
  for (unsigned bits = 128; bits <= Simd::available().bits; bits *= 2) {
    CAPTURE(bits);
    Random random(bits);
    for (int round = 0; round < 200; ++round) check(Simd(bits), random);
  }
}

template <class L>
unsigned plain_mask(const auto& holds) {
  unsigned mask = 0;
  for (std::size_t lane = 0; lane < L::count; ++lane) mask |= holds(lane) ? 1U << lane : 0;
  return mask;
}

template <class L>
bool lanes_are(const auto& pack, const auto& plain) {
  std::array<std::uint32_t, L::count> found{};
  L::store(found.data(), typename L::template Pack<std::uint32_t>(pack));
  return plain_mask<L>([&](auto i) { return found[i] == static_cast<std::uint32_t>(plain(i)); }) == L::all;
}

std::uint64_t raw_bits(double value) { return std::bit_cast<std::uint64_t>(value); }

// Remembers an operation that gave something else. A kernel inlines all that it calls, which would be slow for a CHECK.
struct WrongOperations {
  void unless(bool right, const char* name) { names[right ? 0 : 1] = name; }
  std::string last() const { return names[1]; }
  std::array<const char*, 2> names{"", ""};
};

}  // namespace

TEST_CASE("packs of integers compute as their lanes do") {
  for_each_width([](Simd simd, Random& random) {
    const LaneInputs in(random);
    WrongOperations wrong;
    with_lanes(simd, [&]<class L>(L) {
      using Integers = typename L::template Pack<std::int32_t>;
      const std::uint32_t* const x = in.words.data();
      const std::uint32_t* const y = x + most_lanes;
      const auto a = L::load(x);
      const auto b = L::load(y);
      const auto sum_to = [&](std::size_t i) { return std::accumulate(x, x + i + 1, 0U); };
      const auto is_theirs = [&](std::size_t i) { return std::count(y, y + L::count, x[i]) > 0; };
      wrong.unless(lanes_are<L>((a + b) * a - b, [&](auto i) { return (x[i] + y[i]) * x[i] - y[i]; }), "arithmetic");
      wrong.unless(lanes_are<L>(~a | (a >> (b & 31)), [&](auto i) { return ~x[i] | x[i] >> (y[i] & 31); }), "bits");
      wrong.unless((a < b) == plain_mask<L>([&](auto i) { return x[i] < y[i]; }), "<");
      wrong.unless((a >= b) == plain_mask<L>([&](auto i) { return x[i] >= y[i]; }), ">=");
      wrong.unless((Integers(a) > 3) == plain_mask<L>([&](auto i) { return std::int32_t(x[i]) > 3; }), "signed >");
      wrong.unless(lanes_are<L>(L::select(a > b, a, b), [&](auto i) { return std::max(x[i], y[i]); }), "select");
      wrong.unless(lanes_are<L>(L::clamp(Integers(a), 2, 9), [&](auto i) { return std::clamp<int>(x[i], 2, 9); }),
                   "clamp");
      wrong.unless(L::has_any(a, b) == plain_mask<L>([&](auto i) { return (x[i] & y[i]) != 0; }), "has_any");
      wrong.unless(lanes_are<L>(L::counting_from(7), [](auto i) { return 7 + i; }), "counting_from");
      wrong.unless(lanes_are<L>(L::running_sums(a), sum_to), "running_sums");
      wrong.unless(lanes_are<L>(L::last_of(a), [&](auto /*i*/) { return x[L::count - 1]; }), "last_of");
      wrong.unless(L::intersect(a, b) == plain_mask<L>(is_theirs), "intersect");

      std::array<std::uint16_t, 65> halves{};
      std::copy(in.words.begin(), in.words.end(), halves.begin());
      const auto places = L::load(in.places.data());
      wrong.unless(lanes_are<L>(L::look_up(L::small_table(x), places), [&](auto i) { return x[in.places[i]]; }),
                   "look_up");
      wrong.unless(
          lanes_are<L>(L::gather(halves.data(), places) & 0xFFFF, [&](auto i) { return halves[in.places[i]]; }),
          "gather");
    });
    REQUIRE(wrong.last() == "");  // NOLINT(readability-container-size-empty): to show the name
  });
}

TEST_CASE("packs of doubles compare as their lanes do, with zeros, infinities and NaN") {
  for_each_width([](Simd simd, Random& random) {
    const LaneInputs in(random);
    WrongOperations wrong;
    with_lanes(simd, [&]<class L>(L) {
      const double* const x = in.reals.data();
      const double* const y = x + L::count;
      const auto a = L::load(x);
      const auto b = L::load(y);
      const auto passes = [&](std::size_t i) { return x[i] != 0 && !(std::isfinite(x[i]) && x[i] < y[i]); };
      const auto changed = [&](std::size_t i) { return raw_bits(y[i]) != raw_bits(x[L::count + i - 1]); };
      const auto differs = [&](std::size_t i) { return raw_bits(x[i]) != raw_bits(y[i]); };
      const auto reached = std::count_if(y, y + L::bounds_at_once, [&](double bound) { return x[0] >= bound; });
      wrong.unless((a > b) == plain_mask<L>([&](auto i) { return x[i] > y[i]; }), ">");
      wrong.unless((a == b) == plain_mask<L>([&](auto i) { return x[i] == y[i]; }), "==");
      wrong.unless(L::not_finite(a) == plain_mask<L>([&](auto i) { return !std::isfinite(x[i]); }), "not_finite");
      wrong.unless(L::passing(a, b) == plain_mask<L>(passes), "passing");
      wrong.unless(L::changes(a, b) == plain_mask<L>(changed), "changes");
      wrong.unless(L::same_bits(a, a) && L::same_bits(a, b) == (plain_mask<L>(differs) == 0), "same_bits");
      wrong.unless(lanes_are<L>(L::high_bits(a), [&](auto i) { return raw_bits(x[i]) >> 32U; }), "high_bits");
      wrong.unless(L::count_reached(x[0], y) == reached, "count_reached");
    });
    REQUIRE(wrong.last() == "");  // NOLINT(readability-container-size-empty)
  });
}

TEST_CASE("filters keep what a plain loop keeps, from lists of any length") {
  for_each_width([](Simd simd, Random& random) {
    const LaneInputs in(random);
    const std::size_t count = random.below(in.reals.size() + 1);
    std::vector<std::uint32_t> expected_places;
    std::vector<std::pair<Node, std::uint64_t>> expected;
    for (std::size_t i = 0; i < count; ++i) {
      if (in.words[i] >= 15) continue;
      expected_places.push_back(i);
      if (!std::isfinite(in.reals[i]) || in.reals[i] >= 1) expected.emplace_back(in.words[i], raw_bits(in.reals[i]));
    }

    std::vector<std::uint32_t> places(count + most_lanes);
    places.resize(with_lanes(simd, [&]<class L>(L) {
      return places_where<L>(count, places.data(), [&](std::size_t i) { return L::load(&in.words[i]) < 15; });
    }));
    REQUIRE((places == expected_places));

    EntryList list(simd);
    list.append_passing({in.words.data(), count}, in.reals.data(), {.limit = 15});
    const Entries own = list.entries();
    list.clear();
    list.append_passing(own.nodes, own.values.data(), {.least = 1});
    std::vector<std::pair<Node, std::uint64_t>> found;
    for (std::size_t i = 0; i < list.size(); ++i) found.emplace_back(list.nodes()[i], raw_bits(list.values()[i]));
    REQUIRE((found == expected));
  });
}

TEST_CASE("a kernel gets vectors of the width that was asked for, and they need no alignment") {
  for_each_width([](Simd simd, Random& random) {
    std::array<double, 16> values{};
    const std::size_t start = random.below(8);
    with_vectors(simd, [&]<class Width>(Width) { *reinterpret_cast<typename Width::Vector*>(&values[start]) += 1; });
    REQUIRE(std::accumulate(values.begin(), values.end(), 0.0) == simd.bits / 64);
  });
}

TEST_CASE("a fused product has the same bits at every width") {
  for_each_width([](Simd simd, Random& random) {
    const double factor = random.uniform();
    const double other = random.uniform();
    const auto rounding_error = [=](Simd width) {
      double error = 0;
      with_fused_vectors(width, [&]<class Width>(Width) {
        auto sums = typename Width::Vector{} - factor * other;
        Width::add_product(sums, factor, typename Width::Vector{} + other);
        error = sums[Width::doubles - 1];
      });
      return error;
    };
    REQUIRE(rounding_error(simd) == rounding_error(Simd()));
    if (simd.bits > 128) REQUIRE(rounding_error(simd) == std::fma(factor, other, -(factor * other)));
  });
}

TEST_CASE("operations on text find the bytes and numbers that a plain loop finds") {
  for_each_width([](Simd simd, Random& random) {
    const std::string_view others = "/: \n\x80\xB5";
    std::string text;
    std::array<std::uint32_t, 8> numbers{};
    for (std::uint32_t& number : numbers) {
      number = random.below(&number == numbers.data() ? 100'000'000 : 1U << random.below(19));
      text += std::to_string(number) + others[random.below(others.size())];
    }
    text.resize(64, ' ');
    std::uint64_t gaps = 0;
    std::uint64_t breaks = 0;
    for (unsigned i = 0; i < 64; ++i) {
      gaps |= std::uint64_t{others.find(text[i]) != std::string_view::npos} << i;
      breaks |= std::uint64_t{text[i] == '\n'} << i;
    }
    REQUIRE(non_digits(text.data()) == (gaps & UINT32_MAX));
    const std::string after_a_line = "1234567\n" + text;
    const auto agrees = [&]<class Bytes>(Bytes) {
      std::array<std::uint32_t, 8> found{};
      Bytes::parse(&after_a_line[8], gaps << 1U | 1U, gaps, found.data());
      return found == numbers && Bytes::non_digits(text.data()) == gaps && Bytes::equal(text.data(), '\n') == breaks &&
             Bytes::pick(0b101, 0b1101010) == 0b0100010;
    };
    REQUIRE(with_byte_vectors(simd, agrees, true));
  });
}
