#include "native.h"

PyObject *native_raise(sst_status status) {
    PyObject *message = PyBytes_FromString(sst_error_message());
    PyObject *errors = message ? PyImport_ImportModule("speechstruct._problems") : NULL;
    PyObject *error =
        errors ? PyObject_CallMethod(errors, "error_of", "sO", sst_status_name(status), message)
               : NULL;
    if (error)
        PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_XDECREF(error);
    Py_XDECREF(errors);
    Py_XDECREF(message);
    return NULL;
}

static PyObject *about(PyObject *module, PyObject *nothing) {
    (void)module;
    (void)nothing;
    return Py_BuildValue("ss", sst_version(), sst_instruction_set());
}

static PyMethodDef methods[] = {
    {"about", about, METH_NOARGS, NULL},
    {"run", native_run, METH_VARARGS, NULL},
    {"tracker_names", native_tracker_names, METH_NOARGS, NULL},
    {"tracker_new", native_tracker_new, METH_VARARGS, NULL},
    {"tracker_push", native_tracker_push, METH_VARARGS, NULL},
    {"tracker_finish", native_tracker_finish, METH_O, NULL},
    {"write", native_write, METH_VARARGS, NULL},
    {"model_phones", native_model_phones, METH_O, NULL},
    {"structure", native_structure, METH_O, NULL},
    {"structure_from_distances", native_structure_from_distances, METH_VARARGS, NULL},
    {"tree", native_tree, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "speechstruct._native",
                                 .m_methods = methods};

PyMODINIT_FUNC PyInit__native(void);
PyMODINIT_FUNC PyInit__native(void) {
    return PyModuleDef_Init(&definition);
}
