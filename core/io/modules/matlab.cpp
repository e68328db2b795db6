#include <kith/io/files.hpp>
#include <kith/runtime/text.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <matio.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "bytes/modules.hpp"

namespace kith {
namespace {

using Variable = std::unique_ptr<matvar_t, void (*)(matvar_t*)>;

Error damaged() { return invalid("is not a whole MATLAB file; save it again with save(file, 'A', '-v7')"); }

// matio reads only files, and the bytes may have come from an archive or a pipe. A file in memory serves, except for
// version 7.3: HDF5 resolves the path, and needs a real one.
class FileCopy {
 public:
  explicit FileCopy(bool is_real) : is_real_(is_real) {
    if (is_real) path_ = std::filesystem::temp_directory_path() / "kith-XXXXXX";
    descriptor_ = is_real ? mkostemp(path_.data(), O_CLOEXEC) : memfd_create("kith", MFD_CLOEXEC);
    if (!is_real) path_ = fmt::format("/proc/self/fd/{}", descriptor_);
  }
  FileCopy(const FileCopy&) = delete;
  FileCopy& operator=(const FileCopy&) = delete;
  ~FileCopy() {
    close(descriptor_);
    if (is_real_) unlink(path_.c_str());
  }

  mat_t* open(std::string_view bytes) const {
    write_fully(descriptor_, bytes, "a temporary copy");
    return Mat_Open(path_.c_str(), MAT_ACC_RDONLY);
  }

 private:
  bool is_real_;
  std::string path_;
  int descriptor_ = -1;
};

bool is_matrix(const matvar_t& variable) {
  return variable.class_type >= MAT_C_SPARSE && variable.class_type <= MAT_C_UINT64 && variable.rank == 2 &&
         variable.dims != nullptr && variable.dims[0] > 1 && variable.dims[1] > 1 && variable.isComplex == 0;
}

struct Candidate {
  std::string name;
  double rows, columns;
  bool sparse;
};

// The SuiteSparse collection keeps its matrix in a struct, as Problem.A.
std::vector<Candidate> list_matrices(mat_t* file) {
  std::vector<Candidate> found;
  const auto note = [&](const matvar_t& variable, const std::string& prefix) {
    if (!is_matrix(variable) || variable.name == nullptr) return;
    found.push_back({prefix + variable.name, static_cast<double>(variable.dims[0]),
                     static_cast<double>(variable.dims[1]), variable.class_type == MAT_C_SPARSE});
  };
  while (const Variable variable{Mat_VarReadNextInfo(file), Mat_VarFree}) {
    note(*variable, "");
    if (variable->class_type != MAT_C_STRUCT || variable->name == nullptr) continue;
    for (std::size_t i = 0; i < Mat_VarGetNumberOfFields(variable.get()); ++i) {
      const matvar_t* const field = Mat_VarGetStructFieldByIndex(variable.get(), i, 0);
      if (field != nullptr) note(*field, std::string(variable->name) + ".");
    }
  }
  return found;
}

Candidate choose_matrix(const std::vector<Candidate>& matrices, const std::string& member) {
  std::vector<std::string> names;
  std::vector<Candidate> fitting;
  for (const Candidate& matrix : matrices) {
    names.push_back(matrix.name);
    if (member.empty() ? matrix.rows == matrix.columns : matrix.name == member) fitting.push_back(matrix);
  }
  if (fitting.size() == 1) return fitting[0];
  if (matrices.empty())
    throw invalid("holds no matrix that can be read; save the adjacency matrix with save(file, 'A')");
  if (!member.empty()) throw invalid(fmt::format("has no matrix {}; {}", quote(member), suggest(member, names)));
  if (matrices.size() == 1 && matrices[0].sparse) return matrices[0];
  throw invalid(fmt::format("has no single square matrix; choose the adjacency matrix with `member`, from {}",
                            quote_all(names, 30)));
}

double value_at(const matvar_t& variable, const void* data, std::size_t place) {
  const auto as = [&]<class Number>(Number) { return static_cast<double>(static_cast<const Number*>(data)[place]); };
  switch (variable.data_type) {
    case MAT_T_DOUBLE:
      return as(double{});
    case MAT_T_SINGLE:
      return as(float{});
    case MAT_T_INT8:
      return as(std::int8_t{});
    case MAT_T_UINT8:
      return as(std::uint8_t{});
    case MAT_T_INT16:
      return as(std::int16_t{});
    case MAT_T_UINT16:
      return as(std::uint16_t{});
    case MAT_T_INT32:
      return as(std::int32_t{});
    case MAT_T_UINT32:
      return as(std::uint32_t{});
    case MAT_T_INT64:
      return as(std::int64_t{});
    case MAT_T_UINT64:
      return as(std::uint64_t{});
    default:
      throw damaged();
  }
}

void add_entry(MatlabMatrix& matrix, Node row, Node column, double value) {
  if (!std::isfinite(value)) throw invalid("has NaN or Inf in its matrix; write 0 where there is no edge");
  if (value != 0) matrix.entries.add({row + 1, column + 1}, value);
}

void read_sparse(const matvar_t& variable, MatlabMatrix& matrix) {
  const auto& sparse = *static_cast<const mat_sparse_t*>(variable.data);
  if (sparse.jc == nullptr || sparse.njc != matrix.columns + 1) throw damaged();
  matrix.entries.listed.pairs.reserve(sparse.ndata);
  for (Node column = 0; column < matrix.columns; ++column) {
    for (std::size_t place = sparse.jc[column]; place < sparse.jc[column + 1]; ++place) {
      if (place >= sparse.nir || place >= sparse.ndata || sparse.data == nullptr || sparse.ir[place] >= matrix.rows) {
        throw damaged();
      }
      add_entry(matrix, sparse.ir[place], column, value_at(variable, sparse.data, place));
    }
  }
}

void read_dense(const matvar_t& variable, MatlabMatrix& matrix) {
  if (variable.nbytes < matrix.rows * matrix.columns * Mat_SizeOf(variable.data_type)) throw damaged();
  for (Node column = 0; column < matrix.columns; ++column) {
    for (Node row = 0; row < matrix.rows; ++row) {
      add_entry(matrix, row, column, value_at(variable, variable.data, column * matrix.rows + row));
    }
  }
}

thread_local bool matio_complained = false;

}  // namespace

void kith_read_matlab(std::string_view bytes, const std::string& member, const Resources& resources,
                      MatlabMatrix& matrix) {
  // By default matio prints its complaints, and carries on with part of the data.
  static const int silenced =
      Mat_LogInitFunc("kith", [](int /*level*/, auto* /*message*/) { matio_complained = true; });
  matio_complained = silenced != 0;
  const FileCopy copy(bytes.starts_with("MATLAB 7.3"));
  const std::unique_ptr<mat_t, int (*)(mat_t*)> file(copy.open(bytes), Mat_Close);
  if (!file) throw damaged();
  const Candidate chosen = choose_matrix(list_matrices(file.get()), member);
  if (chosen.rows + chosen.columns > max_nodes)
    throw invalid("has more than " + counted(max_nodes, "node") + ", the limit");
  require_memory(chosen.sparse ? 40 * (chosen.rows + chosen.columns) : 8 * chosen.rows * chosen.columns,
                 resources.memory, "the matrix");

  const std::size_t dot = chosen.name.find('.');
  matio_complained = false;
  const Variable outer(Mat_VarRead(file.get(), chosen.name.substr(0, dot).c_str()), Mat_VarFree);
  const matvar_t* variable = outer.get();
  if (outer && dot != std::string::npos) variable = Mat_VarGetStructFieldByName(outer.get(), &chosen.name[dot + 1], 0);
  if (matio_complained || variable == nullptr || variable->data == nullptr || !is_matrix(*variable)) throw damaged();
  matrix = {chosen.name, variable->dims[0], variable->dims[1], {}};
  variable->class_type == MAT_C_SPARSE ? read_sparse(*variable, matrix) : read_dense(*variable, matrix);
}

}  // namespace kith
