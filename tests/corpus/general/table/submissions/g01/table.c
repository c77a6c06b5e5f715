// hash table with linear probing (chapter 9)
#include <stdlib.h>
#include <string.h>
#include "table.h"

enum { EMPTY, FULL, DELETED };

struct slot {
    int state;
    char *word;
    int num;
};

struct Table {
    struct slot *slots;
    size_t cap;
    size_t live;
    size_t used;   // live + deleted
};

static size_t djb2(const char *s)
{
    size_t h = 5381;
    while (*s)
        h = h * 33 + (unsigned char)*s++;
    return h;
}

// gives the slot with the key or the empty one where the search stopped
static struct slot *probe(const Table *t, const char *key)
{
    size_t i = djb2(key) % t->cap;
    while (t->slots[i].state != EMPTY) {
        if (t->slots[i].state == FULL && !strcmp(t->slots[i].word, key))
            break;
        i = (i + 1) % t->cap;
    }
    return t->slots + i;
}

static void grow(Table *t)
{
    struct slot *old = t->slots;
    size_t oldcap = t->cap;
    t->cap *= 2;
    t->slots = calloc(t->cap, sizeof(struct slot));
    for (size_t i = 0; i < oldcap; i++)
        if (old[i].state == FULL)
            *probe(t, old[i].word) = old[i];
    t->used = t->live;
    free(old);
}

Table *table_new(size_t buckets)
{
    Table *t = calloc(1, sizeof(Table));
    t->cap = buckets + 2;
    t->slots = calloc(t->cap, sizeof(struct slot));
    return t;
}

void table_put(Table *t, const char *key, int value)
{
    if (2 * (t->used + 1) > t->cap)
        grow(t);
    struct slot *s = probe(t, key);
    if (s->state == EMPTY) {
        size_t n = strlen(key) + 1;
        s->word = malloc(n);
        memcpy(s->word, key, n);
        s->state = FULL;
        t->live++;
        t->used++;
    }
    s->num = value;
}

bool table_get(const Table *t, const char *key, int *found)
{
    struct slot *s = probe(t, key);
    if (s->state != FULL)
        return false;
    *found = s->num;
    return true;
}

bool table_remove(Table *t, const char *key)
{
    struct slot *s = probe(t, key);
    if (s->state != FULL)
        return false;
    free(s->word);
    s->word = NULL;
    s->state = DELETED;
    t->live--;
    return true;
}

size_t table_size(const Table *t) { return t->live; }

void table_free(Table *t)
{
    for (size_t i = 0; i < t->cap; i++)
        free(t->slots[i].word);
    free(t->slots);
    free(t);
}
