/* A table from words to numbers. It keeps its own copy of each key. */
#ifndef TABLE_H
#define TABLE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Table Table;

Table *table_new(size_t buckets);
void table_put(Table *table, const char *key, int value);
/* Leaves `*found` alone if the key is not there. */
bool table_get(const Table *table, const char *key, int *found);
bool table_remove(Table *table, const char *key);
size_t table_size(const Table *table);
void table_free(Table *table);

#endif
