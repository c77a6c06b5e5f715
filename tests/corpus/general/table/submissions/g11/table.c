#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "table.h"

#define MAX_LOAD 2

typedef struct elem Elem;
struct elem {
    unsigned hashcode;   //saved so resize is quicker
    char *str;
    int num;
    Elem *link;
};
struct Table { Elem **data; size_t capacity; size_t load; };

unsigned hashString(const char *s) {
    unsigned r = 0;
    for (int i = strlen(s) - 1; i >= 0; i--) r = 101 * r + s[i];
    return r;
}

void push(Table *tb, Elem *e) {
    e->link = tb->data[e->hashcode % tb->capacity];
    tb->data[e->hashcode % tb->capacity] = e;
}

// extra credit
void resize(Table *tb) {
    Elem **olddata = tb->data;
    size_t n = tb->capacity;
    tb->capacity = 2 * n + 1;
    tb->data = calloc(tb->capacity, sizeof(Elem *));
    for (size_t i = 0; i < n; i++) {
        while (olddata[i]) {
            Elem *e = olddata[i];
            olddata[i] = e->link;
            push(tb, e);
        }
    }
    free(olddata);
}

void debugPrint(const Table *tb) {
    for (size_t i = 0; i < tb->capacity; i++) {
        printf("[%zu]", i);
        for (Elem *e = tb->data[i]; e; e = e->link) printf(" -> %s:%d", e->str, e->num);
        printf("\n");
    }
}

Table *table_new(size_t buckets) {
    Table *tb = malloc(sizeof(Table));
    tb->capacity = buckets ? buckets : 1;
    tb->load = 0;
    tb->data = calloc(tb->capacity, sizeof(Elem *));
    return tb;
}

void table_put(Table *tb, const char *key, int value) {
    unsigned hc = hashString(key);
    Elem *e;
    for (e = tb->data[hc % tb->capacity]; e; e = e->link)
        if (e->hashcode == hc && strcmp(e->str, key) == 0) { e->num = value; return; }

    e = malloc(sizeof(Elem));
    e->hashcode = hc;
    e->num = value;
    e->str = malloc(1 + strlen(key));
    strcpy(e->str, key);
    push(tb, e);
    if (++tb->load > MAX_LOAD * tb->capacity) resize(tb);
    //debugPrint(tb);
}

bool table_get(const Table *tb, const char *key, int *found) {
    bool ok = false;
    for (Elem *e = tb->data[hashString(key) % tb->capacity]; e && !ok; e = e->link)
        if (strcmp(e->str, key) == 0) { *found = e->num; ok = true; }
    return ok;
}

bool table_remove(Table *tb, const char *key) {
    // take the whole chain out and put back the ones we keep
    size_t i = hashString(key) % tb->capacity, was = tb->load;
    Elem *e = tb->data[i];
    tb->data[i] = NULL;
    while (e) {
        Elem *following = e->link;
        if (strcmp(e->str, key) != 0) push(tb, e);
        else { free(e->str); free(e); tb->load--; }
        e = following;
    }
    return tb->load < was;
}

size_t table_size(const Table *tb) { return tb->load; }

void table_free(Table *tb) {
    for (size_t i = 0; i < tb->capacity; i++)
        for (Elem *e = tb->data[i]; e; e = tb->data[i]) {
            tb->data[i] = e->link;
            free(e->str);
            free(e);
        }
    free(tb->data);
    free(tb);
}
