#include "bindings.hpp"

namespace kith::python {
namespace {

void raise(const Error& error) {
  const kith_status status = error.status();
  PyObject* const type = status == KITH_INVALID || status == KITH_UNDEFINED ? PyExc_ValueError
                         : status == KITH_NO_MEMORY                         ? PyExc_MemoryError
                         : status == KITH_CANCELLED                         ? PyExc_KeyboardInterrupt
                                                                            : PyExc_RuntimeError;
  PyErr_SetObject(type, text_of(error.what()).ptr());
}

void translate(const std::exception_ptr& thrown, void* /*data*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Question& question) {
    raise(question.as_arguments());
  } catch (const Error& error) {
    raise(error);
  }
}

void bind_job(nb::module_& module) {
  nb::class_<Job>(module, "Job")
      .def(nb::init<unsigned, const std::string&, const std::vector<std::filesystem::path>&, std::uint64_t>())
      .def("cancel", &Job::cancel)
      .def("progress", &Job::progress)
      .def("take_lines", [](Job& job) {
        nb::list lines;
        for (const auto& [is_warning, text] : job.take_lines()) lines.append(nb::make_tuple(is_warning, text_of(text)));
        return lines;
      });
  module.def("interrupt", [](unsigned long thread) { PyThreadState_SetAsyncExc(thread, PyExc_KeyboardInterrupt); });
}

}  // namespace
}  // namespace kith::python

NB_MODULE(_kith, module) {
  using namespace kith::python;
  nb::set_leak_warnings(false);  // a user's module may well hold a Network until the end
  nb::register_exception_translator(translate);
  module.attr("version") = KITH_VERSION;
  bind_job(module);
  bind_network(module);
  bind_index(module);
  bind_prediction(module);
  bind_experiment(module);
}
