/* Everything is recursive because we just did recursion. */
#include "table.h"
#include <stdlib.h>
#include <string.h>

typedef struct Cell *List;
struct Cell { char *name; int number; List rest; };
struct Table { size_t width; List *lists; };

static size_t code(const char *s) {
    return *s == 0 ? 7 : (unsigned char)*s + 17 * code(s + 1);
}

static List insert(List l, const char *name, int number) {
    if (l == NULL) {
        l = malloc(sizeof(struct Cell));
        l->name = malloc(strlen(name) + 1);
        strcpy(l->name, name);
        l->number = number;
        l->rest = NULL;
    }
    else if (strcmp(l->name, name) == 0) l->number = number;
    else l->rest = insert(l->rest, name, number);
    return l;
}

static List lookup(List l, const char *name) {
    if (l == NULL || strcmp(l->name, name) == 0) return l;
    return lookup(l->rest, name);
}

/* only call this when name is in the list!! */
static List without(List l, const char *name) {
    if (strcmp(l->name, name) != 0) {
        l->rest = without(l->rest, name);
        return l;
    }
    List rest = l->rest;
    free(l->name);
    free(l);
    return rest;
}

static size_t length(List l) { return l ? 1 + length(l->rest) : 0; }

static void destroy(List l) {
    if (!l) return;
    destroy(l->rest);
    free(l->name);
    free(l);
}

Table *table_new(size_t buckets) {
    Table *t = malloc(sizeof(Table));
    *t = (Table){ buckets, calloc(buckets, sizeof(List)) };
    return t;
}

void table_put(Table *t, const char *key, int value) {
    size_t i = code(key) % t->width;
    t->lists[i] = insert(t->lists[i], key, value);
}

bool table_get(const Table *t, const char *key, int *found) {
    List l = lookup(t->lists[code(key) % t->width], key);
    if (l) *found = l->number;
    return l;
}

bool table_remove(Table *t, const char *key) {
    size_t i = code(key) % t->width;
    if (!lookup(t->lists[i], key)) return false;
    t->lists[i] = without(t->lists[i], key);
    return true;
}

size_t table_size(const Table *t) {
    size_t total = 0;
    for (size_t i = 0; i < t->width; i++) total += length(t->lists[i]);
    return total;
}

void table_free(Table *t) {
    for (size_t i = 0; i < t->width; i++) destroy(t->lists[i]);
    free(t->lists);
    free(t);
}
