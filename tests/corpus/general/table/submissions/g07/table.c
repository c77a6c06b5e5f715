#include "table.h"
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct pair {
        struct pair *prev, *next;
        int value;
        char key[];     /* one malloc for node and key */
};

struct Table {
        size_t n, filled;
        struct pair *row[];
};

#define ROW(t, k) ((t)->row[fnv(k) % (t)->n])

static uint32_t fnv(const char *k)
{
        uint32_t h = 2166136261u;
        for (; *k; k++)
                h = (h ^ (uint8_t)*k) * 16777619u;
        return h;
}

static struct pair *find(const Table *t, const char *k)
{
        struct pair *p;
        for (p = ROW(t, k); p; p = p->next)
                if (!strcmp(k, p->key))
                        return p;
        return 0;
}

Table *table_new(size_t buckets)
{
        Table *t = calloc(1, sizeof *t + buckets * sizeof t->row[0]);
        assert(t);
        t->n = buckets;
        return t;
}

bool table_remove(Table *t, const char *k)
{
        struct pair *p = find(t, k);
        if (!p)
                return 0;
        if (p->next)
                p->next->prev = p->prev;
        if (p->prev)
                p->prev->next = p->next;
        else
                ROW(t, k) = p->next;
        free(p);
        t->filled--;
        return 1;
}

void table_put(Table *t, const char *k, int v)
{
        struct pair *p = malloc(sizeof *p + strlen(k) + 1);
        assert(p);
        strcpy(p->key, k);
        p->value = v;
        table_remove(t, k);     /* throw out the old one if any */
        p->prev = 0;
        p->next = ROW(t, k);
        if (p->next)
                p->next->prev = p;
        ROW(t, k) = p;
        t->filled++;
}

bool table_get(const Table *t, const char *k, int *out)
{
        struct pair *p = find(t, k);
        if (p == 0)
                return 0;
        *out = p->value;
        return 1;
}

size_t table_size(const Table *t)
{
        return t->filled;
}

void table_free(Table *t)
{
        struct pair *p, *q;
        for (size_t i = 0; i < t->n; i++)
                for (p = t->row[i]; p; p = q) {
                        q = p->next;
                        free(p);
                }
        free(t);
}
