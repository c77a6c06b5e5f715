#include <stdlib.h>
#include <string.h>
#include "table.h"

/* every bucket starts with a dummy node so there are no special cases */
typedef struct Link {
    char *text;
    int data;
    struct Link *next;
} Link;

struct Table {
    Link *dummies;
    size_t length;
    size_t entries;
};

static char *copy_string(const char *s) {
    char *c = malloc(strlen(s) + 1);
    int i = 0;
    do { c[i] = s[i]; } while (s[i++]);
    return c;
}

/* the node BEFORE the key (last node if it is missing) */
static Link *before(const Table *table, const char *key) {
    unsigned long h = 0;
    for (const char *c = key; *c; c++) h = (h << 3) ^ *c;
    Link *p = table->dummies + h % table->length;
    while (p->next && strcmp(p->next->text, key)) p = p->next;
    return p;
}

Table *table_new(size_t buckets) {
    Table *result = malloc(sizeof(struct Table));
    result->dummies = calloc(buckets, sizeof(Link));
    result->length = buckets;
    result->entries = 0;
    return result;
}

void table_put(Table *table, const char *key, int value) {
    Link *p = before(table, key);
    if (p->next) {
        p->next->data = value;
    } else {
        Link *fresh = malloc(sizeof(Link));
        fresh->text = copy_string(key);
        fresh->data = value;
        fresh->next = NULL;
        p->next = fresh;
        ++table->entries;
    }
}

bool table_get(const Table *table, const char *key, int *found) {
    Link *p = before(table, key)->next;
    if (!p) return false;
    *found = p->data;
    return true;
}

bool table_remove(Table *table, const char *key) {
    Link *p = before(table, key);
    Link *gone = p->next;
    if (!gone) return false;
    p->next = gone->next;
    free(gone);
    --table->entries;
    return true;
}

size_t table_size(const Table *table) {
    return table->entries;
}

void table_free(Table *table) {
    for (size_t i = 0; i < table->length; ++i) {
        Link *n;
        for (Link *p = table->dummies[i].next; p; p = n) {
            n = p->next;
            free(p->text);
            free(p);
        }
    }
    free(table->dummies);
    free(table);
}
