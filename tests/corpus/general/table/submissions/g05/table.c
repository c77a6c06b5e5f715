#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "table.h"

// I don't like linked lists so each bucket is an array
typedef struct {
    char **keys;
    int *values;
    int len;
} Bucket;

struct Table {
    Bucket *b;
    size_t nb;
    size_t total;
};

Bucket *pick(const Table *t, const char *key) {
    return &t->b[((unsigned char)key[0] + strlen(key)) % t->nb];
}

int position(Bucket *b, const char *key) {
    for (int i = 0; i < b->len; i++)
        if (strcmp(key, b->keys[i]) == 0)
            return i;
    return -1;
}

Table *table_new(size_t buckets) {
    Table *t = malloc(sizeof(*t));
    if (t == NULL) return NULL;
    t->b = calloc(buckets, sizeof(Bucket));
    t->nb = buckets;
    t->total = 0;
    return t;
}

void table_put(Table *t, const char *key, int value) {
    Bucket *b = pick(t, key);
    int i = position(b, key);
    if (i == -1) {
        i = b->len++;
        b->keys = realloc(b->keys, b->len * sizeof(char *));
        b->values = realloc(b->values, b->len * sizeof(int));
        b->keys[i] = malloc(strlen(key) + 1);
        sprintf(b->keys[i], "%s", key);
        t->total++;
    }
    b->values[i] = value;
}

bool table_get(const Table *t, const char *key, int *found) {
    Bucket *b = pick(t, key);
    int i = position(b, key);
    if (i >= 0) *found = b->values[i];
    return i >= 0;
}

bool table_remove(Table *t, const char *key) {
    Bucket *b = pick(t, key);
    int i = position(b, key);
    if (i < 0) return false;
    free(b->keys[i]);
    // last one fills the hole
    b->len--;
    b->keys[i] = b->keys[b->len];
    b->values[i] = b->values[b->len];
    t->total--;
    return true;
}

size_t table_size(const Table *t) { return t->total; }

void table_free(Table *t) {
    for (size_t i = 0; i < t->nb; i++) {
        for (int j = 0; j < t->b[i].len; j++) free(t->b[i].keys[j]);
        free(t->b[i].keys);
        free(t->b[i].values);
    }
    free(t->b);
    free(t);
}

int main(void) {
    Table *t = table_new(3);
    int x = 0;
    table_put(t, "apple", 4);
    table_put(t, "pear", 9);
    table_get(t, "pear", &x);
    printf("pear=%d size=%zu\n", x, table_size(t));
    table_free(t);
    return 0;
}
