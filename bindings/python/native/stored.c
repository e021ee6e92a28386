/* Models and structures, which Python keeps as their stored bytes. */
#include "native.h"

PyObject *native_write(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *path, *bytes;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(arguments, "yy#", &path, &bytes, &size))
        return NULL;
    sst_output *output;
    sst_status status = sst_output_open(&output, path);
    if (status == SST_OK)
        status = sst_output_write(output, bytes, (size_t)size);
    if (status == SST_OK)
        status = sst_output_commit(output);
    sst_output_free(output);
    return status == SST_OK ? Py_BuildValue("") : native_raise(status);
}

PyObject *native_model_phones(PyObject *module, PyObject *bytes) {
    (void)module;
    char *data;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(bytes, &data, &size) != 0)
        return NULL;
    sst_model *model;
    sst_status status = sst_model_decode(&model, data, (size_t)size);
    if (status != SST_OK)
        return native_raise(status);
    PyObject *phones = PyList_New(0);
    for (size_t state = 1; phones && state < sst_model_state_count(model); state++)
        native_append(&phones, PyUnicode_FromString(sst_model_target(model, state)->phone));
    sst_model_free(model);
    return phones;
}

static PyObject *copy_of(const void *values, size_t count, size_t size) {
    return PyBytes_FromStringAndSize(values, (Py_ssize_t)(count * size));
}

PyObject *native_structure(PyObject *module, PyObject *bytes) {
    (void)module;
    char *data;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(bytes, &data, &size) != 0)
        return NULL;
    sst_structure *structure;
    sst_status status = sst_structure_decode(&structure, data, (size_t)size);
    if (status != SST_OK)
        return native_raise(status);
    size_t count = sst_structure_count(structure);
    PyObject *parts =
        Py_BuildValue("NNNd", native_texts(sst_structure_events(structure), count),
                      copy_of(sst_structure_tokens(structure), count, sizeof(size_t)),
                      copy_of(sst_structure_distances(structure), count * count, sizeof(double)),
                      sst_structure_size(structure));
    sst_structure_free(structure);
    return parts;
}

/* The texts of a list of bytes, to release with PyMem_Free(). */
static const char **names_of(PyObject *list) {
    const char **names = (const char **)PyMem_Malloc((size_t)PyList_Size(list) * sizeof *names);
    if (!names)
        PyErr_NoMemory();
    for (Py_ssize_t i = 0; names && i < PyList_Size(list); i++)
        if (!PyArg_Parse(PyList_GetItem(list, i), "y", &names[i])) {
            PyMem_Free((void *)names);
            return NULL;
        }
    return names;
}

PyObject *native_structure_from_distances(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *list;
    void *distances, *bytes = NULL;
    if (!PyArg_ParseTuple(arguments, "O!O&", &PyList_Type, &list, native_address, &distances))
        return NULL;
    const char **names = names_of(list);
    if (!names)
        return NULL;
    sst_structure *structure;
    size_t size = 0;
    sst_status status =
        sst_structure_from_distances(&structure, names, distances, (size_t)PyList_Size(list));
    if (status == SST_OK)
        status = sst_structure_encode(structure, &bytes, &size);
    PyObject *stored = status == SST_OK ? copy_of(bytes, size, 1) : native_raise(status);
    sst_free(bytes);
    sst_structure_free(structure);
    PyMem_Free((void *)names);
    return stored;
}

PyObject *native_tree(PyObject *module, PyObject *arguments) {
    (void)module;
    void *distances;
    Py_ssize_t count;
    if (!PyArg_ParseTuple(arguments, "O&n", native_address, &distances, &count))
        return NULL;
    sst_tree *tree;
    PyThreadState *thread = PyEval_SaveThread();
    sst_status status = sst_tree_new(&tree, distances, (size_t)count, NULL);
    PyEval_RestoreThread(thread);
    if (status != SST_OK)
        return native_raise(status);
    size_t merges = (size_t)count - 1;
    PyObject *parts =
        Py_BuildValue("NN", copy_of(sst_tree_merges(tree), 2 * merges, sizeof(size_t)),
                      copy_of(sst_tree_heights(tree), merges, sizeof(double)));
    sst_tree_free(tree);
    return parts;
}
