#include "draw/ipa.h"

#include <speechstruct/phones.h>

#include <string.h>

/* SST_ALPHABET_AUTO if the labels are to be shown as written. */
static sst_alphabet alphabet_of(const char *const *labels, size_t count, notation spelling) {
    if (spelling != NOTATION_AUTO)
        return spelling == NOTATION_ARPABET ? SST_ALPHABET_ARPABET
               : spelling == NOTATION_SAMPA ? SST_ALPHABET_XSAMPA
                                            : SST_ALPHABET_AUTO;
    sst_inventory *inventory;
    sst_status status = sst_inventory_new(&inventory);
    for (size_t i = 0; status == SST_OK && i < count; i++)
        status = sst_inventory_add_label(inventory, labels[i], 1);
    sst_alphabet found =
        status == SST_OK ? sst_inventory_alphabet(inventory, NULL, 0) : SST_ALPHABET_IPA;
    sst_inventory_free(inventory);
    /* Vowels in small letters, such as `ah`, mean other sounds in other sets. */
    bool is_clear = found != SST_ALPHABET_ARPABET;
    for (size_t i = 0; i < count; i++)
        is_clear |= g_ascii_isupper(*labels[i]) ||
                    sst_phone_read(labels[i], found).kind == SST_PHONE_CONSONANT;
    return is_clear && found != SST_ALPHABET_IPA ? found : SST_ALPHABET_AUTO;
}

/* Where AX is written too, AH0 is no schwa. */
static bool is_twin(const sst_phone *phone, GHashTable *symbols) {
    const char *other = phone->stress == 0 && phone->symbol_length == 2
                            ? g_hash_table_lookup(symbols, phone->ipa)
                            : NULL;
    return other && g_ascii_strncasecmp(other, phone->symbol, 2) != 0;
}

char **ipa_labels(const char *const *labels, size_t count, notation spelling) {
    sst_alphabet alphabet = alphabet_of(labels, count, spelling);
    GHashTable *schwas = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool stress_varies = false;
    for (size_t i = 0; i < count; i++) {
        sst_phone phone = sst_phone_read(labels[i], alphabet);
        stress_varies |= phone.stress != sst_phone_read(labels[0], alphabet).stress;
        if (alphabet == SST_ALPHABET_ARPABET && g_ascii_strncasecmp(phone.symbol, "AX", 2) == 0)
            g_hash_table_insert(schwas, g_strdup(phone.ipa), (char *)phone.symbol);
    }
    char **shown = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        sst_phone phone = sst_phone_read(labels[i], alphabet);
        const char *mark = !stress_varies || phone.stress < 1 ? "" : phone.stress == 1 ? "ˈ" : "ˌ";
        if (is_twin(&phone, schwas))
            phone = sst_phone_read((char[]){phone.symbol[0], phone.symbol[1], 0}, alphabet);
        shown[i] = alphabet != SST_ALPHABET_AUTO && *phone.ipa
                       ? g_strconcat(mark, phone.ipa, phone.tone, NULL)
                       : g_strdup(labels[i]);
    }
    g_hash_table_unref(schwas);
    return shown;
}
