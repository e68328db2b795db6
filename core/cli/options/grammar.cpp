#include "grammar.hpp"

#include <kith/runtime/plugin.hpp>
#include <kith/runtime/text.hpp>

#include <array>

namespace kith::cli {
namespace {

// CLI11 would read 010 as 8, and -1 as the largest count.
template <class Whole>
CLI::Option* add_whole(CLI::App& command, const char* name, Whole& value, double least, double most,
                       const std::string& help) {
  const auto take = [&value, range = integer(name, unset, "").between(least, most)](const std::string& text) {
    value = static_cast<Whole>(parse_value(range, text));
  };
  return command.add_option_function<std::string>(name, take, help)->type_name("N");
}

CLI::Option* add_real(CLI::App& command, const Parameter& range, double& value, const std::string& help) {
  const auto take = [&value, range](const std::string& text) { value = parse_value(range, text); };
  return command.add_option_function<std::string>(range.abi.name, take, help);
}

CLI::Option* add_repeatable(CLI::App& command, const std::string& name, auto& values, const char* help) {
  return command.add_option(name, values, help)->allow_extra_args(false);
}

CLI::Option* add_text(CLI::App& command, const std::string& name, const std::function<void(const std::string&)>& take,
                      const char* help) {
  return command.add_option_function<std::string>(name, take, help);
}

// Newer versions of CLI11 would wrap an example as they do prose.
void keep_footers_as_written(auto& formatter) {
  if constexpr (requires { formatter.enable_footer_formatting(false); }) formatter.enable_footer_formatting(false);
}

class GrammarBuilder {
 public:
  explicit GrammarBuilder(Grammar& grammar) : grammar_(grammar), given_(grammar.given) {
    CLI::App& app = grammar.app;
    app.name("kith")->description(
        "Kith predicts the missing links of a network, and measures exactly how well a method does it.");
    app.set_version_flag("--version", "kith " KITH_VERSION);
    app.require_subcommand(0, 1);
    keep_footers_as_written(*app.get_formatter());
    add_run();
    CLI::App& report =
        add("report", "Rebuild the report, tables and figures of a results folder", "kith report results/quickstart");
    add_input(report, "DIR", "a results folder");
    add_predict();
    add_score();
    add_split();
    CLI::App& stats = add("stats", "Describe networks: sizes, distances, clustering, assortativity",
                          "kith stats friends.csv power.gml");
    stats.add_option("NETWORK", given_.inputs, "a network's file, - for standard input, or an experiment")->required();
    add_data(stats);
    add_reading_options(stats);
    add_out_file(stats);
    CLI::App& generate = add("generate", "Write a model network as an edge list",
                             "kith generate 'ws nodes=2000 neighbours=8 rewire=0.25' --seed 7");
    generate.add_option("SPEC", given_.inputs, "a generator and its parameters")->required();
    add_seed(generate);
    add_out_file(generate);
    CLI::App& fetch =
        add("fetch", "Download an experiment's networks, and check their SHA-256", "kith fetch configs/networks.yaml");
    add_input(fetch, "EXPERIMENT", "a YAML file");
    add_data(fetch);
    CLI::App& list = add("list", "List the plugins, or describe one", "kith list hem");
    add_input(list, "NAME", "an index, a metric or a generator")->required(false);
    add_plugin();
    // Left out of the help: they serve the installation.
    add_out_file(*add("manual", "", "").group(""));
    add("complete", "", "").group("")->add_option("WORD", given_.inputs)->required();
    add_general_options(app);
    app.footer("Examples:\n  kith predict friends.csv\n  kith run configs/quickstart.yaml\n  kith predict --help");
  }

 private:
  CLI::App& add(const char* name, const char* help, const std::string& example, CLI::App* within = nullptr) {
    CLI::App* const command = (within == nullptr ? grammar_.app : *within).add_subcommand(name, help);
    grammar_.examples[command] = example;
    return *command->footer("Example:\n  " + example);
  }
  // Gives an option the values that the help shows and completion offers.
  CLI::Option* offer(const std::vector<std::string>& values, CLI::Option* option) {
    grammar_.choices[option] = values;
    return option->type_name(joined(values, "|"));
  }
  CLI::Option* add_input(CLI::App& command, const char* name, const char* help) {
    const auto take = [&inputs = given_.inputs](const std::string& text) { inputs.push_back(text); };
    return add_text(command, name, take, help)->type_name("")->required();
  }
  void add_seed(CLI::App& command) {
    grammar_.network_only.insert(
        add_whole(command, "--seed", given_.seed, 0, 9e15, "the seed of all randomness (default: 1)"));
  }
  void add_data(CLI::App& command) {
    add_repeatable(command, "--data", given_.data_folders, "a further folder of networks")->type_name("DIR");
  }
  void add_out_file(CLI::App& command, const char* help = "write to this new file, whole or not at all") {
    command.add_option("--out", given_.out, help)->type_name("FILE");
    command.add_flag("--force", given_.force, "replace that file if it exists");
  }
  CLI::Option* add_out_folder(CLI::App& command, const char* help) {
    command.add_flag("--force", given_.force, "write into the folder even if it is not this experiment's");
    return command.add_option("--out", given_.out, help)->type_name("DIR");
  }

  void add_general_options(CLI::App& command) {
    for (CLI::App* inner : command.get_subcommands({})) add_general_options(*inner);
    const std::array options{
        add_whole(command, "--threads", given_.threads, 1, 1024, "threads to use (default: one for each processor)"),
        command
            .add_option("--memory", given_.memory, "the memory budget, such as 500M (default: 80% of the machine's)")
            ->type_name("SIZE"),
        add_repeatable(command, "--plugins", given_.plugin_folders, "a further folder of plugins")->type_name("DIR"),
        offer({"table", "csv", "json"},
              command.add_option("--as", given_.as, "the form of the output (default: table on a terminal, else csv)")),
        add_whole(command, "--vector-bits", given_.vector_bits, 128, 512, "the widest vectors to use: 128, 256 or 512"),
        command.add_flag("-q,--quiet", given_.quiet, "no progress and no notes")};
    for (CLI::Option* option : options) option->group(general_heading);
  }

  // Those that a network and a file of pairs both have.
  std::vector<CLI::Option*> add_table_options(CLI::App& command, ReadOptions& reading, const std::string& prefix) {
    const auto columns = [&reading](const std::string& text) { reading.columns = comma_list(text); };
    const auto na = [&reading](const std::string& text) { reading.na = comma_list(text); };
    const auto header = [&reading](const std::string& text) {
      reading.header = parse_value(choice("--header", "yes|true|no|false", ""), text) < 2;
    };
    return {
        add_text(command, prefix + "columns", columns, "the two columns of nodes, by name or by position from 1")
            ->type_name("A,B"),
        add_repeatable(command, prefix + "where", reading.where,
                       "keep the rows that meet it, such as 'combined_score>=700'")
            ->type_name("CONDITION"),
        offer({"yes", "no"},
              add_text(command, prefix + "header", header, "whether the table has a header, if Kith cannot tell")),
        add_text(command, prefix + "na", na,
                 "leave out rows with these for a node, such as NA,nan; none takes names as written")
            ->type_name("MARKS"),
        command.add_option(prefix + "encoding", reading.encoding, "such as windows-1252 or utf-16 (default: UTF-8)")
            ->type_name("NAME")};
  }

  void add_pair_reading_options(CLI::App& command) {
    for (CLI::Option* option : add_table_options(command, given_.pair_reading, pairs_prefix))
      option->group("Reading a file of pairs");
  }

  void add_reading_options(CLI::App& command) {
    ReadOptions& reading = given_.reading;
    const auto component = [&reading](const std::string& text) {
      reading.giant = parse_value(choice("--component", "all|giant", ""), text) == 1;
    };
    const auto mark = [&](const std::vector<CLI::Option*>& options) {
      for (CLI::Option* option : options) grammar_.network_only.insert(option->group(reading_heading));
    };
    mark(add_table_options(command, reading, "--"));
    mark({command.add_option("--names", reading.names, "a table from ids to the names to use")->type_name("FILE"),
          add_whole(command, "--names-side", reading.names_side, 1, 2, "the side of a bipartite network that it names"),
          command.add_option("--member", reading.member, "the file in an archive, or the matrix in a .mat")
              ->type_name("NAME"),
          command.add_option("--weight", reading.weight, "the column of weights, or none")->type_name("COLUMN"),
          command.add_flag("--directed", reading.directed, "each row is an arc, from its first node to its second"),
          command
              .add_option("--attributes", reading.attributes,
                          "a file about the nodes: their words, kinds or measurements")
              ->type_name("FILE"),
          command.add_option("--time", reading.time, "the column of times, or none")->type_name("COLUMN"),
          offer({"giant"}, add_text(command, "--component", component, "keep only the largest component")),
          command.add_flag("--bipartite", reading.bipartite, "the two columns are two kinds of node"),
          offer(format_names(),
                command.add_option("--format", reading.format, joined(format_names()) + "; if Kith cannot tell"))
              ->type_name("FORMAT")});
  }

  void add_run() {
    CLI::App& run = add("run", "Measure indices on networks, as an experiment file says",
                        "kith run configs/quickstart.yaml --out results/first");
    add_input(run, "EXPERIMENT", "a YAML file");
    add_out_folder(run, "the results folder (default: results/NAME)");
    add_data(run);
    run.add_option("--on", given_.network, "run on this network, in place of the experiment's datasets")
        ->type_name("NETWORK");
    add_reading_options(run);
    run.add_flag("--dry-run", given_.dry_run, "check everything, and estimate the time and the memory");
    run.add_flag("--fresh", given_.fresh, "compute every cell, and reuse none of an earlier run");
  }

  void add_predict() {
    CLI::App& predict = add("predict", "List the links that are most likely missing",
                            "kith predict friends.csv --per-node 5 --explain");
    add_input(predict, "NETWORK", "a network's file, or - for standard input");
    add_repeatable(predict, "--index", given_.indices,
                   "an index, such as 'hem alpha=0.5 k=2' (default: auto, the best that fits the budget)")
        ->type_name("SPEC");
    add_real(predict, real("--budget", unset, "").between(0, 1e6).above(0), given_.budget,
             "the work that auto may do, in seconds of one thread (default: 5 to 100, by the network's size)")
        ->type_name("SECONDS");
    add_real(predict, real("--missing", unset, "").between(0, 0.5).above(0), given_.missing,
             "the share of all links that auto takes to be missing (default: 0.1)")
        ->type_name("SHARE");
    CLI::Option* const top = add_whole(predict, "--top", given_.top, 1, 1e9, "the best N pairs overall (default: 100)");
    CLI::Option* const per_node =
        add_whole(predict, "--per-node", given_.per_node, 1, 1e9, "the best N for each node")->excludes(top);
    CLI::Option* const nodes =
        predict.add_option("--nodes", given_.nodes, "only for these nodes, one on each line")->type_name("FILE");
    predict.add_option("--like", given_.like, "only for a new node that is linked to these, one on each line")
        ->type_name("FILE")
        ->excludes(per_node, nodes);
    add_repeatable(predict, "--exclude", given_.exclude, "pairs never to predict")->type_name("FILE");
    predict.add_flag("--exclude-filtered", given_.exclude_filtered,
                     "nor the pairs of the rows that --where leaves out");
    predict.add_flag("--explain", given_.explain, "show the common neighbours or paths behind each pair");
    add_seed(predict);
    add_out_file(predict, "write to this new file: a table, a page (.html) or the network too (.graphml)");
    add_reading_options(predict);
    add_pair_reading_options(predict);
  }

  void add_score() {
    CLI::App& score = add("score", "Score given pairs, with a column for each index",
                          "kith score 1.train 1.pairs --index ra 'hem k=4'");
    add_input(score, "NETWORK", "a network's file, or - for standard input");
    add_input(score, "PAIRS", "a table of pairs that are not edges");
    score.add_option("--index", given_.indices, "one or more indices")->type_name("SPEC")->required();
    score.add_option("--nodes", given_.nodes, "further nodes, with no edge (default for X.train: X.nodes)")
        ->type_name("FILE");
    add_seed(score);
    add_out_file(score);
    add_reading_options(score);
    add_pair_reading_options(score);
  }

  void add_split() {
    CLI::App& split = add("split", "Write the splits that `run` makes, as files",
                          "kith split friends.csv --test 0.1 --negatives 10000 --out splits");
    add_input(split, "INPUT", "an experiment's YAML file, or a network's file");
    add_out_folder(split, "the folder for the splits")->required();
    add_data(split);
    CLI::Option* const folds =
        add_whole(split, "--folds", given_.folds, 2, 1000, "for a network: k-fold (default: 10)");
    CLI::Option* const test =
        split.add_option("--test", given_.test, "for a network: hold out this share; with --time, the newest")
            ->type_name("SHARE")
            ->excludes(folds);
    CLI::Option* const per_node =
        split
            .add_flag("--per-node", given_.splits_per_node,
                      "for a network: hold out that share of each node's edges (default: 0.2)")
            ->excludes(folds);
    CLI::Option* const leave =
        add_whole(split, "--leave", given_.leave, 1, 1e6, "for a network: hold out this many of each node's edges")
            ->excludes(folds, test);
    grammar_.network_only.insert(
        {folds, test, per_node, leave,
         add_whole(split, "--repeats", given_.repeats, 1, 1000, "for a network: how many times"),
         split
             .add_flag("--keep-connected", given_.keep_connected,
                       "for a network: hold out no edge whose loss disconnects it")
             ->needs(test)
             ->excludes(per_node),
         add_whole(split, "--negatives", given_.negatives, 1, 1e9, "for a network: sample this many non-edges")});
    add_seed(split);
    add_reading_options(split);
  }

  void add_plugin() {
    CLI::App& plugin = add("plugin", "Start a plugin of your own, or check one", "kith plugin new my_index");
    CLI::App& create =
        add("new", "Write a project that builds, tests and runs at once", "kith plugin new my_index", &plugin);
    add_input(create, "NAME", "lower-case letters, digits and underscores");
    offer({"index", "metric", "generator"}, create.add_option("--kind", given_.kind, "what to write (default: index)"));
    create.add_option("--out", given_.out, "the new folder (default: NAME)")->type_name("DIR");
    CLI::App& check = add("check", "Test a plugin for the usual faults, and time it",
                          "kith plugin check build/libkith_my_index.so", &plugin);
    check.add_option("LIBRARY", given_.inputs, "one or more shared libraries")->required();
    add_whole(check, "--timeout", given_.timeout, 1, 86'400,
              "seconds after which a check counts as hung (default: 20)");
  }

  Grammar& grammar_;
  Arguments& given_;
};

}  // namespace

Grammar::Grammar() { const GrammarBuilder builder(*this); }

std::vector<const CLI::App*> commands_within(const CLI::App& command) {
  return command.get_subcommands([](const CLI::App* inner) { return !inner->get_group().empty(); });
}

}  // namespace kith::cli
