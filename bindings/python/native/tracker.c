/* A streaming tracker. Its Python class holds a lock, as these calls let go of the GIL. */
#include "native.h"

static void free_tracker(PyObject *capsule) {
    sst_tracker_free(PyCapsule_GetPointer(capsule, "sst_tracker"));
    sst_model_free(PyCapsule_GetContext(capsule));
}

static sst_status make(sst_tracker **tracker, sst_model **model, const char *bytes, size_t size,
                       double rate, sst_tracker_options *options) {
    sst_status status = bytes ? sst_model_decode(model, bytes, size) : SST_OK;
    options->model = *model;
    return status == SST_OK ? sst_tracker_new(tracker, rate, options) : status;
}

PyObject *native_tracker_new(PyObject *module, PyObject *arguments) {
    (void)module;
    sst_tracker_options options;
    sst_tracker_options_init(&options, sizeof options);
    const char *bytes;
    Py_ssize_t size;
    double rate;
    int decoder;
    if (!PyArg_ParseTuple(arguments, "dz#iddd", &rate, &bytes, &size, &decoder, &options.shift,
                          &options.delay, &options.tract_length))
        return NULL;
    options.decoder = (sst_decoder_kind)decoder;
    sst_model *model = NULL;
    sst_tracker *tracker = NULL;
    sst_status status = make(&tracker, &model, bytes, (size_t)size, rate, &options);
    PyObject *capsule = status == SST_OK ? PyCapsule_New(tracker, "sst_tracker", free_tracker)
                                         : native_raise(status);
    if (capsule) {
        PyCapsule_SetContext(capsule, model);
        return Py_BuildValue("Nd", capsule, sst_tracker_delay(tracker));
    }
    sst_tracker_free(tracker);
    sst_model_free(model);
    return NULL;
}

PyObject *native_tracker_names(PyObject *module, PyObject *nothing) {
    (void)module;
    (void)nothing;
    PyObject *decoders = PyList_New(0), *statuses = PyList_New(0);
    for (sst_decoder_kind kind = 0; decoders && sst_decoder_name(kind); kind++)
        native_append(&decoders, PyUnicode_FromString(sst_decoder_name(kind)));
    for (sst_frame_status status = 0; statuses && sst_frame_status_name(status); status++)
        native_append(&statuses, PyUnicode_FromString(sst_frame_status_name(status)));
    return Py_BuildValue("NN", decoders, statuses);
}

/* The tracker only lends its frames, so they are copied. */
static PyObject *pull(sst_tracker *tracker) {
    const sst_tracks *tracks = sst_tracker_pull(tracker);
    Py_ssize_t frames = (Py_ssize_t)sst_tracks_frame_count(tracks);
    Py_ssize_t resonances = (Py_ssize_t)sst_tracks_resonance_count(tracks);
    Py_ssize_t size = frames * resonances * (Py_ssize_t)sizeof(float);
    return Py_BuildValue(
        "Kdn(NNN)N", (unsigned long long)sst_tracks_first_frame(tracks), sst_tracks_shift(tracks),
        resonances, PyBytes_FromStringAndSize((const char *)sst_tracks_frequencies(tracks), size),
        PyBytes_FromStringAndSize((const char *)sst_tracks_bandwidths(tracks), size),
        PyBytes_FromStringAndSize((const char *)sst_tracks_deviations(tracks), size),
        PyBytes_FromStringAndSize((const char *)sst_tracks_statuses(tracks), frames));
}

PyObject *native_tracker_push(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *capsule;
    void *samples;
    Py_ssize_t count;
    if (!PyArg_ParseTuple(arguments, "OO&n", &capsule, native_address, &samples, &count))
        return NULL;
    sst_tracker *tracker = PyCapsule_GetPointer(capsule, "sst_tracker");
    if (!tracker)
        return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    sst_status status = sst_tracker_push(tracker, samples, (size_t)count);
    PyEval_RestoreThread(thread);
    if (status == SST_OK)
        return pull(tracker);
    sst_tracker_reset(tracker);
    return native_raise(status);
}

PyObject *native_tracker_finish(PyObject *module, PyObject *capsule) {
    (void)module;
    sst_tracker *tracker = PyCapsule_GetPointer(capsule, "sst_tracker");
    if (!tracker)
        return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    sst_status status = sst_tracker_finish(tracker);
    PyEval_RestoreThread(thread);
    PyObject *frames = status == SST_OK ? pull(tracker) : native_raise(status);
    sst_tracker_reset(tracker);
    return frames;
}
