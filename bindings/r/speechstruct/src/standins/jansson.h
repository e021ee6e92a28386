/* As in Jansson, every getter takes NULL, or a value of another type. */
#ifndef STANDIN_JANSSON_H
#define STANDIN_JANSSON_H

#include <stdbool.h>
#include <stddef.h>

#define JSON_REJECT_DUPLICATES 1 /* it always does */

typedef struct json_t json_t;

typedef struct json_error_t {
    int line;
    const char *text;
} json_error_t;

json_t *json_loadb(const char *text, size_t length, size_t flags, json_error_t *error);
void json_decref(json_t *root);

bool json_is_array(const json_t *value);
bool json_is_object(const json_t *value);
bool json_is_number(const json_t *value);
bool json_is_string(const json_t *value);
double json_number_value(const json_t *value);
const char *json_string_value(const json_t *value);

size_t json_array_size(const json_t *array);
json_t *json_array_get(const json_t *array, size_t index);
json_t *json_object_get(const json_t *object, const char *key);
void *json_object_iter(json_t *object);
void *json_object_iter_next(json_t *object, void *member);
const char *json_object_iter_key(void *member);
json_t *json_object_iter_value(void *member);

#endif
