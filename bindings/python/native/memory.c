/* The library's memory as Python values, and Python's arrays as addresses. Neither is copied. */
#include "native.h"

#include <stdbool.h>
#include <string.h>

void native_append(PyObject **list, PyObject *item) {
    if (*list && (!item || PyList_Append(*list, item) != 0))
        Py_CLEAR(*list);
    Py_XDECREF(item);
}

PyObject *native_texts(const char *const *texts, size_t count) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        native_append(&list,
                      PyUnicode_DecodeUTF8(texts[i], (Py_ssize_t)strlen(texts[i]), "replace"));
    return list;
}

int native_address(PyObject *number, void *address) {
    *(void **)address = PyLong_AsVoidPtr(number);
    return !PyErr_Occurred();
}

/* NumPy's PyArrayInterface, which its `__array_struct__` protocol fixes, and its one dimension. */
typedef struct view {
    int two, dimensions;
    char kind;
    int item_size, flags;
    Py_intptr_t *shape, *strides;
    const void *cells;
    PyObject *fields;
    Py_intptr_t rows;
} view;

enum {
    CONTIGUOUS_ALIGNED_NATIVE_WRITABLE = 0x703
};

static void free_view(PyObject *capsule) {
    Py_XDECREF((PyObject *)PyCapsule_GetContext(capsule));
    PyMem_Free(PyCapsule_GetPointer(capsule, NULL));
}

/* It keeps `owner` alive, and NumPy keeps it. */
static PyObject *view_of(const sst_column *column, size_t rows, PyObject *owner) {
    view *made = PyMem_Malloc(sizeof *made);
    if (!made)
        return PyErr_NoMemory();
    bool numbers = column->type == SST_COLUMN_NUMBER;
    *made = (view){.two = 2,
                   .dimensions = 1,
                   .kind = numbers ? 'f' : 'i',
                   .item_size = numbers ? sizeof(double) : sizeof(int32_t),
                   .flags = CONTIGUOUS_ALIGNED_NATIVE_WRITABLE,
                   .shape = &made->rows,
                   .cells = numbers ? (const void *)column->numbers : column->integers,
                   .rows = (Py_intptr_t)rows};
    PyObject *capsule = PyCapsule_New(made, NULL, free_view);
    if (!capsule) {
        PyMem_Free(made);
        return NULL;
    }
    Py_INCREF(owner);
    PyCapsule_SetContext(capsule, owner);
    return capsule;
}

static void free_columns(PyObject *capsule) {
    sst_columns_free(PyCapsule_GetPointer(capsule, "sst_columns"));
}

PyObject *native_columns(sst_columns *columns) {
    PyObject *owner = PyCapsule_New(columns, "sst_columns", free_columns);
    if (!owner) {
        sst_columns_free(columns);
        return NULL;
    }
    PyObject *list = PyList_New(0);
    const sst_column *column;
    for (size_t i = 0; list && (column = sst_columns_get(columns, i)); i++)
        native_append(&list, Py_BuildValue("siNN", column->name, (int)column->type,
                                           view_of(column, sst_columns_row_count(columns), owner),
                                           native_texts(column->levels, column->level_count)));
    Py_DECREF(owner);
    return list;
}
