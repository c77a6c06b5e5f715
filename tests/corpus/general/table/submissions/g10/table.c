#include "table.h"
#include <string.h>
#include <stdlib.h>

// all records live in one pool, the chains use indexes (-1 = end)
struct record {
    char *key;
    int value;
    int next;
};

struct Table {
    int *start;
    size_t nstart;
    struct record *pool;
    int npool;
};

static size_t h(const Table *table, const char *key) {
    size_t x = 1;
    for (size_t i = 0; key[i] != 0; i++) {
        x = x * 37 + key[i];
    }
    return x % table->nstart;
}

static int where(const Table *table, const char *key) {
    for (int i = table->start[h(table, key)]; i != -1; i = table->pool[i].next) {
        // removed records have no key
        if (table->pool[i].key != NULL && strcmp(table->pool[i].key, key) == 0) {
            return i;
        }
    }
    return -1;
}

Table *table_new(size_t buckets) {
    Table *table = malloc(sizeof(Table));
    table->start = malloc(buckets * sizeof(int));
    for (size_t i = 0; i < buckets; i++) {
        table->start[i] = -1;
    }
    table->nstart = buckets;
    table->pool = NULL;
    table->npool = 0;
    return table;
}

void table_put(Table *table, const char *key, int value) {
    int i = where(table, key);
    if (i != -1) {
        table->pool[i].value = value;
    } else {
        struct record r = { malloc(strlen(key) + 1), value, table->start[h(table, key)] };
        strcpy(r.key, key);
        table->pool = realloc(table->pool, (table->npool + 1) * sizeof r);
        table->pool[table->npool] = r;
        table->start[h(table, key)] = table->npool;
        table->npool++;
    }
}

bool table_get(const Table *table, const char *key, int *found) {
    int i = where(table, key);
    *found = (i == -1) ? 0 : table->pool[i].value;
    return i != -1;
}

bool table_remove(Table *table, const char *key) {
    int i = where(table, key);
    if (i == -1) {
        return false;
    }
    free(table->pool[i].key);
    table->pool[i].key = NULL;
    return true;
}

size_t table_size(const Table *table) {
    size_t n = 0;
    for (int i = 0; i < table->npool; i++) {
        if (table->pool[i].key) n++;
    }
    return n;
}

void table_free(Table *table) {
    for (int i = 0; i < table->npool; i++) {
        free(table->pool[i].key);
    }
    free(table->pool);
    free(table->start);
    free(table);
}
