#include "table.h"

#include <stdlib.h>
#include <string.h>

typedef struct Entry {
    char *key;
    int value;
    struct Entry *next;
} Entry;

struct Table {
    Entry **chains;
    size_t buckets;
    size_t size;
};

/* The link that points to the key's entry, or else the one at the end of its chain. */
static Entry **link_to(const Table *table, const char *key) {
    size_t hash = 0;
    for (const char *letter = key; *letter; letter++) {
        hash = hash * 31 + (unsigned char)*letter;
    }
    Entry **link = &table->chains[hash % table->buckets];
    while (*link && strcmp((*link)->key, key) != 0) {
        link = &(*link)->next;
    }
    return link;
}

Table *table_new(size_t buckets) {
    Table *table = malloc(sizeof *table);
    table->chains = calloc(buckets, sizeof *table->chains);
    table->buckets = buckets;
    table->size = 0;
    return table;
}

void table_put(Table *table, const char *key, int value) {
    Entry **link = link_to(table, key);
    if (!*link) {
        *link = calloc(1, sizeof **link);
        (*link)->key = strcpy(malloc(strlen(key) + 1), key);
        table->size++;
    }
    (*link)->value = value;
}

bool table_get(const Table *table, const char *key, int *found) {
    const Entry *entry = *link_to(table, key);
    if (entry) {
        *found = entry->value;
    }
    return entry != NULL;
}

bool table_remove(Table *table, const char *key) {
    Entry **link = link_to(table, key);
    Entry *entry = *link;
    if (!entry) {
        return false;
    }
    *link = entry->next;
    free(entry->key);
    free(entry);
    table->size--;
    return true;
}

size_t table_size(const Table *table) {
    return table->size;
}

void table_free(Table *table) {
    for (size_t bucket = 0; bucket < table->buckets; bucket++) {
        Entry *entry = table->chains[bucket];
        while (entry) {
            Entry *next = entry->next;
            free(entry->key);
            free(entry);
            entry = next;
        }
    }
    free(table->chains);
    free(table);
}
