#include <kith/abi.h>

/* With no parameters, a sweep has one point. */
static kith_status prepare(const kith_index* self, const kith_host* host, const kith_graph* graph, const double* values,
                           uint32_t point_count, void** prepared, kith_reach* reach, kith_error* error) {
  (void)self, (void)host, (void)values, (void)point_count, (void)reach, (void)error;
  *prepared = (void*)graph->offsets;
  return KITH_OK;
}

static void release(void* prepared) { (void)prepared; }

static kith_status score_pairs(const void* prepared, void* scratch, const kith_pair* pairs, uint64_t pair_count,
                               double* scores, kith_error* error) {
  (void)scratch, (void)error;
  const uint64_t* offsets = prepared;
  for (uint64_t i = 0; i < pair_count; ++i) {
    const kith_node x = pairs[i].source, y = pairs[i].target;
    scores[i] = (double)(offsets[x + 1] - offsets[x] + offsets[y + 1] - offsets[y]);
  }
  return KITH_OK;
}

const kith_library* kith_entry(void) {
  static const kith_index functions = {
      .size = sizeof(kith_index), .prepare = prepare, .release = release, .score_pairs = score_pairs};
  static const kith_plugin plugin = {.size = sizeof(kith_plugin),
                                     .kind = KITH_INDEX,
                                     .name = "degree_sum",
                                     .summary = "the sum of the two degrees",
                                     .functions = &functions};
  static const kith_plugin* const plugins[] = {&plugin};
  static const kith_library library = {KITH_ABI_MAJOR, KITH_ABI_MINOR, 1, plugins};
  return &library;
}
