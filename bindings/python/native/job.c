/* One job, run without the GIL. Callbacks come on the calling thread, which takes it back. */
#include "native.h"

#include <time.h>

/* Taking the GIL can wait for another thread's turn to end, so it is not taken more often. */
static const double POLL_SECONDS = 0.05;

typedef struct caller {
    PyThreadState *thread;
    PyObject *progress, *on_batch;
    double due;
} caller;

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* An exception stays set, cancels the job, and is raised once that has unwound. */
static int leave_python(caller *from) {
    int raised = PyErr_Occurred() != NULL;
    from->thread = PyEval_SaveThread();
    return raised;
}

static int poll_python(void *context, const char *stage, double fraction) {
    caller *from = context;
    if (seconds() < from->due)
        return 0;
    PyEval_RestoreThread(from->thread);
    if (!PyErr_Occurred() && PyErr_CheckSignals() == 0 && from->progress != Py_None)
        Py_XDECREF(PyObject_CallFunction(from->progress, "sd", stage, fraction));
    from->due = seconds() + POLL_SECONDS;
    return leave_python(from);
}

static int give_batch(void *context, sst_columns *batch) {
    caller *from = context;
    PyEval_RestoreThread(from->thread);
    if (PyErr_Occurred())
        sst_columns_free(batch);
    else
        Py_XDECREF(PyObject_CallFunction(from->on_batch, "(N)", native_columns(batch)));
    return leave_python(from);
}

static int succeeded(sst_status status) {
    if (status != SST_OK)
        native_raise(status);
    return status == SST_OK;
}

static int add_input(sst_job *job, PyObject *input) {
    const char *name;
    void *samples = NULL;
    Py_ssize_t count = -1;
    double rate = 0;
    return PyArg_ParseTuple(input, "y|O&nd", &name, native_address, &samples, &count, &rate) &&
           succeeded(count < 0 ? sst_job_add_path(job, name)
                               : sst_job_add_samples(job, name, samples, (size_t)count, rate));
}

static int set_option(sst_job *job, PyObject *option) {
    const char *name, *value;
    return PyArg_ParseTuple(option, "sy", &name, &value) &&
           succeeded(sst_job_set(job, name, value));
}

static int for_each(sst_job *job, PyObject *list, int (*take)(sst_job *, PyObject *)) {
    for (Py_ssize_t i = 0; i < PyList_Size(list); i++)
        if (!take(job, PyList_GetItem(list, i)))
            return 0;
    return 1;
}

static PyObject *products_of(const sst_job *job) {
    PyObject *list = PyList_New(0);
    const sst_product *made;
    for (size_t i = 0; list && (made = sst_job_product(job, i)); i++)
        native_append(&list, Py_BuildValue("syy#", made->kind, made->name, made->bytes,
                                           (Py_ssize_t)made->size));
    return list;
}

static PyObject *problems_of(const sst_job *job) {
    PyObject *list = PyList_New(0);
    const sst_problem *found;
    for (size_t i = 0; list && (found = sst_job_problem(job, i)); i++)
        native_append(&list,
                      Py_BuildValue("isys", (int)found->severity, sst_status_name(found->status),
                                    found->subject, found->message));
    return list;
}

static PyObject *run(sst_job *job, caller *from, Py_ssize_t batch_rows) {
    sst_job_on_progress(job, poll_python, from);
    if (from->on_batch != Py_None)
        sst_job_on_batch(job, (size_t)batch_rows, give_batch, from);
    from->due = seconds() + POLL_SECONDS;
    from->thread = PyEval_SaveThread();
    sst_status status = sst_job_run(job);
    PyEval_RestoreThread(from->thread);
    if (PyErr_Occurred())
        return NULL;
    sst_columns *columns = sst_job_take_columns(job);
    return Py_BuildValue("syNNN", sst_status_name(status), status ? sst_error_message() : "",
                         columns ? native_columns(columns) : Py_BuildValue(""), products_of(job),
                         problems_of(job));
}

PyObject *native_run(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *name;
    PyObject *inputs, *options;
    Py_ssize_t batch_rows;
    caller from;
    sst_job *job;
    if (!PyArg_ParseTuple(arguments, "sO!O!OOn", &name, &PyList_Type, &inputs, &PyList_Type,
                          &options, &from.progress, &from.on_batch, &batch_rows) ||
        !succeeded(sst_job_new(&job, name)))
        return NULL;
    PyObject *result = for_each(job, options, set_option) && for_each(job, inputs, add_input)
                           ? run(job, &from, batch_rows)
                           : NULL;
    sst_job_free(job);
    return result;
}
