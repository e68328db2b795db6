#include "plain_rows.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace kith {
namespace {

// A bit for each of the 32 bytes at `at` that is no digit, and two more past them.
std::uint64_t non_digits(const char* at) {
  std::uint64_t bits = std::uint64_t{3} << 32U;
#if defined(__x86_64__)
  for (const unsigned half : {0U, 16U}) {
    const __m128i letters = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at + half));
    const __m128i others =
        _mm_or_si128(_mm_cmplt_epi8(letters, _mm_set1_epi8('0')), _mm_cmpgt_epi8(letters, _mm_set1_epi8('9')));
    bits |= static_cast<std::uint64_t>(_mm_movemask_epi8(others)) << half;
  }
#else
  for (unsigned i = 0; i < 32; ++i) bits |= std::uint64_t{at[i] < '0' || at[i] > '9'} << i;
#endif
  return bits;
}

// One to eight digits, with no leading zero.
bool is_short_number(const char* at, unsigned digits) { return digits - 1 < 8 && (*at != '0' || digits == 1); }

// With no loop.
Node short_number(const char* at, unsigned digits) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  word = (word << (64 - 8 * digits)) & 0x0F0F0F0F0F0F0F0FU;
  word = (word * (1 + (10U << 8U)) >> 8U) & 0x00FF00FF00FF00FFU;
  word = (word * (1 + (100U << 16U)) >> 16U) & 0x0000FFFF0000FFFFU;
  return static_cast<Node>(word * (1 + (std::uint64_t{10'000} << 32U)) >> 32U);
}

#if defined(__x86_64__)
#define KITH_TARGET_BYTES gnu::target("avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,bmi2,lzcnt")

// The numbers of up to eight digits that begin at the bits of `starts`, and end before those of `ends`.
[[KITH_TARGET_BYTES]] __m256i eight_numbers(__m512i digits, std::uint64_t starts, std::uint64_t ends) {
  constexpr std::int64_t ones = 0x0101010101010101;
  constexpr std::int64_t counting = 0x0706050403020100;
  constexpr __mmask64 all = UINT64_MAX;
  const __m512i number = _mm512_setr_epi64(0, ones, 2 * ones, 3 * ones, 4 * ones, 5 * ones, 6 * ones, 7 * ones);
  const __m512i places = _mm512_add_epi8(_mm512_slli_epi16(number, 3), _mm512_set1_epi64(counting));
  const __m512i first = _mm512_maskz_permutexvar_epi8(all, number, _mm512_maskz_compress_epi8(starts, places));
  const __m512i end = _mm512_maskz_permutexvar_epi8(all, number, _mm512_maskz_compress_epi8(ends, places));
  const __m512i from = _mm512_add_epi8(end, _mm512_sub_epi8(_mm512_set1_epi64(counting), _mm512_set1_epi8(8)));
  const __m512i aligned = _mm512_maskz_permutexvar_epi8(_mm512_cmpge_epi8_mask(from, first), from, digits);
  const __m512i twos = _mm512_maddubs_epi16(aligned, _mm512_set1_epi16(10 + (1 << 8)));
  const __m512i fours = _mm512_madd_epi16(twos, _mm512_set1_epi32(100 + (1 << 16)));
  const __m512i eights = _mm512_add_epi64(_mm512_maskz_mul_epu32(0xFF, fours, _mm512_set1_epi64(10'000)),
                                          _mm512_maskz_srli_epi64(0xFF, fours, 32));
  return _mm512_maskz_cvtepi64_epi32(0xFF, eights);
}

// Up to four lines at a time, while each is two short numbers and no more. Masks have a bit for each byte.
[[KITH_TARGET_BYTES]] const char* take_bare_lines(const char* line, const char* end, char separator, char alternative,
                                                  Pairs& pairs) {
  constexpr std::size_t some = 256;
  std::array<Pair, some + 4> found;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::size_t count = 0;
  const auto keep_found = [&] {
    pairs.resize(pairs.size() + count);
    std::copy_n(found.data(), count, pairs.data() + pairs.size() - count);
    count = 0;
  };
  while (end - line >= 64) {
    __builtin_prefetch(line + 2048);
    const __m512i bytes = _mm512_loadu_si512(line);
    const __m512i digits = _mm512_sub_epi8(bytes, _mm512_set1_epi8('0'));
    const std::uint64_t gaps = _mm512_cmpgt_epu8_mask(digits, _mm512_set1_epi8(9));
    const std::uint64_t breaks = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('\n'));
    const std::uint64_t line_ends = _pdep_u64(0xF, breaks);
    if (line_ends == 0) break;
    const std::uint64_t length = 64 - _lzcnt_u64(line_ends);
    const std::uint64_t padding = breaks >> 1U & (_mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('\r')) |
                                                  _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(' ')));
    const std::uint64_t separators = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(separator)) |
                                     _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(alternative));
    const std::uint64_t marks = gaps & ~padding;
    const std::uint64_t starts = marks << 1U | 1U;
    const std::uint64_t zeros = _mm512_testn_epi8_mask(digits, digits);
    const std::uint64_t near_two = gaps | gaps >> 1U;
    const std::uint64_t near_four = near_two | near_two >> 2U;
    const std::uint64_t nine_digits = ~(near_four | near_four >> 4U | gaps >> 8U);
    const std::uint64_t faults = (_pdep_u64(0xAA, marks) ^ line_ends) | (_pdep_u64(0x55, marks) & ~separators) |
                                 (starts & (gaps | (zeros & ~(gaps >> 1U)))) | nine_digits;
    if (_bzhi_u64(faults, length) != 0) break;
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(&found[count]), eight_numbers(digits, starts, gaps & ~(gaps << 1U)));
    count += static_cast<std::size_t>(std::popcount(line_ends));
    line += length;
    if (count >= some) keep_found();
  }
  keep_found();
  return line;
}
#endif

}  // namespace

PlainRows::PlainRows(const Layout& layout, const RowPlan& plan, const ReadOptions& options,
                     [[maybe_unused]] unsigned vector_bits)
    : text_(layout.text),
      separator_(layout.dialect.separator),
      alternative_(layout.dialect.spaced() ? '\t' : separator_),
      applies_(layout.is_numbered() && layout.nodes == ColumnPair{0, 1} && plan.filters.empty() && !plan.time_column &&
               !plan.score_column && separator_ != ':' && std::ranges::none_of(options.na, is_digits)),
      may_skip_the_rest_(layout.width > 2 && !layout.has_text_extras()),
      keep_lines_(plan.keep_lines) {
  if (!plan.truth_columns.empty()) {
    third_field_ = layout.rows[0].field(2);
    applies_ = applies_ && plan.truth_columns == std::vector<std::size_t>{2} && !third_field_.empty();
  }
#if defined(__x86_64__)
  wide_ = vector_bits >= 512 && __builtin_cpu_supports("avx512vbmi2") && layout.width == 2 && !keep_lines_;
#endif
}

const char* PlainRows::take(const char* line, const char* end, NamedPairs& listed) const {
  while (applies_) {
#if defined(__x86_64__)
    if (wide_) line = take_bare_lines(line, end, separator_, alternative_, listed.pairs);
#endif
    const char* const next = end - line > 32 ? take_one(line, listed) : nullptr;
    if (next == nullptr) break;
    line = next;
  }
  return line;
}

// Returns the next line, or null if this one is not plain.
[[gnu::always_inline]] inline const char* PlainRows::take_one(const char* line, NamedPairs& listed) const {
  const auto is_separator = [this](char letter) { return letter == separator_ || letter == alternative_; };
  // The next line's start is known at once, so the processor need not wait for these numbers.
  const std::uint64_t gaps = non_digits(line);
  const auto first = static_cast<unsigned>(std::countr_zero(gaps));
  const char* at = line + std::countr_zero(gaps & (gaps - 1));
  const auto second = static_cast<unsigned>(at - line) - first - 1;
  if (!is_short_number(line, first) || !is_separator(line[first]) || !is_short_number(line + first + 1, second))
    return nullptr;
  if (*at != '\n') {
    if (may_skip_the_rest_ && is_separator(*at)) {
      const std::string_view rest = text_.line_from(at);
      if (rest.find('"') != std::string_view::npos) return nullptr;
      if (const std::size_t after = 1 + third_field_.size(); after > 1) {
        const bool ends_there =
            rest.size() == after || (rest.size() > after && (is_separator(rest[after]) || rest[after] == '\r'));
        if (!ends_there || rest.substr(1, after - 1) != third_field_) return nullptr;
      }
      at = text_.after(rest) - 1;
    } else if ((*at == '\r' || *at == ' ') && at[1] == '\n') {
      ++at;
    } else {
      return nullptr;
    }
  }
  listed.pairs.push_back({short_number(line, first), short_number(line + first + 1, second)});
  if (keep_lines_) listed.lines.push_back(static_cast<std::uint64_t>(line - text_.bytes.data()));
  return at + 1;
}

}  // namespace kith
