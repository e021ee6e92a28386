/* speechstruct._native: the C calls, with plain Python values. _native.pyi gives their types. */
#ifndef SPEECHSTRUCT_NATIVE_H
#define SPEECHSTRUCT_NATIVE_H

#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x03090000 /* NOLINT(readability-identifier-naming): Python's name */
#include <Python.h>

#include <speechstruct/io.h>
#include <speechstruct/speechstruct.h>

/* Raises the exception of `status`, with the library's message. Gives NULL. */
PyObject *native_raise(sst_status status);

/* Appends `item`, which may be NULL, and gives up its reference. On failure, clears `*list`. */
void native_append(PyObject **list, PyObject *item);

/* A list of `count` texts. */
PyObject *native_texts(const char *const *texts, size_t count);

/* Reads the address of an array, for "O&". The Python caller keeps that
 * array alive. */
int native_address(PyObject *number, void *address);

/* A list of (name, type, view, levels). The last view to go frees `columns`. */
PyObject *native_columns(sst_columns *columns);

PyObject *native_run(PyObject *module, PyObject *arguments);

PyObject *native_tracker_names(PyObject *module, PyObject *nothing);
PyObject *native_tracker_new(PyObject *module, PyObject *arguments);
PyObject *native_tracker_push(PyObject *module, PyObject *arguments);
PyObject *native_tracker_finish(PyObject *module, PyObject *capsule);

PyObject *native_write(PyObject *module, PyObject *arguments);
PyObject *native_model_phones(PyObject *module, PyObject *bytes);
PyObject *native_structure(PyObject *module, PyObject *bytes);
PyObject *native_structure_from_distances(PyObject *module, PyObject *arguments);
PyObject *native_tree(PyObject *module, PyObject *arguments);

#endif
