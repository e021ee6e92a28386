#include "unit/vtr/suite.h"

Suite *unit_suite(void) {
    Suite *suite = suite_create("vtr");
    add_codebook_tests(suite);
    add_model_tests(suite);
    add_kernel_tests(suite);
    add_network_tests(suite);
    add_search_tests(suite);
    add_stream_tests(suite);
    add_accuracy_tests(suite);
    add_field_tests(suite);
    add_stored_tests(suite);
    return suite;
}
