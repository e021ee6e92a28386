#include "draw/legend.h"

legend legend_below(box area) {
    return (legend){area.x, area.x + area.width, {area.x, area.y + area.height + 38}};
}

point legend_add(canvas *page, legend *keys, double key_width, const char *meaning) {
    double length = key_width + 4 + text_length(page, meaning, TICK_TEXT);
    if (keys->next.x > keys->left && keys->next.x + length > keys->right)
        keys->next = (point){keys->left, keys->next.y + 11};
    point key = {keys->next.x + key_width / 2, keys->next.y};
    text_draw(page, meaning, TICK_TEXT, keys->next.x + key_width + 4, keys->next.y, LEFT);
    keys->next.x += length + 12;
    return key;
}
