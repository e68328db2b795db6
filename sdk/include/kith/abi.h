/* The binary interface between Kith and its plugins, and its specification. Plain C11; kith/plugin.hpp is the C++ SDK.
 *
 * Versions.  A library built with any 1.x header loads in any 1.y host, newer or older. A minor version may add:
 *            fields at the end of a struct that begins with `size`, whose reader then checks `size` first; extensions,
 *            fetched by id; flags, which a host that does not know them ignores; and statuses, which it takes for
 *            KITH_FAILED. Nothing else changes within a major version: no field, constant, signature or rule.
 *            Whoever fills a struct zeroes it and sets `size` to its own sizeof.
 * Ownership. Whoever allocates, frees, so the two sides need not share a compiler, an allocator or a C++ library.
 * Lifetimes. A pointer passed to a function is valid for that call only, unless its comment says more. Descriptors,
 *            function tables and their strings live as long as the library, which is never unloaded.
 * Threads.   Any function may be called from any thread, and from several at once. A prepared index is immutable;
 *            what changes while scoring belongs in a scratch, which one thread uses at a time. `release` comes last:
 *            after every call on that index has returned, and its scratches are freed. A plugin works in parallel
 *            through kith_host.parallel_for, and starts no threads of its own.
 * Errors.    A function that fails frees what it took, writes a message into `error`, and returns a status other than
 *            KITH_OK. The host then ignores its outputs, and frees the scratch without using it again. No exception or
 *            longjmp may cross this interface, and a plugin neither prints nor exits.
 */
#ifndef KITH_ABI_H
#define KITH_ABI_H

/* NOLINTBEGIN(modernize-*): this header is C. */
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KITH_ABI_MAJOR 1
#define KITH_ABI_MINOR 2

/* ---- Errors ---- */

typedef int32_t kith_status;
enum {
  KITH_OK = 0,
  KITH_FAILED = 1,    /* a fault: the cell is `failed` */
  KITH_INVALID = 2,   /* the user's input is wrong */
  KITH_UNDEFINED = 3, /* no value exists for this graph and these parameters: the cell is `skipped` */
  KITH_NO_MEMORY = 4, /* the work does not fit in kith_host.memory: the cell is `skipped` */
  KITH_CANCELLED = 5
};

typedef struct kith_error {
  char message[512]; /* UTF-8, ending in a NUL: the cause, and what to do */
} kith_error;

/* ---- Graphs ---- */

typedef uint32_t kith_node;

typedef struct kith_pair {
  kith_node source, target;
} kith_pair;

/* Since 1.2. A sparse matrix with a row for each node: row x is [offsets[x], offsets[x + 1]), in ascending columns. The
 * values are finite, and not 0. A category or a word is a column of its own. */
typedef struct kith_attributes {
  uint32_t size;
  uint32_t row_count; /* node_count; of a directed network, first_side */
  uint32_t column_count;
  const uint64_t* offsets;
  const uint32_t* columns;
  const double* values;
} kith_attributes;

/* Since 1.2. The network as it was earlier, from which an index can learn to forecast. */
struct kith_graph;
typedef struct kith_past {
  uint32_t size;
  /* For `prepare`. Goes back one period at a time, each about as long as the one to forecast, and calls `take` with
   * the graph of then, until that returns 0 or the past ends. Each graph has all the nodes, and no later row has added
   * to its weights or times. */
  kith_status (*visit)(const struct kith_past* self, int32_t (*take)(void* data, const struct kith_graph* earlier),
                       void* data, kith_error* error);
  void* host_data;
} kith_past;

/* Simple and undirected. The neighbours of x are neighbours[offsets[x] .. offsets[x + 1]), ascending. */
typedef struct kith_graph {
  uint32_t size;
  uint32_t node_count;
  const uint64_t* offsets;
  const kith_node* neighbours;
  /* 0, unless the network is declared bipartite: then links join only a node below this to one that is not. */
  uint32_t first_side;
  uint32_t reserved; /* 0 */
  /* Since 1.2. Each pointer is NULL if the network has no such data. The first two have a finite value for each edge
   * x < y, in the order of x and then of y, and come only to a plugin that asks, with KITH_WEIGHTS or KITH_TIMES. */
  const double* edge_weights;
  const double* edge_times; /* when it was last seen */
  const kith_attributes* attributes;
  /* Non-zero for a directed network, which comes only to a plugin with KITH_DIRECTED. Node x then appears twice, as the
   * sender x and as the receiver first_side + x, and an arc is an edge from a sender to a receiver. */
  uint32_t directed;
  /* With `edge_times`, if the links to find are the next ones in time; NULL if they are missing at random. */
  const kith_past* past;
} kith_graph;

/* ---- What the host lends ---- */

typedef void (*kith_task)(void* data, uint64_t task, uint32_t worker);

typedef struct kith_host {
  uint32_t size;
  uint32_t threads;     /* no result may depend on this */
  uint32_t vector_bits; /* the widest vectors to use: 128, 256 or 512; no result may depend on this either */
  uint64_t memory;      /* bytes that the prepared state and all scratches may take together */
  uint64_t seed;        /* the only source of randomness */
  /* Calls `run` for each task in [0, tasks), with worker < threads, and returns when all have returned. It is for
   * `prepare` and `generate`: the host already calls the scoring functions on all its threads. */
  kith_status (*parallel_for)(const struct kith_host* host, uint64_t tasks, kith_task run, void* data);
  /* Non-zero once the user has asked to stop. Long work polls it and returns KITH_CANCELLED. */
  int32_t (*cancelled)(const struct kith_host* host);
  /* An optional ability of the host, or NULL. It lives as long as the host. */
  const void* (*extension)(const struct kith_host* host, const char* id);
  void* host_data;
} kith_host;

/* ---- Parameters ---- */

enum { KITH_INTEGER = 0, KITH_REAL = 1, KITH_CHOICE = 2 };
enum { KITH_ABOVE_MINIMUM = 1, KITH_BELOW_MAXIMUM = 2 }; /* the bound itself is out of range */

/* Flags. All but the first are since 1.2. */
enum {
  KITH_STOCHASTIC = 1, /* of a plugin: scores depend on the seed, or on how nodes are numbered */
  KITH_WEIGHTS = 2,    /* of an index: it reads the edges' weights. Of a parameter: the index does when this is set */
  KITH_TIMES = 4,      /* likewise their times */
  KITH_DIRECTED = 8,   /* of an index: it takes a directed network. Any other gets it without direction */
  KITH_TOP_ONLY = 16,  /* of a metric: pairs that K non-edges beat do not count, where K is its first parameter */
  KITH_OWN_SWEEP = 32  /* of a parameter: points that differ in it are never in one sweep */
};

/* A value is a double: the number itself, or the position of a choice. NaN is a parameter left unset. */
typedef struct kith_parameter {
  uint32_t size;
  uint32_t type;
  const char* name; /* lower-case letters, digits and underscores */
  const char* description;
  double preset; /* the default; NaN for none */
  double minimum, maximum;
  uint32_t open_bounds;
  const char* choices; /* for KITH_CHOICE: "sum|mean|own" */
  uint32_t flags;      /* since 1.2 */
} kith_parameter;

/* ---- Indices ---- */

/* What a prepared index tells the host. The host zeroes it and sets `size`; arrays live until `release`. */
typedef struct kith_reach {
  uint32_t size;
  /* A pair further apart than this has its *far score*: 0, or what `score_classes` says. 1 means every non-edge,
   * and 0 promises nothing. */
  uint32_t distance;
  uint32_t class_count;
  const uint32_t* node_class;  /* for each node, below class_count; NULL if every far score is 0 */
  const uint32_t* point_group; /* for each point, below the number of points; NULL for one group. See kith_block */
  const kith_node* order;      /* all nodes, those that are cheap to score together adjacent; NULL for 0, 1, 2... */
} kith_reach;

#define KITH_MAX_SOURCES 16

/* The rows that the host wants. */
typedef struct kith_rows {
  uint32_t size;
  uint32_t source_count; /* 1 to KITH_MAX_SOURCES */
  const kith_node* sources;
  /* Non-zero: the sources are consecutive in `order`, and a row must hold only targets that come before its source
   * there, so that each pair is scored once. The sources themselves may always be among the targets. */
  uint32_t earlier_only;
  /* A pair may be left out if both its score and its far score are below this. Often minus infinity. */
  double floor;
} kith_rows;

/* Some consecutive sources against some distinct targets: a sparse row, or a dense tile. The points of one group
 * share their blocks. Within a group a pair is delivered at most once, and a pair never delivered has its far
 * score. The host ignores whatever is delivered for an edge, or for a node paired with itself. */
typedef struct kith_block {
  uint32_t size;
  uint32_t group;
  uint32_t first_source; /* a position in kith_rows.sources */
  uint32_t source_count;
  uint64_t target_count;
  const kith_node* targets; /* valid until the block's last `put` returns */
} kith_block;

/* Call `open` for a block, then `put` once for each point of its group. The sink keeps its own errors. */
typedef struct kith_row_sink {
  uint32_t size;
  void (*open)(const struct kith_row_sink* sink, const kith_block* block);
  /* scores[t * source_count + s] belongs to the block's source s and target t. */
  void (*put)(const struct kith_row_sink* sink, uint32_t point, const double* scores);
  void* host_data;
} kith_row_sink;

/* Scores are finite and symmetric, and higher is likelier. When a call fails for a sweep, the host tries again with
 * fewer points, so an error ends up with the points that cause it. */
typedef struct kith_index {
  uint32_t size;
  /* Prepares a whole sweep: point p has values[p * parameter_count ...]. `host`, `graph` and `values` stay valid
   * until `release`. */
  kith_status (*prepare)(const struct kith_index* self, const kith_host* host, const kith_graph* graph,
                         const double* values, uint32_t point_count, void** prepared, kith_reach* reach,
                         kith_error* error);
  void (*release)(void* prepared);
  /* Both NULL if scoring needs no scratch. */
  kith_status (*new_scratch)(const void* prepared, void** scratch, kith_error* error);
  void (*free_scratch)(void* scratch);
  /* Writes scores[point * pair_count + i]. The pairs are non-edges. With an `order`, they come sorted by source. */
  kith_status (*score_pairs)(const void* prepared, void* scratch, const kith_pair* pairs, uint64_t pair_count,
                             double* scores, kith_error* error);
  /* Optional: without it, the host passes every pair within `distance` to score_pairs. */
  kith_status (*score_rows)(const void* prepared, void* scratch, const kith_rows* rows, const kith_row_sink* sink,
                            kith_error* error);
  /* Needed with `node_class`. Writes the far score of `node_class` against each class. */
  kith_status (*score_classes)(const void* prepared, uint32_t point, uint32_t node_class, double* scores,
                               kith_error* error);
  /* Optional. An optional ability of the index, or NULL. */
  const void* (*extension)(const char* id);
  void* plugin_data; /* the plugin's own, such as a closure */
} kith_index;

/* ---- Metrics ---- */

/* One distinct score of a test edge. */
typedef struct kith_level {
  double score;
  uint64_t hits;  /* test edges that have it */
  uint64_t above; /* non-edges that beat it */
  uint64_t tied;  /* non-edges that tie with it */
} kith_level;

typedef struct kith_ranking {
  uint32_t size;
  uint64_t positives, negatives; /* both above 0 */
  uint64_t level_count;
  const kith_level* levels; /* best first */
} kith_ranking;

/* A metric's first parameter, if it has any, is what follows the @ in `precision@100`. */
typedef struct kith_metric {
  uint32_t size;
  kith_status (*measure)(const struct kith_metric* self, const kith_ranking* ranking, const double* values,
                         double* result, kith_error* error);
  const void* (*extension)(const char* id); /* optional */
  void* plugin_data;
} kith_metric;

/* ---- Generators ---- */

/* Call `start` once, then `add` any number of times. Stop at a status other than KITH_OK, and return it. */
typedef struct kith_edge_sink {
  uint32_t size;
  kith_status (*start)(const struct kith_edge_sink* sink, uint32_t node_count, uint64_t expected_edges);
  kith_status (*add)(const struct kith_edge_sink* sink, const kith_pair* edges, uint64_t edge_count);
  void* host_data;
} kith_edge_sink;

/* One seed gives the same edges on every platform. */
typedef struct kith_generator {
  uint32_t size;
  kith_status (*generate)(const struct kith_generator* self, const kith_host* host, const double* values,
                          const kith_edge_sink* sink, kith_error* error);
  const void* (*extension)(const char* id); /* optional */
  void* plugin_data;
} kith_generator;

/* ---- Extensions ---- */

/* Of the host, for an index: other indices, on any graph. */
#define KITH_OTHER_INDICES "kith.other-indices"

typedef struct kith_other kith_other; /* another index, prepared; the host's own */

typedef struct kith_other_indices {
  uint32_t size;
  /* Prepares one index for a sweep, which has a point for each spec: "hem k=2", "hem k=4". Call it from `prepare`.
   * The graph's arrays stay valid until `close`, and it carries whatever data the caller puts in it.
   * `memory` is the part of the caller's budget that it gives away.
   * An index that reaches itself again, by any route, is refused. */
  kith_status (*open)(const kith_host* host, const kith_graph* graph, const char* const* specs, uint32_t spec_count,
                      uint64_t memory, kith_other** other, kith_error* error);
  /* Before the caller's `release`, or its failed `prepare`, returns. */
  void (*close)(kith_other* other);
  /* Writes scores[spec * pair_count + i], each finite. The pairs are non-edges of that graph, in any order; pairs
   * with one source share their work. Non-zero `parallel` uses all threads, and is for `prepare`. */
  kith_status (*score_pairs)(const kith_other* other, const kith_pair* pairs, uint64_t pair_count, uint32_t parallel,
                             double* scores, kith_error* error);
  /* Since 1.2. Whole rows of up to KITH_MAX_SOURCES distinct sources, on the calling thread: it writes
   * scores[(spec * source_count + s) * node_count + y]. What it writes for a pair that is no non-edge means nothing. */
  kith_status (*score_rows)(const kith_other* other, const kith_node* sources, uint32_t source_count, float* scores,
                            kith_error* error);
} kith_other_indices;

/* Of the host, for `prepare` and `generate`: the cost of what the plugin is about to do. */
#define KITH_PLANNING "kith.planning"

typedef struct kith_plan {
  uint32_t size;
  const char* what;     /* for the user: "the factor of the matrix" */
  double bytes;         /* beyond those announced before */
  double scratch_bytes; /* likewise, for each scratch; the host uses fewer threads if only so many fit */
  double seconds;       /* roughly, for this part of the preparation, on one thread */
  double row_seconds;   /* roughly, to score all pairs afterwards, on one thread */
  /* Since 1.2. */
  double pair_seconds;               /* roughly, for each listed pair; 0 if a long list costs what all pairs do */
  double worst_bytes, worst_seconds; /* of work whose cost is not known yet: the user is told, and nothing is refused */
} kith_plan;

typedef struct kith_planning {
  uint32_t size;
  /* Call it before allocating, and before long work. Stop at a status other than KITH_OK, and return it: the plan does
   * not fit, or the host only wanted an estimate. */
  kith_status (*announce)(const kith_host* host, const kith_plan* plan, kith_error* error);
} kith_planning;

/* Of an index: named figures about what it has learnt, such as each feature's share of a model's gain. */
#define KITH_DIAGNOSTICS "kith.diagnostics"

typedef struct kith_diagnostic {
  const char* name;
  double value;
} kith_diagnostic;

typedef struct kith_diagnostics {
  uint32_t size;
  /* Returns how many there are for a point. The list and its names live until `release`. */
  uint64_t (*list)(const void* prepared, uint32_t point, const kith_diagnostic** diagnostics);
} kith_diagnostics;

/* Of an index that learns, since 1.2: what it can tell the user about a prediction. */
#define KITH_EXPLAINING "kith.explaining"

typedef struct kith_explaining {
  uint32_t size;
  /* A phrase on what it has learnt from, and what more work would add. It lives until `release`. */
  const char* (*summary)(const void* prepared, uint32_t point);
  /* Lists the features that raised a non-edge's score, and by how much, the greatest first. `count` holds the room in
   * `features`, and then their number. The names live until `release`. */
  kith_status (*raising)(const void* prepared, void* scratch, uint32_t point, kith_pair pair, kith_diagnostic* features,
                         uint32_t* count, kith_error* error);
} kith_explaining;

/* Of an index that is too slow to score every pair of a large graph. To predict, the host then scores only the best
 * pairs of some cheaper indices, and tells the user so. Rankings never take this short cut. */
#define KITH_RERANKING "kith.reranking"

typedef struct kith_reranking {
  uint32_t size;
  /* Those indices' specs, parted by semicolons, until `release`; NULL or empty to have every pair scored. */
  const char* (*proposers)(const void* prepared);
} kith_reranking;

/* Of an index with an `order`, since 1.1. A twin has the neighbours, the class and the scores of another node, which
 * stands for it. To rank, the host then asks for no twin's row, and counts each stand-in's pairs so many times. */
#define KITH_TWINS "kith.twins"
#define KITH_MAX_TWINS 1024 /* that one node stands for, itself included */

typedef struct kith_twins {
  uint32_t size;
  /* Returns how many nodes at the end of `order` are twins, and lists the stand-in of each, which is no twin
   * itself. The list lives until `release`. */
  uint32_t (*list)(const void* prepared, const kith_node** stand_ins);
} kith_twins;

/* ---- Libraries ---- */

enum { KITH_INDEX = 0, KITH_METRIC = 1, KITH_GENERATOR = 2 };

typedef struct kith_plugin {
  uint32_t size;
  uint32_t kind;
  const char* name; /* lower-case letters, digits and underscores */
  const char* summary;
  const char *formula, *source, *cost; /* may be NULL */
  uint32_t flags;
  uint32_t parameter_count;
  const kith_parameter* const* parameters;
  /* Optional. Returns KITH_INVALID for values that are each in range but do not go together. */
  kith_status (*check)(const double* values, kith_error* error);
  const void* functions; /* a kith_index, kith_metric or kith_generator, as `kind` says */
} kith_plugin;

/* The two version fields come first in every version. */
typedef struct kith_library {
  uint32_t abi_major, abi_minor;
  uint32_t plugin_count;
  const kith_plugin* const* plugins;
} kith_library;

/* The one symbol that a library exports. */
__attribute__((visibility("default"))) const kith_library* kith_entry(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
